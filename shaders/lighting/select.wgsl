// Marks the lamps that reach into the view. A thread makes one word of the mask.
import package::generated::host::LANES;
import package::lighting::beam::{beamOf, farthestAlong, lampTally, reachesInto};
import package::lighting::clusters::{clustering, WORD_BITS};
import package::lighting::lights::{lampOrder, lights};
import package::view::view::view;

@group(0) @binding(101) var<storage, read_write> lampsInView: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= clustering.blocks * WORD_BITS {
    return;
  }
  var bits = 0u;
  for (var lamp = thread.x * WORD_BITS; lamp < min((thread.x + 1u) * WORD_BITS, clustering.lamps); lamp++) {
    let beam = beamOf(lights[lampOrder[lamp]]);
    let isAhead = view.parallel > 0.0 || farthestAlong(beam, vec3f(0.0, 0.0, 1.0)) > 0.0;
    bits |= u32(isAhead && reachesInto(beam, vec2f(0.0), vec2f(1.0))) << (lamp % WORD_BITS);
  }
  lampsInView[thread.x] = bits;
  atomicAdd(&lampTally.inView, countOneBits(bits));
}
