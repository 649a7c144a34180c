/** Cel shading. The shading pass applies `toon/response.wgsl`, with the lines that are found here. */
import { linearColor } from '../../../shared/document/color';
import type { Feature, FeatureStage, Situation } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';

/** The height of the picture for which the lines' width is given, in pixels. */
const USUAL_HEIGHT = 1080;

const OWN_COLOR = [-1, -1, -1];

function addToon(kit: Kit, { graph, named, now }: FeatureStage): Named {
  const { targets, rendered, content } = now();
  const { outline, ...response } = content.look.scene.render.toon;
  const toon = kit.uniform(graph, 'Toon', {
    ...response,
    ink: outline.color ? linearColor(outline.color) : OWN_COLOR,
    width: outline.width && Math.max((outline.width * rendered.height) / USUAL_HEIGHT, 1),
    crease: Math.cos((outline.crease * Math.PI) / 180),
    fading: 1 / (outline.distance ?? Infinity),
  });
  if (outline.width === 0) return { toon };
  const inks = graph.createTexture(
    'inks',
    targets.shape('r32float', GPUTextureUsage.STORAGE_BINDING),
  );
  kit.compute(graph, 'view/toon/outline', 'toon/outline.wgsl', [
    { named: { ...named, toon, inksOut: inks }, workgroups: tilesOf(rendered) },
  ]);
  return { toon, inks };
}

function detailsOf({ content }: Situation): Record<string, unknown> {
  const { bands, outline } = content.look.scene.render.toon;
  return { bands, outlineWidth: outline.width };
}

export const toon: Feature = {
  name: 'toon',
  gives: ['toon', 'inks'],
  isEnabled: ({ content }) => content.look.scene.render.toon.enabled,
  start: ({ kit }) => ({ sample: (stage) => addToon(kit, stage), details: detailsOf }),
};
