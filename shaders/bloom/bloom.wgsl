// Places the scattered light on a picture of any size.
import package::bloom::resample::{interpolated, spread};

struct Scatter {
  // Of `scattered`.
  cells: vec2f,
  strength: f32,
}

override HAS_BLOOM = false;
// Whether the picture is so much finer than `scattered` that the quicker way to place it will do.
override IS_FAR_FINER = false;

@group(0) @binding(134) var<uniform> scatter: Scatter;
@group(0) @binding(135) var scattered: texture_2d<f32>;

// The lens takes a share of every pixel's light, and gives all of it back elsewhere.
fn throughLens(light: vec3f, pixel: vec2u, size: vec2f) -> vec3f {
  if !HAS_BLOOM {
    return light;
  }
  if IS_FAR_FINER {
    return mix(light, interpolated(scattered, scatter.cells, pixel, size), scatter.strength);
  }
  return mix(light, spread(scattered, scatter.cells, pixel, size, false), scatter.strength);
}
