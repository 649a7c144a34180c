import type { TextureHandle } from '../../gpu/graph/handles';
import { PICTURE_FORMAT } from '../constants';
import type { FeatureStage } from '../feature';
import { type Kit, tilesOf } from '../kit';

/** Has the picture presented at the state's small size, and stretches it over the target. */
export function addDraft(
  kit: Kit,
  { graph, named, now }: FeatureStage,
  stretchedOut: TextureHandle,
  present: (draft: TextureHandle) => void,
): void {
  const { width, height } = now().state;
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
  const draft = graph.createTexture('draft', { width, height, format: PICTURE_FORMAT, usage });
  present(draft);
  kit.compute(graph, 'view/stretch', 'temporal/stretch.wgsl', [
    { named: { ...named, draft, stretchedOut }, workgroups: tilesOf(stretchedOut) },
  ]);
}
