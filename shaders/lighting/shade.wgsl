// The nits that reach the eye through each pixel.
import package::generated::host::{NONE, TILE};
import package::lighting::lights::skyNits;
import package::lighting::material::{Material, shade};
import package::lighting::recolor::recolored;
import package::surface::record::{Surface, surfaceAt};
import package::view::view::{isInView, pointOn, rayThrough, view};

@group(0) @binding(53) var<storage, read> materials: array<Material>;
@group(0) @binding(54) var nitsOut: texture_storage_2d<rgba32float, write>;

fn materialAt(surface: Surface, pixel: vec2u) -> Material {
  var material = materials[surface.material];
  material.color = recolored(surface.slot, material.color);
  if !surface.isCut {
    return material;
  }
  // Hatched, as in a drawing.
  let stripe = select(1.0, 0.45, (pixel.x + pixel.y) % 10u < 2u);
  return Material(vec3f(0.75, 0.3, 0.12) * stripe, 1.0, vec3f(), 0.0, 0.0);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = rayThrough(pixel.xy);
  let surface = surfaceAt(pixel.xy);
  var nits: vec3f;
  if surface.slot == NONE {
    nits = skyNits(select(ray.direction, vec3f(0.0, -1.0, 0.0), view.parallel > 0.0), 0.0);
  } else {
    nits = shade(materialAt(surface, pixel.xy), pointOn(ray, surface.distance), surface.normal, -ray.direction);
  }
  textureStore(nitsOut, pixel.xy, vec4f(nits, 1.0));
}
