// Depth in metres along the camera's axis, from which a pixel's point follows with no square root.
import package::view::view::{asideAt, view};

fn asideOf(pixel: vec2f) -> vec3f {
  let place = 2.0 * (pixel + 0.5 + view.jitter) / view.size - 1.0;
  return asideAt(place * vec2f(1.0, -1.0));
}

// The metres that a unit of `view.right` or `view.up` spans at a depth.
fn spanAt(depth: f32) -> f32 {
  return select(depth, view.parallel, view.parallel > 0.0);
}

// The side of a pixel, in metres.
fn footprintAt(depth: f32) -> f32 {
  return 2.0 * length(view.up) / view.size.y * spanAt(depth);
}

// From the distance along the pixel's ray.
fn depthOf(pixel: vec2f, distance: f32) -> f32 {
  return select(distance / length(view.forward + asideOf(pixel)), distance, view.parallel > 0.0);
}

fn pointAtDepth(pixel: vec2f, depth: f32) -> vec3f {
  return view.forward * depth + asideOf(pixel) * spanAt(depth);
}
