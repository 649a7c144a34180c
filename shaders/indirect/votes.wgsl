// What the eight probes around a point each have to say of it.
import package::indirect::probes::{ALIVE, probeLevels, probes, slotOf, tagOf, UNMEASURED};
import package::indirect::visibility::clearShares;

// In the finest spacings: how far a point is lifted off its surface, and the thinnest wall that hides it wholly.
const LIFT = 0.02;
const THINNEST = 0.08;

// In spacings: a probe has its whole weight from this far in front of a surface.
const WELL_IN_FRONT = 0.25;

// The mild test of visibility serves a probe that is up to so many times as bright as the darkest of its cell. The
// strict one has taken over from the second on.
const ALIKE = vec2f(4.0, 16.0);

// In nits: what no light at all counts as.
const DARK = 1e-12;

struct Asking {
  position: vec3f,
  // The mesh's own, and the directions in which the two maps are read.
  bare: vec3f,
  normal: vec3f,
  mirrored: vec3f,
  // To where the point is seen from. Nothing lies in that way.
  wayBack: vec3f,
  // Then levels fade into each other, and new probes fade in. A ray takes them as they are, and no reflection.
  isForEye: bool,
}

// A point within one level.
struct Among {
  level: u32,
  // In spacings from the level's corner: the surface, and the place that the probes must see.
  surface: vec3f,
  place: vec3f,
  cell: vec3u,
  // The least mean among the cell's probes.
  darkest: f32,
}

struct Vote {
  slot: u32,
  cell: vec3u,
  standing: u32,
  trilinear: f32,
  presence: f32,
  facing: f32,
  clear: f32,
  // The darkest one's mean over its own.
  dimness: f32,
}

fn placeIn(level: u32, position: vec3f) -> vec3f {
  return (position - probeLevels[level].corner) / probeLevels[level].spacing;
}

// What a level may answer for. Zero outside it.
fn shareOfLevel(level: u32, position: vec3f, isForEye: bool) -> f32 {
  let place = placeIn(level, position);
  let depths = saturate(min(place - probeLevels[level].fadeLeast, probeLevels[level].fadeGreatest - place));
  let isInside = all(place >= vec3f()) && all(place <= vec3f(probeLevels[level].count) - 1.0);
  return select(0.0, select(1.0, smoothstep(0.0, 1.0, depths.x * depths.y * depths.z), isForEye), isInside);
}

fn cornerOf(among: Among, corner: u32) -> vec3u {
  return among.cell + ((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}

fn standingOf(level: u32, cell: vec3u) -> u32 {
  let slot = slotOf(level, cell);
  return select(UNMEASURED, probes[slot].standing, probes[slot].tag == tagOf(level, cell));
}

// In the finest spacings: how far back the way is well within their window.
fn wayBackToFinest(asking: Asking) -> f32 {
  let place = placeIn(0u, asking.position);
  let inside = clamp(place, vec3f(0.5), vec3f(probeLevels[0].count) - 1.5);
  let ways = abs(inside - place) * length(asking.wayBack) / max(abs(asking.wayBack), vec3f(1e-6));
  return max(ways.x, max(ways.y, ways.z));
}

// `back` is in spacings, along the way back.
fn amongLevel(level: u32, asking: Asking, back: f32) -> Among {
  let surface = placeIn(level, asking.position + LIFT * probeLevels[0].spacing * asking.bare);
  let room = asking.wayBack / probeLevels[level].spacing;
  let place = surface + room * min(back / max(length(room), 1e-9), 0.98);
  var among = Among(level, surface, place, vec3u(clamp(place, vec3f(), vec3f(probeLevels[level].count) - 2.0)), 3e38);
  for (var corner = 0u; corner < 8u; corner++) {
    let cell = cornerOf(among, corner);
    let slot = slotOf(level, cell);
    if standingOf(level, cell) == ALIVE && (probes[slot].presence > 0.0 || !asking.isForEye) {
      among.darkest = min(among.darkest, max(probes[slot].mean, DARK));
    }
  }
  return among;
}

fn voteOf(among: Among, corner: u32, asking: Asking) -> Vote {
  let cell = cornerOf(among, corner);
  let slot = slotOf(among.level, cell);
  let shares = saturate(1.0 - abs(among.place - vec3f(cell)));
  var vote = Vote(slot, cell, standingOf(among.level, cell), shares.x * shares.y * shares.z, 0.0, 0.0, 0.0, 0.0);
  if vote.standing != ALIVE {
    return vote;
  }
  vote.presence = select(1.0, probes[slot].presence, asking.isForEye);
  vote.dimness = min(among.darkest / max(probes[slot].mean, DARK), 1.0);
  let probe = vec3f(cell) + probes[slot].offset;
  vote.facing = smoothstep(0.0, WELL_IN_FRONT, dot(probe - among.surface, asking.bare));
  if vote.facing > 0.0 {
    let thin = THINNEST * probeLevels[0].spacing / probeLevels[among.level].spacing;
    let clear = clearShares(slot, among.place - probe, asking.bare * f32(all(among.place == among.surface)), thin);
    vote.clear = mix(clear.x, clear.y, smoothstep(1.0 / ALIKE.y, 1.0 / ALIKE.x, vote.dimness));
  }
  return vote;
}

fn weightOf(vote: Vote) -> f32 {
  return vote.trilinear * vote.presence * vote.facing * vote.clear;
}
