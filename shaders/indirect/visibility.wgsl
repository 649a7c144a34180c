// Whether a probe sees a point, by its map of first hits. Each of the four hits around the point's
// direction stands for a piece of a plane, and any one of those can hide it. A mean of distances would
// let light through wherever a wall is seen at a slant.
import package::generated::host::MAP_SIDE;
import package::indirect::probes::{firstHitOf, firstNormalOf, NO_HIT, probes};
import package::maths::octahedron::onOctahedron;

// A hit has its whole say from this share in the bilinear blend.
const FULL_SAY = 0.12;

// Past an edge of the map lies that edge again, the other way round.
fn wrapped(texel: vec2i) -> vec2u {
  let last = i32(MAP_SIDE) - 1;
  let inside = clamp(texel, vec2i(), vec2i(last));
  return vec2u(select(inside, last - inside, (texel != inside).yx));
}

// `point` is in spacings from the probe. So is `thin`: how far behind a plane it is wholly hidden.
fn clearShare(slot: u32, point: vec3f, normal: vec3f, thin: f32) -> f32 {
  let place = (0.5 + 0.5 * onOctahedron(point)) * f32(MAP_SIDE) - 0.5;
  let low = floor(place);
  let range = length(point);
  var clear = 1.0;
  for (var tap = 0u; tap < 4u; tap++) {
    let side = vec2u(tap & 1u, tap >> 1u);
    let texel = wrapped(vec2i(low) + vec2i(side));
    let word = probes[slot].firstHits[texel.y * MAP_SIDE + texel.x];
    if word == NO_HIT {
      continue;
    }
    let hit = firstHitOf(word, texel);
    let face = firstNormalOf(word);
    let behind = dot(hit - point, face) / thin;
    // A round thing's tangent planes all pass over the rest of it, but it cannot hide what faces the probe.
    let isOwn = saturate(4.0 * dot(face, normal) - 0.6) * saturate(1.0 - dot(hit - point, normal) / thin);
    let isBefore = saturate(4.0 * (1.5 - length(hit) / range));
    let shares = 1.0 - abs(place - low - vec2f(side));
    clear *= 1.0 - saturate(1.5 * behind - 0.5) * (1.0 - isOwn) * isBefore * saturate(shares.x * shares.y / FULL_SAY);
  }
  return clear;
}
