// What the passes of screens and openings share. Each writes only the pixels that `find.wgsl` gave to its faces.
import package::faces::face::Face;
import package::generated::host::{LIVE_FACE, NONE};
import package::nits::nits::{Lit, storeLit};
import package::surface::record::unpackSurface;
import package::view::rays::{clipPlaceOf, rayAt};
import package::view::view::{isInView, Ray, view};

// Whether the sample is smaller than the picture, whose resolve then counts on the jitter.
override IS_REDUCED = false;

// Its `material` is a place in `faces`.
@group(0) @binding(304) var found: texture_2d<u32>;
@group(0) @binding(42) var surfacesOut: texture_storage_2d<rgba32uint, write>;

// A place in `faces`, or NONE.
fn faceAt(pixel: vec2u) -> u32 {
  let surface = unpackSurface(textureLoad(found, pixel, 0));
  return select(NONE, surface.material, isInView(pixel) && surface.face != 0u);
}

// A live picture is smooth already, and would only shimmer with the jitter.
fn rayBeside(face: Face, pixel: vec2u, offset: vec2f) -> Ray {
  let jitter = select(view.jitter, vec2f(), face.mark >= LIVE_FACE && !IS_REDUCED);
  return rayAt(clipPlaceOf(vec2f(pixel) + 0.5 + offset + jitter, view.size));
}

fn storeFace(face: Face, pixel: vec2u, lit: Lit) {
  var words = textureLoad(found, pixel, 0);
  words.w = (words.w & 0xffff0000u) | face.number;
  textureStore(surfacesOut, pixel, words);
  storeLit(pixel, lit);
}
