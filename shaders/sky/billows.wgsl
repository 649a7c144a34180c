// The noise that clouds and wisps of fog are made of.

@group(0) @binding(176) var billows: texture_3d<f32>;
@group(0) @binding(177) var billowSampler: sampler;

// A turn that leaves no axis level, so that no octave repeats along the ground or lines up with another.
const SKEW = mat3x3f(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);

// In standard deviations from its mean. It repeats with each unit of `place`.
fn billowAt(place: vec3f) -> f32 {
  return 6.0 * (textureSampleLevel(billows, billowSampler, place, 0.0).r - 0.5);
}

fn firstOctaveOf(place: vec3f) -> vec3f {
  return SKEW * place;
}

fn nextOctaveOf(place: vec3f) -> vec3f {
  return SKEW * (place * 2.43 + 0.37);
}
