import package::view::view::{asideAt, Ray, view};

// From -1 to 1 with y up, for a place in pixels of a picture of this size.
fn clipPlaceOf(place: vec2f, size: vec2f) -> vec2f {
  return (2.0 * place / size - 1.0) * vec2f(1.0, -1.0);
}

// Through any place, also between pixels.
fn rayAt(clipPlace: vec2f) -> Ray {
  let aside = asideAt(clipPlace);
  return Ray(view.parallel * aside, select(normalize(view.forward + aside), view.forward, view.parallel > 0.0));
}

// In metres: the side of a pixel at this distance.
fn pixelSideAt(distance: f32) -> f32 {
  return 2.0 * length(view.up) / view.size.y * select(distance, view.parallel, view.parallel > 0.0);
}

// A position's place in pixels, and then its distance along the ray of that place.
fn pictured(position: vec3f) -> vec3f {
  let depth = dot(position, view.forward);
  let isParallel = view.parallel > 0.0;
  let aside = vec2f(dot(position, view.right) / dot(view.right, view.right), -dot(position, view.up) / dot(view.up, view.up));
  let place = aside / select(max(depth, 1e-6), view.parallel, isParallel) - view.shift * vec2f(1.0, -1.0);
  return vec3f((0.5 * place + 0.5) * view.size - view.jitter, select(length(position), depth, isParallel));
}
