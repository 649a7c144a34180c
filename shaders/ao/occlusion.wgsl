// What ambient occlusion does to the sky's light. Suns, lamps and emission owe it nothing.
import package::lighting::brdf::Response;

override HAS_AO = false;

// How light the surroundings are taken to be, as a share of the surface's own colour.
const SURROUNDINGS = 0.6;

@group(0) @binding(140) var opennesses: texture_2d<f32>;

// The share of the sky that a pixel's surface sees, weighted by the cosine.
fn opennessAt(pixel: vec2u) -> f32 {
  if !HAS_AO {
    return 1.0;
  }
  return textureLoad(opennesses, pixel, 0).x;
}

// What hides the sky is lit as the surface is, and gives some back: the sum of that series of bounces.
fn diffuseOpenness(openness: f32, albedo: vec3f) -> vec3f {
  return openness / (1.0 - SURROUNDINGS * saturate(albedo) * (1.0 - openness));
}

// A narrow lobe escapes a crease when it is seen head on, and is caught in it at grazing.
// A wide one is hidden as diffuse light is.
fn mirroredOpenness(openness: f32, response: Response) -> vec3f {
  let narrow = pow(openness + 1e-6, mix(2.5, 0.4, response.toEye));
  return diffuseOpenness(min(mix(narrow, openness, response.width), 1.0), response.mirrored);
}
