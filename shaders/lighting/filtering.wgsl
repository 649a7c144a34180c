// A highlight narrower than a pixel would sparkle, so a surface that turns within one counts as rougher.
import package::surface::record::{Surface, surfaceAt};
import package::view::view::view;

// Of the squared turn of the normal from one pixel to the next: what it adds to GGX's alpha squared,
// and the value beyond which it is a sharp edge and no curve.
const SPREAD_PER_TURN = 0.15;
const SHARP_TURN = 0.5;

fn turnTowards(surface: Surface, pixel: vec2u) -> f32 {
  let other = surfaceAt(min(pixel, vec2u(view.size) - 1u));
  let turn = dot(other.normal - surface.normal, other.normal - surface.normal);
  return select(0.0, turn, other.slot == surface.slot && turn < SHARP_TURN);
}

// Squared, and summed over the picture's two axes.
fn turnAt(surface: Surface, pixel: vec2u) -> f32 {
  return turnTowards(surface, pixel ^ vec2u(1u, 0u)) + turnTowards(surface, pixel ^ vec2u(0u, 1u));
}

fn filteredRoughness(roughness: f32, turn: f32) -> f32 {
  let width = roughness * roughness;
  return sqrt(sqrt(saturate(width * width + SPREAD_PER_TURN * turn)));
}
