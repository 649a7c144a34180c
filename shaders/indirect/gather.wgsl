// The one gather that gives a point its bounced light, its rough reflection, its share of the sky, and
// the lamps that it cannot see.
import package::generated::host::PROBE_LEVELS;
import package::indirect::probes::{ALIVE, BURIED, GLOSSY_MAP, IDLE, MATT_MAP, placeInMap, probeLevels, probeLightAt, probes, slotOf, tagOf};
import package::indirect::visibility::clearShare;

// In the finest spacings: how far a point is lifted off its surface, and the thinnest wall that hides it wholly.
const LIFT = 0.02;
const THINNEST = 0.08;

// In spacings: a probe has its whole weight from this far in front of a surface.
const WELL_IN_FRONT = 0.25;

// Where the probes in sight weigh less than this, the darkest of the others make up for them.
const FEW = 3e-3;

struct Asking {
  position: vec3f,
  // The mesh's own, and the directions in which the two maps are read.
  bare: vec3f,
  normal: vec3f,
  mirrored: vec3f,
  // Then levels fade into each other, and new probes fade in. A ray takes them as they are, and no reflection.
  isForEye: bool,
}

struct Gathered {
  // The nits of a white matt surface.
  matt: vec3f,
  // The surfaces' nits around the mirrored direction, and the share that is sky there.
  glossy: vec4f,
  // By channel: how far its lamp is out of sight.
  hiddenLamps: mat4x4f,
  // The share for which no probe answered. All the others lack that share.
  unmeasured: f32,
}

// A point within one level.
struct Among {
  level: u32,
  // In spacings from the level's corner.
  place: vec3f,
  cell: vec3u,
  // What the level may answer for. Zero outside it.
  share: f32,
}

// What one probe has to say of a point.
struct Vote {
  slot: u32,
  cell: vec3u,
  // IDLE also if it has not been measured.
  standing: u32,
  trilinear: f32,
  presence: f32,
  facing: f32,
  clear: f32,
}

fn amongLevel(level: u32, asking: Asking) -> Among {
  let place = (asking.position + LIFT * probeLevels[0].spacing * asking.bare - probeLevels[level].corner) / probeLevels[level].spacing;
  let last = vec3f(probeLevels[level].count) - 1.0;
  let depths = saturate(min(place - probeLevels[level].fadeLeast, probeLevels[level].fadeGreatest - place));
  let share = select(1.0, smoothstep(0.0, 1.0, depths.x * depths.y * depths.z), asking.isForEye);
  let isInside = all(place >= vec3f()) && all(place <= last);
  return Among(level, place, vec3u(clamp(place, vec3f(), max(last - 1.0, vec3f()))), share * f32(isInside));
}

fn voteOf(among: Among, corner: u32, asking: Asking) -> Vote {
  let cell = among.cell + ((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
  let slot = slotOf(among.level, cell);
  let shares = saturate(1.0 - abs(among.place - vec3f(cell)));
  let standing = select(IDLE, probes[slot].standing, probes[slot].tag == tagOf(among.level, cell));
  var vote = Vote(slot, cell, standing, shares.x * shares.y * shares.z, 0.0, 0.0, 0.0);
  if standing != ALIVE {
    return vote;
  }
  vote.presence = select(1.0, probes[slot].presence, asking.isForEye);
  let point = among.place - vec3f(cell) - probes[slot].offset;
  vote.facing = smoothstep(0.0, WELL_IN_FRONT, -dot(point, asking.bare));
  if vote.facing > 0.0 {
    vote.clear = clearShare(slot, point, asking.bare, THINNEST * probeLevels[0].spacing / probeLevels[among.level].spacing);
  }
  return vote;
}

// A faint say is none: outside a dark room it may be a million times brighter.
fn weightOf(vote: Vote) -> f32 {
  return vote.trilinear * vote.presence * vote.facing * saturate(1.25 * vote.clear - 0.25);
}

fn bitsOf(word: u32) -> vec4f {
  return vec4f((vec4u(word) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
}

fn gather(asking: Asking) -> Gathered {
  var sum = Gathered(vec3f(), vec4f(), mat4x4f(), 1.0);
  let inMatt = placeInMap(asking.normal);
  let inGlossy = placeInMap(asking.mirrored);
  for (var level = 0u; level < PROBE_LEVELS && sum.unmeasured > 0.0; level++) {
    let among = amongLevel(level, asking);
    if among.share == 0.0 {
      continue;
    }
    var own = Gathered();
    var weights = 0.0;
    var measured = 0.0;
    var darkest = 3e38;
    var lack = 0.0;
    // The second eight turns are for a point that no probe sees. The darkest cannot let light into a dark place.
    for (var turn = 0u; turn < 8u || (turn < 16u && lack > 0.0); turn++) {
      let vote = voteOf(among, turn % 8u, asking);
      let mean = max(probes[vote.slot].mean, 1e-20);
      let say = vote.trilinear * vote.presence;
      var weight = weightOf(vote);
      if turn < 8u {
        measured += say;
        own.unmeasured += select(vote.trilinear - say, 0.0, vote.standing == BURIED);
        darkest = select(darkest, min(darkest, mean), vote.presence > 0.0);
      } else {
        weight = lack * (say + 1e-6 * vote.presence) * pow(min(darkest / mean, 1.0), 1.5);
      }
      if weight > 0.0 {
        weights += weight;
        own.matt += weight * probeLightAt(vote.slot, MATT_MAP, inMatt).rgb;
        if asking.isForEye {
          own.glossy += weight * probeLightAt(vote.slot, GLOSSY_MAP, inGlossy);
        }
        let lamps = probes[vote.slot].hiddenLamps;
        if lamps != 0u {
          own.hiddenLamps += weight * mat4x4f(bitsOf(lamps), bitsOf(lamps >> 4u), bitsOf(lamps >> 8u), bitsOf(lamps >> 12u));
        }
      }
      lack = select(lack, FEW - weights, turn == 7u);
    }
    if weights > 0.0 {
      let share = among.share * select(measured / (measured + own.unmeasured), 1.0, own.unmeasured == 0.0);
      let scale = share * sum.unmeasured / weights;
      sum = Gathered(sum.matt + scale * own.matt, sum.glossy + scale * own.glossy, sum.hiddenLamps + scale * own.hiddenLamps, sum.unmeasured * (1.0 - share));
    }
  }
  return sum;
}

// In metres: how far apart the probes are that answer for a position.
fn spacingAt(position: vec3f) -> f32 {
  var closeness = 1e-9;
  var left = 1.0;
  for (var level = 0u; level < PROBE_LEVELS; level++) {
    let share = amongLevel(level, Asking(position, vec3f(), vec3f(), vec3f(), true)).share;
    closeness += left * share / probeLevels[level].spacing;
    left *= 1.0 - share;
  }
  return 1.0 / closeness;
}
