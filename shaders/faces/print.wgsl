// The decals' letters, as part of a pixel's material.
import package::materials::material::Material;

override HAS_DECALS = false;

const INK_ROUGHNESS = 0.6;

// A colour and its cover.
@group(0) @binding(309) var print: texture_2d<f32>;

fn printed(given: Material, pixel: vec2u) -> Material {
  var material = given;
  if HAS_DECALS {
    let ink = textureLoad(print, pixel, 0);
    material.color = mix(material.color, ink.rgb, ink.a);
    material.roughness = mix(material.roughness, INK_ROUGHNESS, ink.a);
    material.metallic *= 1.0 - ink.a;
    material.emission *= 1.0 - ink.a;
  }
  return material;
}
