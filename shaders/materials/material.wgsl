// What a pixel's surface is made of.
import package::lighting::recolor::recolored;
import package::materials::packing::unpackLook;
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
@group(0) @binding(190) var looks: texture_2d<u32>;

override HAS_MATERIALS = false;

fn finishAt(surface: Surface, pixel: vec2u) -> Finish {
  var material = materials[surface.material];
  if surface.isCut {
    // Hatched, as in a drawing.
    let stripe = select(1.0, 0.45, (pixel.x + pixel.y) % 10u < 2u);
    return Finish(Material(vec3f(0.75, 0.3, 0.12) * stripe, 1.0, vec3f(), 0.0, 0.0), surface.normal);
  }
  if HAS_MATERIALS {
    let words = textureLoad(looks, pixel, 0);
    if words.x != 0u {
      let look = unpackLook(words);
      material.color = look.color;
      material.roughness = look.roughness;
      material.emission = look.emission;
      material.metallic = look.metallic;
      material.specular = look.specular;
      return Finish(material, look.normal);
    }
  }
  material.color = recolored(surface.slot, material.color);
  return Finish(material, surface.normal);
}
