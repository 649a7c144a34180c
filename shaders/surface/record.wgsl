// What the passes after the raster know of a pixel's surface.
import package::meshes::normals::{packNormal, unpackNormal};

struct Surface {
  // Of the placement's record. NONE for the sky.
  slot: u32,
  normal: vec3f,
  // Along the ray, in metres.
  distance: f32,
  // Among the world's materials, from 1; 0 is the default.
  material: u32,
  level: u32,
  // Whether it is the face that the section leaves.
  isCut: bool,
}

fn packSurface(surface: Surface) -> vec4u {
  let tags = surface.material | (surface.level << 24u) | (u32(surface.isCut) << 31u);
  return vec4u(surface.slot, packNormal(surface.normal), bitcast<u32>(surface.distance), tags);
}

@group(0) @binding(40) var surfaces: texture_2d<u32>;

fn surfaceAt(pixel: vec2u) -> Surface {
  return unpackSurface(textureLoad(surfaces, pixel, 0));
}

fn unpackSurface(words: vec4u) -> Surface {
  return Surface(words.x, unpackNormal(words.y), bitcast<f32>(words.z), words.w & 0xffffffu, (words.w >> 24u) & 127u, words.w >> 31u == 1u);
}
