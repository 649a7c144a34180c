import { bytesOfTexture } from '../../gpu/graph/handles';
import type { Feature, FeatureStage, Moment, Running } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import { NITS_FORMAT } from '../nits';
import type { Targets } from '../targets';

/** The mean of a still picture's jittered samples. */
class History implements Running {
  private targets: Targets | undefined;
  /** Each sample reads one and writes the other. */
  private textures: GPUTexture[] = [];

  constructor(private readonly kit: Kit) {}

  get bytes(): number {
    return this.textures.reduce((sum, texture) => sum + bytesOfTexture(texture), 0);
  }

  prepare({ targets, sample }: Moment): unknown[] {
    if (targets !== this.targets) {
      this.destroy();
      this.targets = targets;
      const { width, height, ...rest } = targets.shape(
        NITS_FORMAT,
        GPUTextureUsage.STORAGE_BINDING,
      );
      this.textures = [0, 1].map(() =>
        this.kit.device.createTexture({ label: 'history', size: [width, height], ...rest }),
      );
    }
    return [sample % 2];
  }

  finish({ graph, named, now }: FeatureStage): Named {
    const { sample, addsSample, state } = now();
    const [nitsOut, earlier] = [sample, sample + 1].map((each) =>
      graph.importTexture(this.textures[each % 2]),
    );
    if (addsSample)
      this.kit.compute(graph, 'view/temporal/resolve', 'temporal/resolve.wgsl', [
        { named: { ...named, earlier, nitsOut }, workgroups: tilesOf(state) },
      ]);
    return { nits: nitsOut };
  }

  destroy(): void {
    for (const texture of this.textures) texture.destroy();
  }
}

export const temporal: Feature = {
  name: 'temporal',
  isEnabled: ({ content }) => content.look.scene.render.temporal.enabled,
  start: ({ kit }) => new History(kit),
};
