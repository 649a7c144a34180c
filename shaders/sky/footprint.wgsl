// A pixel's patch of the sky, without the jitter: what is small and bright would flicker with it.
import package::view::view::{asideAt, view};

// Through a point of the picture, given in pixels. It is 1 long at the centre, and longer elsewhere.
fn sightThrough(point: vec2f) -> vec3f {
  let place = 2.0 * point / view.size - 1.0;
  return view.forward + asideAt(place * vec2f(1.0, -1.0));
}

// The reverse, for a direction ahead of the eye.
fn pointOfSight(direction: vec3f) -> vec2f {
  let aside = vec2f(dot(direction, view.right) / dot(view.right, view.right), -dot(direction, view.up) / dot(view.up, view.up));
  return 0.5 * view.size * (1.0 + aside / dot(direction, view.forward) - view.shift * vec2f(1.0, -1.0));
}

// In radians: the longer side of the pixel on this sight.
fn pixelAngleOf(sight: vec3f) -> f32 {
  return 2.0 * length(view.up) / (view.size.y * length(sight));
}

fn steradiansOf(sight: vec3f) -> f32 {
  let reach = length(sight);
  return 4.0 * length(view.right) * length(view.up) / (view.size.x * view.size.y * reach * reach * reach);
}
