// The plane y = 0, ruled in powers of ten to suit the camera's distance. Its colours are the
// display's own, so it looks the same at any exposure.
import package::view::view::view;

const LINE = vec3f(0.86, 0.88, 0.92);
const X_AXIS = vec3f(0.93, 0.36, 0.36);
const Z_AXIS = vec3f(0.36, 0.58, 0.98);

// A floor that lies exactly on the plane hides the grid, and does not flicker through it.
const BEHIND = 1.002;

// How much of the pixel the lines of one spacing cover. They fade before they crowd into a moiré.
fn ruled(fromEye: vec2f, pixel: vec2f, spacing: f32) -> f32 {
  let place = fromEye + view.eyeRest.xz + (view.eye.xz - spacing * round(view.eye.xz / spacing));
  let gap = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
  let cover = saturate(1.0 - gap / pixel) * saturate(spacing / pixel / 12.0 - 0.25);
  return max(cover.x, cover.y);
}

// A colour and its cover, along a ray whose surface lies at this distance.
fn gridAlong(ray: vec3f, distance: f32) -> vec4f {
  let ahead = -(view.eye.y + view.eyeRest.y) / ray.y;
  if view.gridFocus == 0.0 || !(ahead > 0.0 && ahead * length(ray) * BEHIND < distance) {
    return vec4f();
  }
  let place = ahead * ray.xz;
  let across = (view.right.xz - ray.xz * view.right.y / ray.y) / view.size.x;
  let down = (view.up.xz - ray.xz * view.up.y / ray.y) / view.size.y;
  let pixel = max(2.0 * ahead * (abs(across) + abs(down)), vec2f(1e-12));

  let scale = max(view.gridFocus, abs(view.eye.y));
  let level = log2(scale / 6.0) / log2(10.0);
  let spacing = pow(10.0, floor(level));
  let finer = 1.0 - fract(level);
  let lines = max(
    max(0.12 * finer * ruled(place, pixel, spacing), mix(0.12, 0.26, finer) * ruled(place, pixel, 10.0 * spacing)),
    0.26 * ruled(place, pixel, 100.0 * spacing),
  );
  let axes = saturate(1.2 - abs(place + view.eye.xz) / pixel);
  let color = mix(mix(LINE, Z_AXIS, axes.x), X_AXIS, axes.y);
  let near = 1.0 - smoothstep(2.0 * scale, 9.0 * scale, ahead * length(ray));
  return vec4f(color, max(lines, 0.7 * max(axes.x, axes.y)) * near);
}
