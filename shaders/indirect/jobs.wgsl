// One wave of work: `cast.wgsl` traces each job's rays, and `fold.wgsl` takes them into its probe.
import package::generated::host::{LAMP_CHANNELS, MOST_JOBS, PROBE_STEP_CHECK, PROBE_STEP_LIGHT, PROBE_VISITS};

// The evenly spread rays of one visit.
override PROBE_RAYS = 64u;

struct Wave {
  jobs: u32,
  // Of its first job, among those of the frame.
  first: u32,
  // Of a visit, with the aimed ones if anything glows.
  rays: u32,
  // The room that each job has in `findings`.
  findingsEach: u32,
}

@group(0) @binding(288) var<uniform> wave: Wave;
// A probe's cell within its window; and its level, below its step.
@group(0) @binding(280) var<uniform> jobs: array<vec4u, MOST_JOBS>;

struct Job {
  cell: vec3u,
  level: u32,
  step: u32,
  // Of the light. A check casts the last one's rays again.
  visit: u32,
}

// What a ray has brought back.
struct Finding {
  // Its direction, or for the map the place that it met, in spacings.
  way: vec3f,
  // The steradians that it stands for. For the map, 1 at a front and -1 at a back. For a lamp, 1 if it is hidden.
  weight: f32,
  // The nits that have bounced at most once, or for the map the normal.
  early: vec3f,
  isSky: f32,
  // Those that were gathered from the probes.
  late: vec3f,
}

// What is kept of a probe beside what a gather reads.
struct Notes {
  // Where it will stand once it has mapped its surroundings from there.
  nextOffset: vec3f,
  // Its mean, as its visits began.
  firstMean: f32,
  // The mean of its last visit's rays.
  signature: vec3f,
}

fn jobAt(index: u32) -> Job {
  let step = jobs[index].w >> 8u;
  return Job(jobs[index].xyz, jobs[index].w & 255u, step, min(step - PROBE_STEP_LIGHT, PROBE_VISITS - 1u));
}

// The lamps' rays are the last.
fn firstLampRay() -> u32 {
  return wave.findingsEach - LAMP_CHANNELS;
}

fn looksForLamps(job: Job) -> bool {
  return job.step == PROBE_STEP_LIGHT || job.step == PROBE_STEP_CHECK;
}
