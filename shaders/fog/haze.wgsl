// Height fog. How much it hides has a closed form, and so has its light where nothing casts a shadow
// and no lamp shines. The grid holds the rest.
import package::sky::scattering::meanThrough;
import package::view::view::Ray;

override HAS_HAZE = false;

struct Haze {
  color: vec3f,
  // Per metre, at `height` and below.
  density: f32,
  // Relative to the eye.
  height: f32,
  falloff: f32,
  forwardness: f32,
  // The grid's slices are about even up to this distance, and thicken from there to its reach.
  evenDistance: f32,
  reach: f32,
  // The nits for which the grid holds 1, so that half floats serve any lamp.
  unit: f32,
}

@group(0) @binding(180) var<uniform> haze: Haze;

// The optical depth from the eye to a distance.
fn hazeDepthTo(ray: Ray, distance: f32) -> f32 {
  if !HAS_HAZE {
    return 0.0;
  }
  let ends = vec2f(0.0, ray.direction.y * distance) - haze.height;
  let low = min(ends.x, ends.y);
  let high = max(ends.x, ends.y);
  let above = select(saturate(high / max(high - low, 1e-20)), 1.0, low >= 0.0);
  let lowest = max(low, 0.0) / haze.falloff;
  let thinned = exp(-lowest) * meanThrough(max(high / haze.falloff - lowest, 0.0));
  return haze.density * distance * (1.0 - above + above * thinned);
}

fn opacityOf(depth: f32) -> f32 {
  return depth * meanThrough(depth);
}

// From 0 at the eye to 1 at the grid's reach.
fn gridShareAt(distance: f32) -> f32 {
  return log2(1.0 + distance / haze.evenDistance) / log2(1.0 + haze.reach / haze.evenDistance);
}

fn gridDistanceAt(share: f32) -> f32 {
  return haze.evenDistance * (pow(1.0 + haze.reach / haze.evenDistance, share) - 1.0);
}
