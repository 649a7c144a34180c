/** The passes that find each pixel's share of the shadowed lights. */
import type { FeatureStage } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import type { Preset } from './presets';

export function addShares(
  kit: Kit,
  { graph, named, now }: FeatureStage,
  { searchTaps, discTaps }: Preset,
): Named {
  const { targets, rendered, state } = now();
  const add = (name: string, label: string, output: string, bound: Named): Named[string] => {
    const texture = graph.createTexture(
      label,
      targets.shape('rgba8unorm', GPUTextureUsage.STORAGE_BINDING),
    );
    kit.compute(graph, `view/shadows/${name}`, `shadow/${name}.wgsl`, [
      { named: { ...named, ...bound, [output]: texture }, workgroups: tilesOf(rendered) },
    ]);
    return texture;
  };
  const shadowEstimates = add('estimate', 'shadow estimates', 'shadowEstimatesOut', {
    SEARCH_TAPS: searchTaps,
    DISC_TAPS: discTaps,
  });
  const shadowShares = add('filter', 'shadow shares', 'shadowSharesOut', { shadowEstimates });
  if (state.debugView !== 'shadow') return { shadowShares };
  const diagnosis = add('diagnose', 'diagnosis', 'diagnosisOut', { shadowShares });
  return { shadowShares, diagnosis };
}
