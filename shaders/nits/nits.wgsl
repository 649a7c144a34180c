// The light of a picture, as it passes from one feature to the next.

struct Lit {
  // In nits, before any exposure.
  light: vec3f,
  // The nits that a white matt surface would have there, for metering. Negative where there is no surface.
  incident: f32,
}

@group(0) @binding(45) var nits: texture_2d<f32>;
@group(0) @binding(46) var nitsOut: texture_storage_2d<rgba32float, write>;

fn litAt(pixel: vec2u) -> Lit {
  let texel = textureLoad(nits, pixel, 0);
  return Lit(texel.rgb, texel.a);
}

fn storeLit(pixel: vec2u, lit: Lit) {
  textureStore(nitsOut, pixel, vec4f(lit.light, lit.incident));
}
