// The view's exposure, for all that needs to know how bright a light will be shown.
import package::view::view::view;

// Brightnesses here are in stops: the base-2 logarithm of nits.
struct Adaptation {
  // What is shown as white now, and what will be.
  white: f32,
  goal: f32,
  // The meter's own reading, or UNLIT.
  metered: f32,
  // From nits to the display.
  factor: f32,
}

const UNLIT = -100.0;

override HAS_EXPOSURE = false;

@group(0) @binding(70) var<uniform> adaptation: Adaptation;

// From nits to the display, on which 1 is white before the tone curve.
fn exposure() -> f32 {
  return select(view.exposure, adaptation.factor, HAS_EXPOSURE);
}
