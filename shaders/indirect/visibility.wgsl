// Whether a probe sees a point, by its map of first hits. Each of the four hits around the point's
// direction stands for a piece of a plane, and the point is before that or behind it. A mean of distances
// would let light through wherever a wall is seen at a slant.
import package::generated::host::MAP_SIDE;
import package::indirect::probes::{firstHitOf, firstNormalOf, NO_HIT, probes};
import package::maths::octahedron::onOctahedron;

// For the strict share, a hit has its whole say from this share in the bilinear blend.
const FULL_SAY = 0.12;

// Past an edge of the map lies that edge again, the other way round.
fn wrapped(texel: vec2i) -> vec2u {
  let last = i32(MAP_SIDE) - 1;
  let inside = clamp(texel, vec2i(), vec2i(last));
  return vec2u(select(inside, last - inside, (texel != inside).yx));
}

// `point` is in spacings from the probe. So is `thin`: how far behind a plane it is wholly hidden.
// It gives a strict share, which any one hit can take away, and then a mild one, which has soft edges.
fn clearShares(slot: u32, point: vec3f, normal: vec3f, thin: f32) -> vec2f {
  let place = (0.5 + 0.5 * onOctahedron(point)) * f32(MAP_SIDE) - 0.5;
  let low = floor(place);
  let range = length(point);
  var clear = vec2f(1.0);
  for (var tap = 0u; tap < 4u; tap++) {
    let side = vec2u(tap & 1u, tap >> 1u);
    let texel = wrapped(vec2i(low) + vec2i(side));
    let word = probes[slot].firstHits[texel.y * MAP_SIDE + texel.x];
    if word == NO_HIT {
      continue;
    }
    let hit = firstHitOf(word, texel);
    let unscaled = firstNormalOf(word);
    // That is at least 0.577 long, so the point is not a third of `thin` behind. Most taps end here.
    if dot(hit - point, unscaled) < 0.19 * thin {
      continue;
    }
    let face = normalize(unscaled);
    let behind = dot(hit - point, face) / thin;
    // A round thing's tangent planes all pass over the rest of it, but it cannot hide what faces the probe.
    let isOwn = saturate(4.0 * dot(face, normal) - 0.6) * saturate(1.0 - dot(hit - point, normal) / thin);
    let isBefore = saturate(4.0 * (1.5 - length(hit) / range));
    let shares = 1.0 - abs(place - low - vec2f(side));
    let hides = saturate(1.5 * behind - 0.5) * (1.0 - isOwn) * isBefore;
    clear = vec2f(clear.x * (1.0 - hides * saturate(shares.x * shares.y / FULL_SAY)), clear.y - hides * shares.x * shares.y);
  }
  // A faint say is none: outside a dark room it may be a million times brighter.
  return vec2f(saturate(1.25 * clear.x - 0.25), smoothstep(0.0, 1.0, clear.y - 0.01));
}
