// Adds a sample of the shown size to the mean of a still picture's window.
import package::generated::host::TILE;
import package::nits::nits::{litAt, storeLit};
import package::surface::shown::sampling;
import package::temporal::blend::{blended, earlierAt};
import package::view::view::{isInView, view};

// Its samples are noisy, and only their plain mean is right. They take the place of the first.
override HAS_REFERENCE = false;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  var lit = litAt(pixel.xy);
  let earlierSamples = view.sample - min(view.sample, u32(HAS_REFERENCE));
  if earlierSamples > 0u {
    let before = earlierAt(pixel.xy);
    let share = 1.0 / f32(earlierSamples + 1u);
    // Samples of one and the same ray have no edge to smooth. Their plain mean is the true nits.
    let plain = mix(before.light, lit.light, share);
    lit = blended(before, lit, share);
    lit.light = select(lit.light, plain, HAS_REFERENCE || all(sampling.jitter == vec2f()));
  }
  storeLit(pixel.xy, lit);
}
