// Takes a job's rays into its probe. A thread has one direction of the maps of light, and one more has all directions.
//
// Light that has bounced at most once is noisy and does not change, so it is summed over all visits. The rest
// is smooth and gains a bounce with each visit, so it is replaced, and only the last few are averaged.
import package::generated::host::{LAMP_CHANNELS, LANES, MAP_SIDE, PROBE_LEVELS, PROBE_NODES, PROBE_STEP_CHECK, PROBE_STEP_LIGHT, PROBE_STEP_MAP, PROBE_STEP_PLACE, PROBE_VISITS};
import package::indirect::jobs::{firstLampRay, Job, jobAt, looksForLamps, Notes, wave};
import package::indirect::probes::{ALIVE, firstTexelOf, GLOSSY_MAP, IDLE, MATT_MAP, NO_HIT, packFirstHit, Probe, slotOf, tagOf};
import package::indirect::room::{findings, offsetBy, standingBy};
import package::maths::maths::luminanceOf;
import package::maths::octahedron::offOctahedron;

// The visit from which the later bounces are averaged.
const FIRST_AVERAGED = 10u;

// The visits over which new light fades in.
const FADE = 8.0;

// A check that finds the light changed by this share has failed, and so has that of a probe that was so many times brighter.
const NOTICED = 0.025;
const WANED = 4.0;

const NODES = PROBE_NODES * PROBE_NODES;

// Nits are divided by the weights, which are in w.
struct Sums {
  early: vec4f,
  late: vec4f,
  glossy: vec4f,
  // As it is in the maps: the two lights over the probe's mean, each with the sky's share, in halves.
  shown: vec4u,
  sky: f32,
  // The luminance in `early` that has come straight from the sky.
  skylight: f32,
}

// A bit for each job of the frame: whether the probe has turned out to be of no use, or has failed its check.
struct News {
  frame: u32,
  bits: array<atomic<u32>>,
}

@group(0) @binding(284) var<storage, read_write> probesOut: array<Probe>;
@group(0) @binding(285) var<storage, read_write> notesOut: array<Notes>;
@group(0) @binding(286) var<storage, read_write> probeSums: array<Sums>;
@group(0) @binding(287) var<storage, read_write> news: News;
@group(0) @binding(289) var probeLightOut: texture_storage_2d<rgba16float, write>;

// The probe's mean, before this visit and after it.
var<workgroup> means: vec2f;

fn announce(job: u32) {
  let bit = wave.first + job;
  atomicOr(&news.bits[bit / 32u], 1u << (bit % 32u));
}

fn meanOf(sum: vec4f) -> vec3f {
  return sum.rgb / max(sum.w, 1e-20);
}

fn takeMap(job: Job, index: u32, lane: u32) {
  let slot = slotOf(job.level, job.cell);
  let first = index * wave.findingsEach;
  for (var texel = lane; texel < MAP_SIDE * MAP_SIDE; texel += LANES) {
    let finding = findings[first + texel];
    probesOut[slot].firstHits[texel] = select(packFirstHit(finding.way, finding.early), NO_HIT, finding.weight == 0.0);
  }
  if lane != 0u {
    return;
  }
  var standing = standingBy(first);
  // What moves through the open air falls back to the coarsest level.
  standing = select(standing, ALIVE, standing == IDLE && job.level + 1u == PROBE_LEVELS);
  let tag = tagOf(job.level, job.cell);
  if probesOut[slot].tag != tag || probesOut[slot].standing != ALIVE {
    probesOut[slot].mean = 0.0;
    probesOut[slot].presence = 0.0;
  }
  probesOut[slot].offset = notesOut[slot].nextOffset;
  probesOut[slot].tag = tag;
  probesOut[slot].standing = standing;
  if standing != ALIVE {
    announce(index);
  }
}

fn sumsOf(first: u32, lane: u32) -> Sums {
  let place = vec2f(vec2u(lane % PROBE_NODES, lane / PROBE_NODES)) * (2.0 / f32(PROBE_NODES - 1u)) - 1.0;
  let direction = normalize(offOctahedron(min(place, vec2f(1.0))));
  var sums = Sums();
  for (var i = first; i < first + wave.rays; i++) {
    let finding = findings[i];
    let cosine = select(max(dot(direction, finding.way), 0.0), 1.0, lane == NODES);
    let cubed = cosine * cosine * cosine;
    let narrow = finding.weight * cubed * cubed * cubed;
    sums.early += finding.weight * cosine * vec4f(finding.early, 1.0);
    sums.late += finding.weight * cosine * vec4f(finding.late, 1.0);
    sums.glossy += narrow * vec4f((1.0 - finding.isSky) * (finding.early + finding.late), 1.0);
    sums.sky += narrow * finding.isSky;
    sums.skylight += finding.weight * cosine * finding.isSky * luminanceOf(finding.early);
  }
  return sums;
}

