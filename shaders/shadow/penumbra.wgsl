// How much of a light's disc a point sees. A search finds how far its blockers are, which gives the
// penumbra's width, and a disc of that width is then compared. All of it is in texels and depths: for
// a lamp as for a sun, a plane is linear in those, and a penumbra grows with the difference of depths.
import package::maths::maths::{basisAround, PI};
import package::shadow::maps::{clearAt, ShadowMap, shadowMap, Spot};

override SEARCH_TAPS = 4u;
override DISC_TAPS = 4u;

// In texels. A narrower penumbra is lost in the smoothing of the map's own steps.
const NARROWEST = 0.5;

// The turn by the golden angle.
const NEXT_TAP = mat2x2f(-0.73736888, 0.67549029, -0.67549029, -0.73736888);

struct Receiver {
  spot: Spot,
  // The depth that its plane gains for each texel.
  slope: vec2f,
  // The depth of a step towards the light that is one texel long.
  step: f32,
  // How much nearer the light the surface in its own texel is. Positive if that covers it.
  cover: f32,
}

// The change of texel and depth for a small move.
fn changeAlong(map: ShadowMap, spot: Spot, direction: vec3f) -> vec3f {
  let clip = map.toTexels * vec4f(direction * spot.texel, 0.0);
  return (clip.xyz - spot.place * clip.w) / spot.w;
}

fn riseAt(map: ShadowMap, spot: Spot, offset: vec2f) -> f32 {
  let texel = clamp(spot.place.xy + offset, map.area.xy, map.area.zw - 1.0);
  return textureLoad(shadowMap, vec2u(texel), map.layer, 0) - max(spot.place.z, 0.0);
}

fn receiverOf(map: ShadowMap, spot: Spot, normal: vec3f, towards: vec3f) -> Receiver {
  let basis = basisAround(normal);
  let plane = cross(changeAlong(map, spot, basis[0]), changeAlong(map, spot, basis[1]));
  let slope = -plane.xy * plane.z / max(plane.z * plane.z, 1e-12);
  return Receiver(spot, slope, changeAlong(map, spot, towards).z, riseAt(map, spot, vec2f()));
}

// A tap that rises by no more than this is the receiver's own surface. Its plane may pass through
// what covers it, as a wall's does through the slab above, so it is never followed that far.
fn ownRise(receiver: Receiver, offset: vec2f) -> f32 {
  let plane = max(dot(receiver.slope, offset) + 0.5 * dot(abs(receiver.slope), vec2f(1.0)), 0.0);
  return select(plane, min(plane, 0.5 * receiver.cover), receiver.cover > 0.0);
}

struct Penumbra {
  // In texels. Negative if no blocker was found.
  radius: f32,
  // In texels: how far no way out of a cover's shadow is known. Within that, what lies beside the
  // light's cone may go on under the cover, where the map shows nothing.
  enclosure: f32,
}

// The nearest blockers within the light's cone count most, and those outside it only if there are no
// others. The taps go outward. Until one has left a covered point's shadow, the cone is widened to
// 45°, to find a roof that the cover hides.
fn penumbraOf(map: ShadowMap, receiver: Receiver, reach: f32, first: vec2f, phase: f32) -> Penumbra {
  var isEnclosed = receiver.cover > 0.0;
  var enclosure = select(0.0, map.border, isEnclosed);
  let own = map.spread * receiver.cover;
  var sum = select(vec2f(), vec2f(own, 1.0) / (own + NARROWEST), isEnclosed);
  var direction = first;
  for (var tap = 0u; tap < SEARCH_TAPS; tap++) {
    let away = reach * (f32(tap) + phase) / f32(SEARCH_TAPS);
    let offset = direction * (away + 1.0);
    let rise = riseAt(map, receiver.spot, offset);
    if rise > ownRise(receiver, offset) {
      let radius = map.spread * rise;
      let counts = away <= radius || (isEnclosed && away * receiver.step <= rise);
      sum += vec2f(radius, 1.0) * select(1e-3 * radius / dot(offset, offset), 1.0 / (radius + NARROWEST), counts);
    } else if isEnclosed {
      isEnclosed = false;
      enclosure = away + 1.0;
    }
    direction = NEXT_TAP * direction;
  }
  return Penumbra(select(-1.0, min(sum.x / sum.y, map.border - 3.0), sum.y > 0.0), enclosure);
}

fn shareOfDisc(map: ShadowMap, receiver: Receiver, penumbra: Penumbra, first: vec2f, phase: f32) -> f32 {
  let radius = penumbra.radius;
  let isWide = radius > NARROWEST;
  let taps = select(4u, DISC_TAPS, isWide);
  // Beyond the enclosure, only what is within the light's cone can hide any of it.
  let coneRise = select(0.0, 0.5 / map.spread, isWide);
  let disc = sqrt(radius * radius + 1.0);
  var direction = first;
  var clear = 0.0;
  for (var tap = 0u; tap < taps; tap++) {
    let away = disc * sqrt((f32(tap) + phase) / f32(taps));
    let offset = select(vec2f(vec2u(tap & 1u, tap >> 1u)) - 0.5, direction * away, isWide);
    let rise = max(ownRise(receiver, offset), coneRise * (away - 1.5) * f32(away > penumbra.enclosure));
    clear += clearAt(map, receiver.spot.place.xy + offset, receiver.spot.place.z + rise);
    direction = NEXT_TAP * direction;
  }
  return clear / f32(taps);
}

struct Sighting {
  share: f32,
  // In texels: the radius over which its taps were scattered, and the widest that a neighbour's may have been.
  scatter: f32,
  doubt: f32,
}

// `headroom` is the most metres to any blocker, and `phases` are two numbers from 0 to 1.
fn sightingOf(map: ShadowMap, receiver: Receiver, headroom: f32, phases: vec2f) -> Sighting {
  let highest = min(headroom / receiver.spot.texel * receiver.step, 1.0 - receiver.spot.place.z);
  let reach = min(map.spread * select(highest, 1.0, map.texelPerMetre > 0.0), map.border - 3.0);
  let first = vec2f(cos(2.0 * PI * phases.x), sin(2.0 * PI * phases.x));
  var penumbra = Penumbra();
  if reach > NARROWEST {
    penumbra = penumbraOf(map, receiver, reach, first, phases.y);
  }
  let share = shareOfDisc(map, receiver, penumbra, first, phases.y);
  let radius = penumbra.radius;
  return Sighting(share, select(0.0, radius + 1.0, radius > NARROWEST), select(0.0, reach, radius < 0.0));
}
