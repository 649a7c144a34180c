// What the stages of the cull hand to each other, and what they count.

// A node that may be the right level for a placement.
struct Candidate {
  slot: u32,
  // With WHOLE set if it is the whole creation, and chosen already.
  node: u32,
}

const WHOLE = 0x80000000u;

// One for each phase. The lists' lengths are what was wanted, which may be more than there is room for.
struct Tally {
  placementsTested: atomic<u32>,
  placementsOutside: atomic<u32>,
  placementsOccluded: atomic<u32>,
  placementsDrawn: atomic<u32>,
  candidates: atomic<u32>,
  nodesOutside: atomic<u32>,
  nodesDrawn: atomic<u32>,
  // Both phases share one list, whose length is in the first.
  clusterList: atomic<u32>,
  clustersOutside: atomic<u32>,
  clustersOccluded: atomic<u32>,
  clustersDrawn: atomic<u32>,
  trianglesBackFacing: atomic<u32>,
  trianglesUnsampled: atomic<u32>,
  trianglesDrawn: atomic<u32>,
  // The most that one draw wanted.
  triangleList: atomic<u32>,
}

@group(0) @binding(4) var<storage, read_write> tallies: array<Tally, 2>;