fn joined(before: Sums, own: Sums, visit: u32) -> Sums {
  let kept = f32(visit > 0u);
  // Reflections have one sum, in which later visits count for more.
  let weight = f32(visit + 1u);
  return Sums(
    kept * before.early + own.early,
    select(0.2 * kept, 1.0, visit > FIRST_AVERAGED) * before.late + own.late,
    kept * before.glossy + weight * own.glossy,
    before.shown,
    kept * before.sky + weight * own.sky,
    kept * before.skylight + own.skylight,
  );
}

fn takeLamps(slot: u32, first: u32) {
  var hidden = 0u;
  for (var channel = 0u; channel < LAMP_CHANNELS; channel++) {
    hidden |= u32(findings[first + firstLampRay() + channel].weight) << channel;
  }
  probesOut[slot].hiddenLamps = hidden;
}

// `share` is the new light's part in what is shown.
fn shownOf(sums: Sums, slot: u32, lane: u32, share: f32) -> vec4u {
  let before = vec4f(vec3f(means.x / max(means.y, 1e-20)), 1.0) * (1.0 - share);
  let now = vec4f(vec3f(1.0 / max(means.y, 1e-20)), 1.0) * share;
  let nits = meanOf(sums.early) + meanOf(sums.late);
  let matt = before * vec4f(unpack2x16float(sums.shown.x), unpack2x16float(sums.shown.y))
    + now * vec4f(nits, sums.skylight / max(sums.early.w * luminanceOf(nits), 1e-30));
  let glossy = before * vec4f(unpack2x16float(sums.shown.z), unpack2x16float(sums.shown.w))
    + now * vec4f(meanOf(sums.glossy), sums.sky / max(sums.glossy.w, 1e-20));
  let halves = mat2x4f(min(matt, vec4f(6e4)), min(glossy, vec4f(6e4)));
  let texel = vec2u(lane % PROBE_NODES, lane / PROBE_NODES);
  textureStore(probeLightOut, firstTexelOf(slot, MATT_MAP) + texel, halves[0]);
  textureStore(probeLightOut, firstTexelOf(slot, GLOSSY_MAP) + texel, halves[1]);
  return vec4u(pack2x16float(halves[0].xy), pack2x16float(halves[0].zw), pack2x16float(halves[1].xy), pack2x16float(halves[1].zw));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = jobAt(group.x);
  let slot = slotOf(job.level, job.cell);
  let first = group.x * wave.findingsEach;
  if job.step < PROBE_STEP_LIGHT {
    if job.step == PROBE_STEP_MAP {
      takeMap(job, group.x, lane);
    } else if lane == 0u {
      notesOut[slot].nextOffset = offsetBy(first);
    }
    return;
  }

  let isCheck = job.step == PROBE_STEP_CHECK;
  let takesPart = probesOut[slot].standing == ALIVE && (lane == NODES || (lane < NODES && !isCheck));
  let at = slot * (NODES + 1u) + lane;
  let progress = min(f32(job.visit + 1u) / FADE, 1.0);
  // A new probe has nothing to fade from, and fades in by its presence.
  let share = select(1.0, 1.0 / max(FADE - f32(job.visit), 1.0), probesOut[slot].presence == 1.0);
  var sums = Sums();
  if takesPart {
    let own = sumsOf(first, lane);
    sums = joined(probeSums[at], own, job.visit);
    if lane == NODES {
      let signature = meanOf(own.early) + meanOf(own.late);
      let known = notesOut[slot].signature;
      if job.visit == 0u {
        notesOut[slot].firstMean = probesOut[slot].mean;
      }
      // The visits that were averaged still held some of the light that has gone.
      let hasWaned = notesOut[slot].firstMean > WANED * probesOut[slot].mean;
      if !isCheck {
        notesOut[slot].signature = signature;
      } else if hasWaned || luminanceOf(abs(signature - known)) > NOTICED * luminanceOf(known) {
        announce(group.x);
      }
      if looksForLamps(job) {
        takeLamps(slot, first);
      }
      let before = probesOut[slot].mean;
      means = vec2f(before, mix(before, luminanceOf(meanOf(sums.early) + meanOf(sums.late)), share));
    }
  }
  workgroupBarrier();
  storageBarrier();
  if !takesPart || isCheck {
    return;
  }
  if lane == NODES {
    probesOut[slot].mean = means.y;
    probesOut[slot].presence = max(probesOut[slot].presence, progress);
  } else {
    sums.shown = shownOf(sums, slot, lane, share);
  }
  probeSums[at] = sums;
}
