// The first stage: culls each record of the scene, and lists the nodes that could be its level.
import package::cull::detail::{allowedError, BAND, distanceTo, isFineEnough, Judge, judgeOf, Placement};
import package::cull::lists::{Candidate, tallies, WHOLE};
import package::cull::occlusion::{isOccluded, phase};
import package::cull::viewpoint::{boxOf, isOutside, viewpoint};
import package::generated::host::{ACTIVE, LANES, NONE, SceneState};
import package::glass::layer::DRAWS_GLASS;
import package::scene::scene::{boundsOf, Frame, frameOf, geometries, nodes, records};

// What the user has hidden. `words` has 1 for each group that is shown, and then the isolated ids, ascending.
struct Shown {
  groupCount: u32,
  isolatedCount: u32,
  words: array<u32>,
}

@group(0) @binding(5) var<storage, read> sceneState: SceneState;
@group(0) @binding(6) var<storage, read> shown: Shown;
@group(0) @binding(7) var<storage, read_write> placements: array<Placement>;
@group(0) @binding(8) var<storage, read_write> candidates: array<Candidate>;

fn isShown(slot: u32) -> bool {
  if (records[slot].flags & ACTIVE) == 0u || shown.words[records[slot].groupId] == 0u {
    return false;
  }
  var first = 0u;
  for (var count = shown.isolatedCount; count > 1u; count -= count / 2u) {
    first += select(0u, count / 2u, shown.words[shown.groupCount + first + count / 2u] <= records[slot].objectId);
  }
  return shown.isolatedCount == 0u || shown.words[shown.groupCount + first] == records[slot].objectId;
}

// Before any culling, so that the levels do not depend on what is culled.
fn judgeFor(slot: u32, frame: Frame) -> Judge {
  var judge = judgeOf(frame.axes, -frame.offset, geometries[records[slot].geometryId].nearest);
  if viewpoint.holdsEyes == 1u {
    var held = judge;
    held.eye = placements[slot].eye;
    let nearest = distanceTo(held, boundsOf(slot));
    let slack = max(nearest, judge.nearest) * (1.0 - 1.0 / BAND);
    if phase.index == 1u || (viewpoint.trustsEyes == 1u && distance(held.eye, judge.eye) <= slack) {
      return held;
    }
    placements[slot].eye = judge.eye;
  }
  return judge;
}

fn offer(slot: u32, firstNode: u32, count: u32) {
  let first = atomicAdd(&tallies[phase.index].candidates, count);
  for (var i = 0u; i < count && first + i < arrayLength(&candidates); i++) {
    candidates[first + i] = Candidate(slot, firstNode + i);
  }
}

fn offerNodes(slot: u32, judge: Judge) {
  let geometry = geometries[records[slot].geometryId];
  let firstPart = geometry.firstNode + geometry.wholeCount;
  for (var node = geometry.firstNode; node < firstPart; node++) {
    if isFineEnough(judge, slot, node) {
      offer(slot, node | WHOLE, 1u);
      return;
    }
  }
  // No part is needed whose parent would do even at the placement's nearest point.
  let bounds = boundsOf(slot);
  let nearest = distanceTo(judge, bounds);
  let enough = select(-1.0, allowedError(judge, 0.99 * nearest) / bounds.stretch, viewpoint.level == NONE);
  var count = 0u;
  for (var left = geometry.nodeCount - geometry.wholeCount; left > 0u; left /= 2u) {
    count += select(0u, left - left / 2u, nodes[firstPart + count + left / 2u].parentError > enough);
  }
  offer(slot, firstPart, count);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) lane: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var tested = 0u;
  var outside = 0u;
  var occluded = 0u;
  for (var slot = lane.x; slot < sceneState.count; slot += groups.x * LANES) {
    if phase.index == 1u && placements[slot].waiting == 0u {
      continue;
    }
    var drawn = false;
    var waiting = false;
    let geometry = geometries[records[slot].geometryId];
    if select(geometry.nodeCount, geometry.hasGlass, DRAWS_GLASS) > 0u && isShown(slot) {
      tested++;
      let frame = frameOf(slot, viewpoint.origin, viewpoint.originRest);
      let judge = judgeFor(slot, frame);
      let bounds = boundsOf(slot);
      let box = boxOf(frame, bounds.least, bounds.greatest);
      if viewpoint.culls == 1u && isOutside(box) {
        outside++;
      } else if isOccluded(box) {
        occluded++;
        waiting = true;
      } else {
        offerNodes(slot, judge);
        drawn = true;
      }
    }
    if viewpoint.holdsEyes == 1u {
      placements[slot].inView = u32(drawn || waiting);
      placements[slot].waiting = u32(waiting);
    }
  }
  if tested > 0u {
    atomicAdd(&tallies[phase.index].placementsTested, tested);
    atomicAdd(&tallies[phase.index].placementsOutside, outside);
    atomicAdd(&tallies[phase.index].placementsOccluded, occluded);
    atomicAdd(&tallies[phase.index].placementsDrawn, tested - outside - occluded);
  }
}
