// The second stage: keeps the candidates that are the right level and in view, and lists their clusters.
import package::cull::detail::{isFineEnough, Judge, judgeOf, Placement};
import package::cull::lists::{Candidate, tallies, WHOLE};
import package::cull::occlusion::phase;
import package::cull::viewpoint::{boxOf, isOutside, viewpoint};
import package::generated::host::{CLUSTER_ROWS, LANES, NONE};
import package::glass::layer::{DRAWS_GLASS, HAS_GLASS};
import package::meshes::page::{Cluster, MIRRORED, PAGE_SHIFT, TWO_SIDED, WAITING};
import package::scene::scene::{boundsOfNode, frameOf, geometries, nodes, records};

@group(0) @binding(7) var<storage, read> placements: array<Placement>;
@group(0) @binding(8) var<storage, read> candidates: array<Candidate>;
@group(0) @binding(9) var<storage, read_write> clusters: array<Cluster>;

// The topmost node that is fine enough. Every node on a path is judged at this one call, so a parent
// and its children cannot round differently, and leave a hole or draw twice.
fn isChosen(judge: Judge, slot: u32, node: u32) -> bool {
  for (var at = node; at != NONE; at = nodes[at].parent) {
    if isFineEnough(judge, slot, at) != (at == node) {
      return false;
    }
  }
  return true;
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) lane: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = min(atomicLoad(&tallies[phase.index].candidates), arrayLength(&candidates));
  for (var i = lane.x; i < count; i += groups.x * LANES) {
    let slot = candidates[i].slot;
    let node = candidates[i].node & ~WHOLE;
    if HAS_GLASS && (nodes[node].glass != 0u) != DRAWS_GLASS {
      continue;
    }
    let frame = frameOf(slot, viewpoint.origin, viewpoint.originRest);
    if node == candidates[i].node {
      let eye = select(-frame.offset, placements[slot].eye, viewpoint.holdsEyes == 1u);
      if !isChosen(judgeOf(frame.axes, eye, geometries[records[slot].geometryId].nearest), slot, node) {
        continue;
      }
      let bounds = boundsOfNode(slot, node);
      if viewpoint.culls == 1u && isOutside(boxOf(frame, bounds.least, bounds.greatest)) {
        atomicAdd(&tallies[phase.index].nodesOutside, 1u);
        continue;
      }
    }
    atomicAdd(&tallies[phase.index].nodesDrawn, 1u);
    let chosen = nodes[node];
    let tags = (chosen.page << PAGE_SHIFT) | WAITING | (TWO_SIDED * chosen.isTwoSided) | select(0u, MIRRORED, determinant(frame.axes) < 0.0);
    // Past the list's end there is no need to count on, and the count could wrap.
    if atomicLoad(&tallies[0].clusterList) > 0x40000000u {
      return;
    }
    let first = atomicAdd(&tallies[0].clusterList, chosen.clusterCount);
    for (var k = 0u; k < chosen.clusterCount && first + k < arrayLength(&clusters); k++) {
      clusters[first + k] = Cluster(slot, chosen.address + CLUSTER_ROWS * k, node, tags);
    }
  }
}
