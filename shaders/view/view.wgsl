// What every pass knows of the picture being drawn. The host reads its layouts from this file.

struct View {
  // From a position relative to the eye. Depth is reversed, and has no far plane.
  toClip: mat4x4f,
  eye: vec3f,
  // From nits to the display, on which 1 is white before the tone curve.
  exposure: f32,
  // The ray through the picture's point (x, y), each from -1 to 1, is forward + x·right + y·up.
  right: vec3f,
  near: f32,
  up: vec3f,
  debugView: u32,
  forward: vec3f,
  // The distance to what the camera orbits, which sets the grid's scale.
  focus: f32,
  // The distances that the depth view shows as white and as black.
  depthRange: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

const DEBUG_OFF = 0u;
const DEBUG_DEPTH = 1u;
const DEBUG_NORMAL = 2u;

const NO_ID = 0xffffffffu;

struct ScreenVertex {
  @builtin(position) clip: vec4f,
  @location(0) ray: vec3f,
}

// A corner of one triangle that covers the picture, at infinite depth.
fn screenVertex(corner: u32) -> ScreenVertex {
  let place = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
  return ScreenVertex(vec4f(place, 0.0, 1.0), view.forward + place.x * view.right + place.y * view.up);
}
