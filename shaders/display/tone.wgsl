import package::display::srgb::toSrgb;
import package::exposure::exposure::exposure;
import package::generated::host::{TONE_FILMIC, TONE_NEUTRAL};

override TONE = TONE_NEUTRAL;

// Straight up to this level, so that ordinary colours keep their values.
const KNEE = 0.6;

// Rolls the brightest channel off towards 1, and lets what is far brighter fade to white.
fn neutral(exposed: vec3f) -> vec3f {
  let peak = max(exposed.r, max(exposed.g, exposed.b));
  if peak <= KNEE {
    return exposed;
  }
  let rolled = 1.0 - (1.0 - KNEE) * exp((KNEE - peak) / (1.0 - KNEE));
  let excess = peak - rolled;
  return mix(exposed * (rolled / peak), vec3f(rolled), excess / (excess + 5.0));
}

// The slope in the shadows, on logarithmic scales, and what shows mid-grey a little above itself.
const CONTRAST = 1.35;
const SHOULDER = 0.37;
// Each channel takes this share of their mean, so that even a pure colour bleaches when it is very bright.
const CROSSTALK = 0.12;

// Each channel has an S-curve of its own, as a film's layers do.
fn filmic(exposed: vec3f) -> vec3f {
  let mixed = mix(exposed, vec3f(dot(exposed, vec3f(1.0 / 3.0))), CROSSTALK);
  let raised = pow(clamp(mixed, vec3f(1e-9), vec3f(1e9)), vec3f(CONTRAST));
  let dense = raised / (raised + SHOULDER);
  return mix(dense, vec3f(dot(dense, vec3f(1.0 / 3.0))), -0.5 * CROSSTALK);
}

fn toneCurve(exposed: vec3f) -> vec3f {
  if TONE == TONE_NEUTRAL {
    return neutral(exposed);
  }
  return saturate(select(exposed, filmic(exposed), TONE == TONE_FILMIC));
}

// A fixed dither of under one level keeps the sky's slow gradients from banding.
fn displayed(nits: vec3f, pixel: vec2u) -> vec3f {
  let dither = (fract(dot(vec2f(pixel), vec2f(0.75487767, 0.56984029))) - 0.5) * 0.98 / 255.0;
  return toSrgb(toneCurve(max(nits * exposure(), vec3f(0.0)))) + dither;
}
