// The space that a lamp lights, along the camera's axes: a cone with a round end, or a whole ball.
import package::lighting::clusters::{alongCamera, tiledMiddle, tiledSpread};
import package::lighting::lights::{lampPositionOf, Light};
import package::view::view::view;

struct Beam {
  start: vec3f,
  range: f32,
  axis: vec3f,
  edge: f32,
}

// What selection has counted.
struct LampTally {
  inView: atomic<u32>,
  inTiles: atomic<u32>,
}

@group(0) @binding(100) var<storage, read_write> lampTally: LampTally;

fn beamOf(light: Light) -> Beam {
  return Beam(alongCamera(lampPositionOf(light)), light.range, alongCamera(light.direction), light.edge);
}

// The most that any of it measures along a unit vector, with a margin for rounding.
fn farthestAlong(beam: Beam, direction: vec3f) -> f32 {
  let cosine = dot(direction, beam.axis);
  let atEdge = cosine * beam.edge + sqrt(saturate(1.0 - cosine * cosine) * saturate(1.0 - beam.edge * beam.edge));
  let share = select(max(atEdge, 0.0), 1.0, cosine >= beam.edge);
  return dot(direction, beam.start) + beam.range * (share + 2e-3) + 1e-5 * length(beam.start);
}

// Whether it may reach a rectangle of the tiles, which run from -1 to 1. It is tried against eight
// planes around that, since four would take a round lamp for a square one.
fn reachesInto(beam: Beam, centre: vec2f, half: vec2f) -> bool {
  let spread = tiledSpread();
  var inward = vec2f(1.0, 0.0);
  for (var side = 0u; side < 8u; side++) {
    let least = dot(inward, centre * spread + tiledMiddle()) - dot(abs(inward), half * spread);
    let normal = normalize(vec3f(inward, select(-least, 0.0, view.parallel > 0.0)));
    if farthestAlong(beam, normal) < least * view.parallel {
      return false;
    }
    inward = sqrt(0.5) * vec2f(inward.x - inward.y, inward.x + inward.y);
  }
  return true;
}
