// What the passes after the raster know of a pixel's surface.
import package::generated::host::{LIVE_FACE, VEILED_FACE};
import package::meshes::normals::{packNormal, unpackNormal};

struct Surface {
  // Of the placement's record. NONE for the sky, and LOOSE for a face that lies on nothing.
  slot: u32,
  normal: vec3f,
  // Along the ray, in metres.
  distance: f32,
  // Among the world's materials, from 1; 0 is the default.
  material: u32,
  level: u32,
  // Whether it is the face that the section leaves.
  isCut: bool,
  // Above 0 for a screen or an opening, whose number is then in `material`, and its tier in `level`.
  // From LIVE_FACE on its picture changes, and towards VEILED_FACE the viewer's bloom leaves it alone.
  face: u32,
}

fn packSurface(surface: Surface) -> vec4u {
  let tags = surface.material | (surface.face << 16u) | (surface.level << 24u) | (u32(surface.isCut) << 31u);
  return vec4u(surface.slot, packNormal(surface.normal), bitcast<u32>(surface.distance), tags);
}

@group(0) @binding(40) var surfaces: texture_2d<u32>;

fn surfaceAt(pixel: vec2u) -> Surface {
  return unpackSurface(textureLoad(surfaces, pixel, 0));
}

fn unpackSurface(words: vec4u) -> Surface {
  return Surface(words.x, unpackNormal(words.y), bitcast<f32>(words.z), words.w & 0xffffu, (words.w >> 24u) & 127u, words.w >> 31u == 1u, (words.w >> 16u) & 255u);
}

fn veilOf(surface: Surface) -> f32 {
  return f32(max(surface.face, LIVE_FACE) - LIVE_FACE) / f32(VEILED_FACE - LIVE_FACE);
}
