// Takes the exposure one frame towards what the meter or the settings ask for.
import package::exposure::exposure::{Adaptation, UNLIT};
import package::view::view::view;

// Brightnesses are in stops.
struct Aim {
  // UNLIT leaves it to the meter.
  fixed: f32,
  compensation: f32,
  darkness: f32,
  // Since the last frame, in units of the time that the eye takes. Negative for at once.
  elapsed: f32,
}

// 100 nits, which a white wall has under 300 lux.
const ROOM_LIGHT = 6.64;

// In stops for each unit of time. Without it the last of the way would never end.
const SLOWEST = 0.12;

@group(0) @binding(122) var<storage, read_write> adapting: Adaptation;
@group(0) @binding(123) var<uniform> aim: Aim;

fn meteredWhite() -> f32 {
  if adapting.metered <= UNLIT {
    return -log2(view.exposure);
  }
  return adapting.metered + aim.darkness * max(ROOM_LIGHT - adapting.metered, 0.0);
}

@compute @workgroup_size(1)
fn main() {
  let goal = select(meteredWhite(), aim.fixed, aim.fixed > UNLIT) - aim.compensation;
  let gap = goal - adapting.white;
  let elapsed = aim.elapsed * select(0.5, 1.0, gap > 0.0);
  let stride = max(abs(gap) * (1.0 - exp(-elapsed)), SLOWEST * aim.elapsed);
  let white = select(adapting.white + sign(gap) * stride, goal, aim.elapsed < 0.0 || stride >= abs(gap));
  adapting = Adaptation(white, goal, adapting.metered, exp2(-white));
}
