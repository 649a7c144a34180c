// Puts one pane of a layout in its place.
import package::display::srgb::toSrgb;
import package::faces::picture::{Footprint, seenIn};
import package::generated::host::TILE;

const BACKGROUND = vec3f(0.07, 0.075, 0.085);

struct Placing {
  // In pixels.
  corner: vec2u,
  size: vec2u,
  // The picture's widths and heights for each of the pane's. Zero for no picture.
  fitting: vec2f,
  // Of the line along its right and its lower edge, in pixels.
  rule: vec2u,
  isLinear: u32,
}

@group(0) @binding(305) var picture: texture_2d<f32>;
@group(0) @binding(321) var<uniform> placing: Placing;
@group(0) @binding(74) var pictureOut: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if any(pixel.xy >= placing.size) {
    return;
  }
  let step = placing.fitting / vec2f(placing.size);
  let place = (vec2f(pixel.xy) + 0.5) * step + 0.5 * (1.0 - placing.fitting);
  let texel = seenIn(picture, Footprint(place, vec2f(step.x, 0.0), vec2f(0.0, step.y)), 4u).color.rgb;
  let color = select(texel, toSrgb(saturate(texel)), placing.isLinear == 1u);
  let isBare = placing.fitting.x == 0.0 || any(pixel.xy + placing.rule >= placing.size);
  textureStore(pictureOut, placing.corner + pixel.xy, vec4f(select(color, BACKGROUND, isBare), 1.0));
}
