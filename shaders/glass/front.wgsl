// The nearest surface of a pixel, be it glass or opaque. `surfaceAt` looks through glass.
import package::generated::host::NONE;
import package::glass::layer::HAS_GLASS;
import package::surface::record::surfaces;

// As `surfaces`, of the glass that is in front of those.
@group(0) @binding(232) var glassSurfaces: texture_2d<u32>;

// For `unpackSurface`.
fn frontWordsAt(pixel: vec2u) -> vec4u {
  if HAS_GLASS {
    let words = textureLoad(glassSurfaces, pixel, 0);
    if words.x != NONE {
      return words;
    }
  }
  return textureLoad(surfaces, pixel, 0);
}
