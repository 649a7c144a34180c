// The plane y = 0, ruled in powers of ten to suit the camera's distance. Its colours are the
// display's own, so it looks the same at any exposure.
import package::view::view::{ScreenVertex, screenVertex, view};

const LINE = vec3f(0.86, 0.88, 0.92);
const X_AXIS = vec3f(0.93, 0.36, 0.36);
const Z_AXIS = vec3f(0.36, 0.58, 0.98);

// A floor that lies exactly on the plane hides the grid, and does not flicker through it.
const BEHIND = 1.002;

struct Mark {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> ScreenVertex {
  return screenVertex(corner);
}

// How much of the pixel the lines of one spacing cover. They fade before they crowd into a moiré.
fn ruled(place: vec2f, pixel: vec2f, spacing: f32) -> f32 {
  let gap = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
  let cover = saturate(1.0 - gap / pixel) * saturate(spacing / pixel / 12.0 - 0.25);
  return max(cover.x, cover.y);
}

@fragment
fn picture(screen: ScreenVertex) -> Mark {
  let ahead = -view.eye.y / screen.ray.y;
  let place = view.eye.xz + ahead * screen.ray.xz;
  let pixel = max(fwidth(place), vec2f(1e-12));
  if !(ahead > 0.0) {
    discard;
  }
  let scale = max(view.focus, abs(view.eye.y));
  let level = log2(scale / 6.0) / log2(10.0);
  let spacing = pow(10.0, floor(level));
  let finer = 1.0 - fract(level);
  let lines = max(
    max(0.12 * finer * ruled(place, pixel, spacing), mix(0.12, 0.26, finer) * ruled(place, pixel, 10.0 * spacing)),
    0.26 * ruled(place, pixel, 100.0 * spacing),
  );
  let axes = saturate(1.2 - abs(place) / pixel);
  let color = mix(mix(LINE, Z_AXIS, axes.x), X_AXIS, axes.y);
  let near = 1.0 - smoothstep(2.0 * scale, 9.0 * scale, ahead * length(screen.ray));
  return Mark(vec4f(color, max(lines, 0.7 * max(axes.x, axes.y)) * near), saturate(view.near / (ahead * BEHIND)));
}
