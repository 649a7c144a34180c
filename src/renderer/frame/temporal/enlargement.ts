import type { FeatureStage } from '../feature';
import { type Kit, tilesOf } from '../kit';
import { createNits } from '../nits';

/** Without the temporal resolve, this brings a smaller sample's light to the shown size. */
export function addEnlargement(kit: Kit, stage: FeatureStage): FeatureStage {
  const { graph, named, now } = stage;
  const nitsOut = createNits(stage);
  kit.compute(graph, 'view/enlarge', 'temporal/enlarge.wgsl', [
    { named: { ...named, nitsOut }, workgroups: tilesOf(now().state) },
  ]);
  return { ...stage, named: { ...named, nits: nitsOut } };
}
