// Traces one ray of a probe: to find room or map its surroundings, for light, or to a lamp.
import package::generated::host::{AIMED_RAYS, LAMP_CHANNELS, MAP_SIDE, NONE, PROBE_STEP_LIGHT, PROBE_STEP_MAP, PROBE_STEP_PLACE};
import package::indirect::gather::gather;
import package::indirect::jobs::{Finding, firstLampRay, Job, jobAt, looksForLamps, Notes, PROBE_RAYS, wave};
import package::indirect::probes::{ALIVE, MAP_REACH, mapDirection, placeOf, probeLevels, probes, slotOf, tagOf};
import package::indirect::votes::Asking;
import package::lighting::brdf::responseOf;
import package::lighting::lights::lights;
import package::maths::maths::PI;
import package::maths::sequence::{around, evenPoint, scrambled, sharesOf};
import package::sky::sky::{skyDiffused, skyNits, SKY_OF_A_RAY};
import package::trace::direct::{drawLight, lineTo, offsetOf};
import package::trace::glows::{glowDensity, glowWeightsAt, towardsGlow};
import package::trace::sources::{lampsNear, nextLamp};
import package::trace::struck::{Struck, struckBy};
import package::trace::walk::{ENDLESS, Line, trace};

@group(0) @binding(281) var<storage, read_write> findingsOut: array<Finding>;
@group(0) @binding(282) var<storage, read> notes: array<Notes>;

// The lamp of a channel whose light comes nearest to a probe, if it may reach the cells around that.
fn lampOf(channel: u32, position: vec3f, spacing: f32) -> u32 {
  var nearest = NONE;
  var least = MAP_REACH * spacing;
  var nearby = lampsNear(position, least);
  while nextLamp(&nearby) {
    let light = lights[nearby.index];
    let gap = length(offsetOf(light, position)) - light.range;
    if light.channel == channel && gap < least {
      nearest = nearby.index;
      least = gap;
    }
  }
  return nearest;
}

// Any visit's are spread evenly, and so are all visits' together. Each probe's are turned another way.
fn evenDirection(index: u32, seed: u32) -> vec3f {
  let turn = sharesOf(vec2u(scrambled(seed + 3u), scrambled(seed + 4u)));
  let point = evenPoint(index, seed);
  return around(around(vec3f(0.0, 0.0, 1.0), 2.0 * turn.x - 1.0, turn.y), 2.0 * point.x - 1.0, point.y);
}

// A surface gives back its whole reflectance as if it were matt.
fn lit(given: Finding, struck: Struck, wayBack: vec3f, lots: vec2f) -> Finding {
  let material = struck.material;
  let response = responseOf(material.color, material.roughness, material.metallic, material.specular, 0.6);
  let albedo = response.diffuse + response.mirrored;
  let near = gather(Asking(struck.position, struck.normal, struck.normal, struck.normal, wayBack, false));
  let start = struck.position + struck.margin * struck.face;
  var lux = vec3f();
  for (var kind = 0u; kind < 2u; kind++) {
    let drawn = drawLight(kind == 1u, struck.position, struck.normal, near.hiddenLamps, lots.x);
    if drawn.index != NONE {
      let line = lineTo(drawn.index, start, struck.margin, fract(lots * vec2f(64.0, 1.0)));
      lux += drawn.arrival.lux * dot(struck.normal, drawn.arrival.towards) * f32(trace(line).triangle == NONE);
    }
  }
  var finding = given;
  finding.early = material.emission + albedo * lux / PI;
  finding.late = albedo * (near.matt.rgb + near.unmeasured * skyDiffused(struck.normal));
  return finding;
}

fn findingOf(job: Job, ray: u32) -> Finding {
  let slot = slotOf(job.level, job.cell);
  let spacing = probeLevels[job.level].spacing;
  let seed = tagOf(job.level, job.cell) + job.level;
  let isForMap = job.step < PROBE_STEP_LIGHT;
  let isForLamp = ray >= firstLampRay();
  let offset = select(notes[slot].nextOffset, vec3f(), job.step == PROBE_STEP_PLACE);
  var line = Line(placeOf(job.level, job.cell, offset), vec3f(), 0.0, 0.0, 0.0);
  var glowing = 0.0;

  if isForMap {
    line.direction = normalize(mapDirection(vec2u(ray % MAP_SIDE, ray / MAP_SIDE)));
    line.far = select(1.0, MAP_REACH, job.step == PROBE_STEP_MAP) * spacing;
  } else if probes[slot].standing != ALIVE {
    return Finding();
  } else if isForLamp {
    let lamp = lampOf(ray - firstLampRay(), line.start, spacing);
    if lamp != NONE {
      line = lineTo(lamp, line.start, 0.0, vec2f());
    }
  } else {
    glowing = glowWeightsAt(line.start);
    if ray < PROBE_RAYS {
      line.direction = evenDirection(job.visit * PROBE_RAYS + ray, seed);
    } else {
      line.direction = towardsGlow(line.start, glowing, evenPoint(job.visit * AIMED_RAYS + ray - PROBE_RAYS, seed + 5u));
    }
    line.far = select(0.0, ENDLESS, ray < PROBE_RAYS || glowing > 0.0);
  }
  if line.far == 0.0 {
    return Finding();
  }

  let met = trace(line);
  if isForLamp {
    return Finding(vec3f(), f32(met.triangle != NONE), vec3f(), 0.0, vec3f());
  }
  let density = f32(PROBE_RAYS) / (4.0 * PI) + f32(AIMED_RAYS) * glowDensity(line.start, glowing, line.direction);
  var finding = Finding(line.direction, select(1.0 / density, 0.0, isForMap), vec3f(), 1.0, vec3f());
  if met.triangle == NONE {
    finding.early = skyNits(line.direction, SKY_OF_A_RAY);
    return finding;
  }
  let struck = struckBy(line, met);
  if isForMap {
    return Finding(line.direction * met.distance / spacing, select(1.0, -1.0, met.isBack), struck.normal, 0.0, vec3f());
  }
  // The back of a triangle, from the open air, is a fold of the mesh.
  if met.isBack {
    return Finding();
  }
  finding.isSky = 0.0;
  return lit(finding, struck, line.start - struck.position, evenPoint(job.visit * 1024u + ray, seed + 6u));
}

// There is a thread for each ray of light. The rarer jobs have more rays, and take turns.
@compute @workgroup_size(AIMED_RAYS, 2)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let job = jobAt(thread.y);
  let threads = AIMED_RAYS * groups.x;
  let lampRays = select(0u, LAMP_CHANNELS, looksForLamps(job));
  let ownRays = select(threads, MAP_SIDE * MAP_SIDE, PROBE_STEP_LIGHT > job.step);
  for (var turn = thread.x; turn < ownRays + lampRays && thread.y < wave.jobs; turn += threads) {
    let ray = select(turn, firstLampRay() + turn - ownRays, turn >= ownRays);
    findingsOut[thread.y * wave.findingsEach + ray] = findingOf(job, ray);
  }
}
