// The nits that reach the eye through each pixel.
import package::generated::host::{NONE, TILE};
import package::lighting::lights::skyNits;
import package::lighting::material::{Material, shade};
import package::surface::record::surfaceAt;
import package::view::view::{isInView, rayThrough};

@group(0) @binding(53) var<storage, read> materials: array<Material>;
@group(0) @binding(54) var nitsOut: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = normalize(rayThrough(pixel.xy));
  let surface = surfaceAt(pixel.xy);
  var nits: vec3f;
  if surface.slot == NONE {
    nits = skyNits(ray, 0.0);
  } else {
    nits = shade(materials[surface.material], ray * surface.distance, surface.normal, -ray);
  }
  textureStore(nitsOut, pixel.xy, vec4f(nits, 1.0));
}
