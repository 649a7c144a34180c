// The plane y = 0, ruled in powers of ten to suit the camera's distance. Its colours are the
// display's own, so it looks the same at any exposure.
import package::view::view::{Ray, view};

const LINE = vec3f(0.86, 0.88, 0.92);
const AXES = mat3x3f(0.93, 0.36, 0.36, 0.5, 0.82, 0.36, 0.36, 0.58, 0.98);

// A floor that lies exactly on the plane hides the grid, and does not flicker through it.
const BEHIND = 0.002;

// Puts the plane's normal in y. Parallel rays along X or Z get the upright plane that faces them.
fn onPlane(v: vec3f) -> vec3f {
  let faces = (abs(view.forward) > vec3f(0.9999)) & vec3(view.parallel > 0.0);
  return select(select(v, v.xzy, faces.z), v.yxz, faces.x);
}

// How much of the pixel the lines of one spacing cover. They fade before they crowd into a moiré.
fn ruled(fromEye: vec2f, pixel: vec2f, spacing: f32) -> f32 {
  let eye = onPlane(view.eye).xz;
  let place = fromEye + onPlane(view.eyeRest).xz + (eye - spacing * round(eye / spacing));
  let gap = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
  let cover = saturate(1.0 - gap / pixel) * saturate(spacing / pixel / 12.0 - 0.25);
  return max(cover.x, cover.y);
}

// A colour and its cover, along a ray whose surface lies at this distance.
fn gridAlong(line: Ray, distance: f32) -> vec4f {
  let isParallel = view.parallel > 0.0;
  let ray = onPlane(line.direction);
  let eye = onPlane(view.eye);
  let ahead = -(eye.y + onPlane(view.eyeRest + line.start).y) / ray.y;
  if view.gridFocus == 0.0 || !((ahead > 0.0 || isParallel) && ahead + BEHIND * abs(ahead) < distance) {
    return vec4f();
  }
  let place = onPlane(line.start).xz + ahead * ray.xz;
  let right = onPlane(view.right);
  let up = onPlane(view.up);
  let across = (right.xz - ray.xz * right.y / ray.y) / view.size.x;
  let down = (up.xz - ray.xz * up.y / ray.y) / view.size.y;
  let depth = select(ahead * dot(line.direction, view.forward), view.parallel, isParallel);
  let pixel = max(2.0 * depth * (abs(across) + abs(down)), vec2f(1e-12));

  let scale = max(view.gridFocus, select(abs(eye.y), 0.0, isParallel));
  let level = log2(scale / 6.0) / log2(10.0);
  let spacing = pow(10.0, floor(level));
  let finer = 1.0 - fract(level);
  let lines = max(
    max(0.12 * finer * ruled(place, pixel, spacing), mix(0.12, 0.26, finer) * ruled(place, pixel, 10.0 * spacing)),
    0.26 * ruled(place, pixel, 100.0 * spacing),
  );
  let axes = saturate(1.2 - abs(place + eye.xz) / pixel);
  let color = mix(mix(LINE, AXES * onPlane(vec3f(0.0, 0.0, 1.0)), axes.x), AXES * onPlane(vec3f(1.0, 0.0, 0.0)), axes.y);
  let near = select(1.0 - smoothstep(2.0 * scale, 9.0 * scale, ahead), 1.0, isParallel);
  return vec4f(color, max(lines, 0.7 * max(axes.x, axes.y)) * near);
}
