// For `world.probe`: what each probe around a point says of it, beside an exact ray between the two.
import package::generated::host::{NONE, PROBE_LEVELS};
import package::indirect::gather::gather;
import package::indirect::probes::{MATT_MAP, placeInMap, placeOf, probeLevels, probeLightAt, probes, UNMEASURED};
import package::indirect::votes::{amongLevel, Asking, LIFT, shareOfLevel, voteOf, weightOf};
import package::maths::maths::luminanceOf;
import package::trace::walk::{Line, trace};

// The point is the origin.
struct Inquiry {
  normal: vec3f,
  wayBack: vec3f,
}

struct Testimony {
  position: vec3f,
  standing: u32,
  // The level's.
  share: f32,
  trilinear: f32,
  facing: f32,
  clear: f32,
  weight: f32,
  luminance: f32,
  // From the probe to what the exact ray has met. Negative if the way is free.
  obstacle: f32,
  // Of the whole gather.
  gathered: f32,
  sky: f32,
  unmeasured: f32,
}

@group(0) @binding(290) var<uniform> inquiry: Inquiry;
@group(0) @binding(291) var<storage, read_write> testimonies: array<Testimony>;

@compute @workgroup_size(8, PROBE_LEVELS)
fn main(@builtin(local_invocation_id) thread: vec3u) {
  let asking = Asking(vec3f(), inquiry.normal, inquiry.normal, inquiry.normal, inquiry.wayBack, true);
  let among = amongLevel(thread.y, asking, 0.0);
  let vote = voteOf(among, thread.x, asking);
  let position = placeOf(thread.y, vote.cell, probes[vote.slot].offset * f32(vote.standing != UNMEASURED));
  let way = LIFT * probeLevels[0].spacing * inquiry.normal - position;
  let met = trace(Line(position, way / max(length(way), 1e-9), length(way), 0.0, 0.0));
  let all = gather(asking);
  testimonies[8u * thread.y + thread.x] = Testimony(
    position,
    vote.standing,
    shareOfLevel(thread.y, vec3f(), true),
    vote.trilinear,
    vote.facing,
    vote.clear,
    weightOf(vote),
    luminanceOf(probeLightAt(vote.slot, MATT_MAP, placeInMap(inquiry.normal)).rgb),
    select(met.distance, -1.0, met.triangle == NONE),
    luminanceOf(all.matt.rgb),
    all.glossy.a,
    all.unmeasured,
  );
}
