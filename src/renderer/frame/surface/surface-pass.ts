import type { FeatureStage } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';

/** Turns the `visibility` and `clusters` of a raster into its `surfaces`. */
export function addSurfacePass(
  kit: Kit,
  { graph, content, now }: FeatureStage,
  label: string,
  named: Named,
): void {
  // With no meshes, one dispatch still has to write the sky, and any buffer will do for its page.
  const pages = content.pages.length > 0 ? content.pages : [named.nodes];
  const dispatches = pages.map((page, i) => ({
    named: {
      ...named,
      page,
      batch: kit.constant(graph, 'Batch', { page: i, draw: i }),
      surfacesOut: named.surfaces,
    },
    workgroups: tilesOf(now().rendered),
  }));
  kit.compute(graph, label, 'surface/surface.wgsl', dispatches);
}
