// The one gather that gives a point its bounced light, its rough reflection, its share of the sky, and
// the lamps that it cannot see.
//
// In a corner or a crack, few probes see the point or none. It then asks again from a little way back along the
// line of sight, which passes through no wall. Last of all it takes the darkest, which lets no light into a dark place.
//
// A coarse level may have no probe in a whole corridor, whose walls its maps may miss too. So it has two tries
// before those: it is believed if nearly all see the point, and else the finest is asked where that line leaves its window.
import package::generated::host::PROBE_LEVELS;
import package::indirect::probes::{ALIVE, GLOSSY_MAP, MATT_MAP, placeInMap, probeLevels, probeLightAt, probes};
import package::indirect::votes::{amongLevel, Asking, DARK, shareOfLevel, voteOf, wayBackToFinest, weightOf};

// For each try: how far back it asks, in spacings, and the weight of probes that is enough.
const BACKS = array(0.0, 0.0, 0.0, 0.45, 1.1, 0.0);
const ENOUGH = array(0.08, 1e-3, 0.08, 0.03, 0.01, 1e-30);
const WARY_TRY = 0u;
const FINEST_TRY = 1u;
const PLAIN_TRY = 2u;
const LAST_TRY = 5u;

struct Gathered {
  // The nits of a white matt surface, and the share of those that is straight from the sky.
  matt: vec4f,
  // The surfaces' nits around the mirrored direction, and the share that is sky there.
  glossy: vec4f,
  // By channel: how far its lamp is out of sight.
  hiddenLamps: mat4x4f,
  // The share for which no probe answered. All the others lack that share.
  unmeasured: f32,
}

fn bitsOf(word: u32) -> vec4f {
  return vec4f((vec4u(word) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
}

// What the eight probes of one try have said.
struct Poll {
  // Times the weights. Its unmeasured share is not.
  sum: Gathered,
  weights: f32,
  // By nearness alone: those that are lit, and those of them that are in front.
  measured: f32,
  inFront: f32,
  // The probes' means, times the weights, and times `inFront`.
  means: vec2f,
}

fn pollOf(level: u32, attempt: u32, asking: Asking) -> Poll {
  let asksFinest = attempt == FINEST_TRY;
  let among = amongLevel(select(level, 0u, asksFinest), asking, select(BACKS[attempt], wayBackToFinest(asking), asksFinest));
  let inMatt = placeInMap(asking.normal);
  let inGlossy = placeInMap(asking.mirrored);
  var poll = Poll();
  for (var corner = 0u; corner < 8u; corner++) {
    let vote = voteOf(among, corner, asking);
    let say = vote.trilinear * vote.presence;
    let asLast = say * vote.dimness * sqrt(vote.dimness) * select(1.0, vote.facing + 1e-4, level > 0u);
    let weight = select(weightOf(vote), asLast, attempt == LAST_TRY);
    poll.measured += say;
    poll.inFront += say * vote.facing;
    poll.means += probes[vote.slot].mean * vec2f(weight, say * vote.facing);
    poll.sum.unmeasured += select(0.0, vote.trilinear - say, vote.standing >= ALIVE);
    if weight > 0.0 {
      poll.weights += weight;
      poll.sum.matt += weight * probeLightAt(vote.slot, MATT_MAP, inMatt);
      if asking.isForEye {
        poll.sum.glossy += weight * probeLightAt(vote.slot, GLOSSY_MAP, inGlossy);
      }
      // Probes that are far from the point know nothing of its lamps.
      let lamps = probes[vote.slot].hiddenLamps;
      if lamps != 0u && (level == 0u || (attempt != FINEST_TRY && attempt != LAST_TRY)) {
        poll.sum.hiddenLamps += weight * mat4x4f(bitsOf(lamps), bitsOf(lamps >> 4u), bitsOf(lamps >> 8u), bitsOf(lamps >> 12u));
      }
    }
  }
  return poll;
}

// How much of what is owed a poll answers for. `around` is the mean of the level's own probes.
fn beliefIn(poll: Poll, attempt: u32, around: f32) -> f32 {
  let enough = select(poll.weights / ENOUGH[attempt], 1.0, poll.weights >= ENOUGH[attempt]);
  if attempt == FINEST_TRY {
    // It is for a place that is lit quite otherwise than its surroundings. In the open it would only make blotches.
    return enough * smoothstep(1.5, 2.5, abs(log2(max(poll.means.x / poll.weights, DARK) / max(around, DARK))));
  }
  return enough * select(1.0, smoothstep(0.8, 0.98, poll.weights / poll.inFront), attempt == WARY_TRY);
}

fn gather(asking: Asking) -> Gathered {
  var sum = Gathered(vec4f(), vec4f(), mat4x4f(), 1.0);
  for (var level = 0u; level < PROBE_LEVELS && sum.unmeasured > 0.0; level++) {
    // Of the whole: what this level has yet to answer for.
    var owed = sum.unmeasured * shareOfLevel(level, asking.position, asking.isForEye);
    var around = 0.0;
    let first = select(WARY_TRY, PLAIN_TRY, level == 0u);
    for (var attempt = first; attempt <= LAST_TRY && owed > 0.0; attempt++) {
      let poll = pollOf(level, attempt, asking);
      let own = poll.sum;
      if attempt == first {
        owed *= select(1.0, poll.measured / (poll.measured + own.unmeasured), own.unmeasured > 0.0);
        around = select(poll.means.y / max(poll.inFront, 1e-9), poll.means.x / poll.weights, poll.weights > 0.0);
      }
      if poll.weights > 0.0 {
        let taken = owed * beliefIn(poll, attempt, around);
        let scale = taken / poll.weights;
        owed -= taken;
        // Rounding must leave nothing of the open sky in a sealed room.
        let left = select(sum.unmeasured - taken, 0.0, 1e-5 > sum.unmeasured - taken);
        sum = Gathered(sum.matt + scale * own.matt, sum.glossy + scale * own.glossy, sum.hiddenLamps + scale * own.hiddenLamps, left);
      }
    }
  }
  return sum;
}

// In metres: how far apart the probes are that answer for a position.
fn spacingAt(position: vec3f) -> f32 {
  var closeness = 1e-9;
  var left = 1.0;
  for (var level = 0u; level < PROBE_LEVELS; level++) {
    let share = shareOfLevel(level, position, true);
    closeness += left * share / probeLevels[level].spacing;
    left *= 1.0 - share;
  }
  return 1.0 / closeness;
}
