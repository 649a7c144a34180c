// What the exposure does to single pixels.
import package::exposure::exposure::HAS_EXPOSURE;
import package::exposure::local::localGain;
import package::exposure::sharpen::sharpening;
import package::nits::nits::Lit;
import package::view::view::view;

struct Retouch {
  local: f32,
  sharpen: f32,
}

override SHARPENS = false;

@group(0) @binding(77) var<uniform> retouch: Retouch;

fn sharpened(light: vec3f, pixel: vec2u) -> vec3f {
  if !SHARPENS {
    return light;
  }
  return light * sharpening(light, pixel, retouch.sharpen);
}

fn adaptedShare(lit: Lit, pixel: vec2u) -> f32 {
  if !HAS_EXPOSURE || retouch.local == 0.0 {
    return 1.0;
  }
  return localGain(lit, (vec2f(pixel) + 0.5) / view.size, retouch.local);
}
