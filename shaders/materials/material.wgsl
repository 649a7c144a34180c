// What a pixel's surface is made of.
import package::lighting::recolor::recolored;
import package::surface::record::Surface;

struct Material {
  color: vec3f,
  roughness: f32,
  emission: vec3f,
  metallic: f32,
  specular: f32,
}

struct Finish {
  material: Material,
  // With the material's bumps.
  normal: vec3f,
}

@group(0) @binding(53) var<storage, read> materials: array<Material>;

fn finishAt(surface: Surface, pixel: vec2u) -> Finish {
  var material = materials[surface.material];
  material.color = recolored(surface.slot, material.color);
  if !surface.isCut {
    return Finish(material, surface.normal);
  }
  // Hatched, as in a drawing.
  let stripe = select(1.0, 0.45, (pixel.x + pixel.y) % 10u < 2u);
  return Finish(Material(vec3f(0.75, 0.3, 0.12) * stripe, 1.0, vec3f(), 0.0, 0.0), surface.normal);
}
