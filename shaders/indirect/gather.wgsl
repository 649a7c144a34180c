// The one gather that gives a point its bounced light, its rough reflection, its share of the sky, and
// the lamps that it cannot see.
//
// In a corner or a crack, few probes see the point or none. It then asks again from a little way back along the
// line of sight, which passes through no wall. A coarse level may have no probe in a whole corridor, and so next
// it asks the finest, where that line leaves its window. Last of all it takes the darkest, which lets no light into a dark place.
import package::generated::host::PROBE_LEVELS;
import package::indirect::probes::{ALIVE, GLOSSY_MAP, MATT_MAP, placeInMap, probeLevels, probeLightAt, probes};
import package::indirect::votes::{amongLevel, Asking, COARSEST, shareOfLevel, voteOf, wayBackToFinest, weightOf};

// For each try: how far back it asks, in spacings, and the weight of probes that is enough.
const BACKS = array(0.0, 0.45, 1.1, 0.0, 0.0);
const ENOUGH = array(0.08, 0.03, 0.01, 1e-3, 1e-30);
const FINEST_TRY = 3u;
const LAST_TRY = 4u;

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

fn bitsOf(word: u32) -> vec4f {
  return vec4f((vec4u(word) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
}

fn gather(asking: Asking) -> Gathered {
  var sum = Gathered(vec3f(), vec4f(), mat4x4f(), 1.0);
  let inMatt = placeInMap(asking.normal);
  let inGlossy = placeInMap(asking.mirrored);
  for (var level = 0u; level < PROBE_LEVELS && sum.unmeasured > 0.0; level++) {
    // Of the whole: what this level has yet to answer for.
    var owed = sum.unmeasured * shareOfLevel(level, asking.position, asking.isForEye);
    for (var attempt = 0u; attempt <= LAST_TRY && owed > 0.0; attempt++) {
      let asksFinest = attempt == FINEST_TRY;
      if select(level == COARSEST && attempt > 0u && FINEST_TRY > attempt, level == 0u, asksFinest) {
        continue;
      }
      let among = amongLevel(select(level, 0u, asksFinest), asking, select(BACKS[attempt], wayBackToFinest(asking), asksFinest));
      var own = Gathered();
      var weights = 0.0;
      var measured = 0.0;
      var inFront = 0.0;
      for (var corner = 0u; corner < 8u; corner++) {
        let vote = voteOf(among, corner, asking);
        let say = vote.trilinear * vote.presence;
        measured += say;
        inFront += say * vote.facing;
        own.unmeasured += select(0.0, vote.trilinear - say, vote.standing >= ALIVE);
        let weight = select(weightOf(vote), say * vote.dimness * sqrt(vote.dimness), attempt == LAST_TRY);
        if weight > 0.0 {
          weights += weight;
          own.matt += weight * probeLightAt(vote.slot, MATT_MAP, inMatt).rgb;
          if asking.isForEye {
            own.glossy += weight * probeLightAt(vote.slot, GLOSSY_MAP, inGlossy);
          }
          let lamps = probes[vote.slot].hiddenLamps;
          // Probes that are far from the point know nothing of its lamps.
          if lamps != 0u && (level == 0u || FINEST_TRY > attempt) {
            own.hiddenLamps += weight * mat4x4f(bitsOf(lamps), bitsOf(lamps >> 4u), bitsOf(lamps >> 8u), bitsOf(lamps >> 12u));
          }
        }
      }
      if attempt == 0u && own.unmeasured > 0.0 {
        owed *= measured / (measured + own.unmeasured);
      }
      if weights > 0.0 {
        // The coarsest are believed only where nearly all of them see the point.
        let belief = select(1.0, smoothstep(0.8, 0.98, weights / inFront), level == COARSEST && attempt == 0u);
        let taken = belief * select(owed * weights / ENOUGH[attempt], owed, weights >= ENOUGH[attempt]);
        let scale = taken / weights;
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
