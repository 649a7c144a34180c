import type { TextureHandle } from '../gpu/graph/handles';
import type { FeatureStage } from './feature';
import { type Kit, type Named, tilesOf } from './kit';

/** As `shaders/nits/nits.wgsl` has it. */
export const NITS_FORMAT = 'rgba32float';

/** A transient. All are alike, so that they can share memory. */
export function createNits({ graph, now }: Pick<FeatureStage, 'graph' | 'now'>): TextureHandle {
  const { STORAGE_BINDING, COPY_SRC } = GPUTextureUsage;
  return graph.createTexture('nits', now().targets.shape(NITS_FORMAT, STORAGE_BINDING | COPY_SRC));
}

/** A pass over each rendered pixel that writes the light anew. It gives that as `nits`. */
export function addNitsPass(
  kit: Kit,
  { graph, named, now }: FeatureStage,
  label: string,
  file: string,
  own: Named = {},
): { nits: TextureHandle } {
  const nits = createNits({ graph, now });
  kit.compute(graph, label, file, [
    { named: { ...named, ...own, nitsOut: nits }, workgroups: tilesOf(now().rendered) },
  ]);
  return { nits };
}
