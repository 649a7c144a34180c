// Light is averaged with less weight the brighter it is shown. Otherwise one sample of a lamp would
// turn a whole pixel white, and its edge would stay jagged.
import package::exposure::exposure::exposure;
import package::nits::nits::Lit;

// With this, black and white average about as their values on the display would.
const STEEPNESS = 2.0;

// The light times its weight, and that weight. Any mean of these has the weight of its own light,
// so a history need not keep one.
fn weighted(light: vec3f) -> vec4f {
  let shown = dot(light, vec3f(STEEPNESS / 3.0 * exposure()));
  return vec4f(light, 1.0) / (1.0 + clamp(shown, 0.0, 1e18));
}

fn unweighted(mean: vec4f) -> vec3f {
  return mean.rgb / mean.a;
}

// What has no surface has no incident light to add.
fn blendedIncident(first: f32, second: f32, share: f32) -> f32 {
  return select(mix(first, second, share), max(first, second), min(first, second) < 0.0);
}

// With this share of the second.
fn blended(first: Lit, second: Lit, share: f32) -> Lit {
  let mean = (1.0 - share) * weighted(first.light) + share * weighted(second.light);
  return Lit(unweighted(mean), blendedIncident(first.incident, second.incident, share));
}

@group(0) @binding(211) var earlier: texture_2d<f32>;

fn earlierAt(pixel: vec2u) -> Lit {
  let texel = textureLoad(earlier, pixel, 0);
  return Lit(texel.rgb, texel.a);
}
