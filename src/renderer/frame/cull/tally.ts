import type { Meter } from '../measure/meter';

/** The shaders' `Tally`: what one phase of the cull counted. */
export type Tally = Readonly<
  Record<
    | `placements${'Tested' | 'Outside' | 'Occluded' | 'Drawn'}`
    | `nodes${'Outside' | 'Drawn'}`
    | `clusters${'Outside' | 'Occluded' | 'Drawn'}`
    | `triangles${'BackFacing' | 'Unsampled' | 'Drawn'}`
    | 'candidates'
    | 'clusterList'
    | 'triangleList',
    number
  >
>;

/** Gives each count to the pass that made it. */
export function countPhase(meter: Meter, phase: string, tally: Tally): void {
  meter.count(`${phase}/placements`, {
    'placements.tested': tally.placementsTested,
    'placements.outside': tally.placementsOutside,
    'placements.occluded': tally.placementsOccluded,
    'placements.drawn': tally.placementsDrawn,
  });
  meter.count(`${phase}/nodes`, {
    'nodes.tested': tally.candidates,
    'nodes.outside': tally.nodesOutside,
    'nodes.drawn': tally.nodesDrawn,
  });
  meter.count(`${phase}/clusters`, {
    'clusters.outside': tally.clustersOutside,
    'clusters.occluded': tally.clustersOccluded,
    'clusters.drawn': tally.clustersDrawn,
    'triangles.back-facing': tally.trianglesBackFacing,
    'triangles.unsampled': tally.trianglesUnsampled,
  });
  meter.count(`${phase}/raster`, {
    'triangles.drawn': tally.trianglesDrawn,
    vertices: 3 * tally.trianglesDrawn,
  });
}
