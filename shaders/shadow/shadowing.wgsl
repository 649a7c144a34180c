// How much of each light its shadows let through.
import package::shadow::sunlight::sunlightAt;

override HAS_SHADOWS = false;

// For each of the two lights that have shadows, at a pixel's surface.
fn shadowingAt(pixel: vec2u, position: vec3f, normal: vec3f) -> vec2f {
  if !HAS_SHADOWS {
    return vec2f(1.0);
  }
  return vec2f(sunlightAt(position, normal), 1.0);
}

// The same for any point, with hard edges. In the air, the normal is zero.
fn shadowingOfPoint(position: vec3f, normal: vec3f) -> vec2f {
  return shadowingAt(vec2u(), position, normal);
}

// For a place in `lights`.
fn unshadowedShare(shadowing: vec2f, light: u32) -> f32 {
  return select(1.0, shadowing.x, light == 0u);
}
