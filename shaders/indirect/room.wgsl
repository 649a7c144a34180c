// What a probe makes of the rays that have felt its surroundings.
import package::generated::host::MAP_SIDE;
import package::indirect::jobs::Finding;
import package::indirect::probes::{ALIVE, BURIED, IDLE};

@group(0) @binding(283) var<storage, read> findings: array<Finding>;

// In spacings: the room that a probe wants, and the most that it may move along an axis.
const CLEARANCE = 0.15;
const LEEWAY = 0.42;

// Likewise: with no surface this near, it is idle.
override OF_USE = 2.0;

const FEELERS = MAP_SIDE * MAP_SIDE;

// `first` is the job's place in `findings`. A few backs may be folds of the mesh.
fn standingBy(first: u32) -> u32 {
  var backs = 0u;
  var nearest = OF_USE;
  for (var i = first; i < first + FEELERS; i++) {
    backs += u32(findings[i].weight < 0.0);
    nearest = select(nearest, min(nearest, length(findings[i].way)), findings[i].weight > 0.0);
  }
  return select(select(IDLE, ALIVE, OF_USE > nearest), BURIED, 12u * backs > FEELERS);
}

// From within a solid it takes the nearest way out. In the open it only backs away from what is too near.
fn offsetBy(first: u32) -> vec3f {
  let isInside = standingBy(first) == BURIED;
  var offset = vec3f();
  var shortest = 1e9;
  for (var i = first; i < first + FEELERS; i++) {
    let hit = findings[i].way;
    let normal = findings[i].early;
    if isInside && findings[i].weight < 0.0 {
      // Straight out through that face, if the hit is about there.
      let depth = -dot(hit, normal);
      let out = select(hit, -depth * normal, depth > 0.9 * length(hit));
      let wanted = clamp(out - CLEARANCE * normal, vec3f(-LEEWAY), vec3f(LEEWAY));
      if dot(out - wanted, normal) > 0.3 * CLEARANCE && length(hit) < shortest {
        shortest = length(hit);
        offset = wanted;
      }
    } else if !isInside && findings[i].weight > 0.0 && length(hit) < 1.3 * CLEARANCE {
      offset += normal * max(CLEARANCE - dot(offset - hit, normal), 0.0);
    }
  }
  return clamp(offset, vec3f(-LEEWAY), vec3f(LEEWAY));
}
