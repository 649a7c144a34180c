import type { Counters } from '../../../shared/protocol/measures';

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
export function countsOf(phase: string, tally: Tally): [pass: string, Counters][] {
  return [
    [
      `${phase}/placements`,
      {
        'placements.tested': tally.placementsTested,
        'placements.outside': tally.placementsOutside,
        'placements.occluded': tally.placementsOccluded,
        'placements.drawn': tally.placementsDrawn,
      },
    ],
    [
      `${phase}/nodes`,
      {
        'nodes.tested': tally.candidates,
        'nodes.outside': tally.nodesOutside,
        'nodes.drawn': tally.nodesDrawn,
      },
    ],
    [
      `${phase}/clusters`,
      {
        'clusters.outside': tally.clustersOutside,
        'clusters.occluded': tally.clustersOccluded,
        'clusters.drawn': tally.clustersDrawn,
        'triangles.back-facing': tally.trianglesBackFacing,
        'triangles.unsampled': tally.trianglesUnsampled,
      },
    ],
    [
      `${phase}/raster`,
      {
        'triangles.drawn': tally.trianglesDrawn,
        vertices: 3 * tally.trianglesDrawn,
      },
    ],
  ];
}
