// Local adaptation: each pixel is exposed a little for its surroundings. Those are the places nearby
// that are lit about as it is, so a wall beside a window gets no dark halo.
import package::exposure::exposure::{adaptation, UNLIT};
import package::exposure::key::keyOf;
import package::nits::nits::Lit;

// Stops from one layer of the grid to the next. The middle one is at the meter's reading.
const LAYER_STOPS = 1.5;

// In stops below the meter's reading: what ordinary shade has, and is left alone.
const SHADE = 1.0;
// A sky or a window is held back by this many times the share by which shade is lifted.
const GLARE_SHARE = 1.6;
// In stops from the reading: past this, things are left to go black or glare.
const REACH = 6.0;

// For each place and each key: the mean key around it, above the meter's reading.
@group(0) @binding(75) var surroundings: texture_3d<f32>;
@group(0) @binding(76) var smoothSampler: sampler;

// `place` goes from 0 to 1 across the picture.
fn localGain(lit: Lit, place: vec2f, strength: f32) -> f32 {
  let layer = (keyOf(lit) - adaptation.metered) / (LAYER_STOPS * f32(textureDimensions(surroundings).z)) + 0.5;
  let around = textureSampleLevel(surroundings, smoothSampler, vec3f(place, layer), 0.0).x;
  let excess = clamp(around, -REACH, REACH);
  return select(1.0, exp2(-strength * (min(GLARE_SHARE, 1.0 / strength) * max(excess, 0.0) + min(excess + SHADE, 0.0))), adaptation.metered > UNLIT);
}
