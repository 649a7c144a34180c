/** Evaluates the materials that are more than plain numbers for each pixel, for the shading to read. */
import type { Quality } from '../../../shared/protocol/features';
import type { Feature, FeatureStage, Moment, Running } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import type { MaterialLibrary } from './library';

const ANISOTROPY: Readonly<Record<Quality, number>> = { low: 4, medium: 8, high: 16, ultra: 16 };

class Evaluation implements Running {
  private library: MaterialLibrary | undefined;

  constructor(private readonly kit: Kit) {}

  get bytes(): number {
    return this.library?.facts.bytes ?? 0;
  }

  prepare({ content }: Moment): unknown[] {
    this.library = content.library;
    return [content.library.rowsBuffer()];
  }

  sample({ graph, named, now }: FeatureStage): Named {
    const { content, targets, rendered, state, quality } = now();
    const looks = graph.createTexture(
      'looks',
      targets.shape('rgba32uint', GPUTextureUsage.STORAGE_BINDING),
    );
    // Fewer pixels are rendered than shown only to be put together again, so the detail is that of the shown ones.
    const pixels = rendered.height / state.height;
    const own = { looksOut: looks, footprint: this.kit.uniform(graph, 'Footprint', { pixels }) };
    const workgroups = tilesOf(rendered);
    content.library.addPass(
      graph,
      'view/materials',
      { ...named, ...own },
      workgroups,
      ANISOTROPY[quality],
    );
    return { looks };
  }

  details({ content: { library } }: Pick<Moment, 'content'>): Record<string, number> {
    return { ...library.facts, batches: library.batches.length };
  }

  destroy(): void {
    this.library?.rest();
  }
}

export const materials: Feature = {
  name: 'materials',
  gives: ['looks'],
  idle: ({ content }) =>
    content.library.batches.length === 0
      ? 'no material has an image, a pattern or a working shader'
      : undefined,
  start: ({ kit }) => new Evaluation(kit),
};
