// The last sample, for the passes at the shown size. It was jittered, and may be smaller.
import package::generated::host::NONE;
import package::glass::front::frontWordsAt;
import package::surface::record::{Surface, unpackSurface};
import package::view::rays::{clipPlaceOf, rayAt};
import package::view::view::{pointOn, rayThrough};

struct Sampling {
  // In its own texels.
  size: vec2f,
  jitter: vec2f,
  // Its texels for each shown pixel.
  scale: vec2f,
}

@group(0) @binding(210) var<uniform> sampling: Sampling;

// Where a shown pixel's centre lies among the texels, which were sampled at the whole numbers.
fn amongTexels(pixel: vec2u) -> vec2f {
  return (vec2f(pixel) + 0.5) * sampling.scale - sampling.jitter - 0.5;
}

fn texelAt(place: vec2f) -> vec2u {
  return vec2u(clamp(place, vec2f(), sampling.size - 1.0));
}

fn texelUnder(pixel: vec2u) -> vec2u {
  return texelAt(amongTexels(pixel) + 0.5);
}

// Takes the distance of the surface under a pixel along that pixel's own ray, to its tangent plane.
// Two rays a fraction of a pixel apart meet a grazing floor at very different distances.
fn alongPixel(sampledSurface: Surface, pixel: vec2u) -> Surface {
  var surface = sampledSurface;
  if surface.slot != NONE && (any(sampling.jitter != vec2f()) || any(sampling.scale != vec2f(1.0))) {
    let sampled = rayAt(clipPlaceOf(vec2f(texelUnder(pixel)) + 0.5 + sampling.jitter, sampling.size));
    let ray = rayThrough(pixel);
    let facing = dot(surface.normal, ray.direction);
    let aside = pointOn(sampled, surface.distance) - pointOn(ray, surface.distance);
    let meets = facing * dot(surface.normal, sampled.direction) > 1e-7;
    surface.distance += select(0.0, dot(aside, surface.normal) / facing, meets);
  }
  return surface;
}

// The nearest, be it glass or opaque.
fn shownSurfaceAt(pixel: vec2u) -> Surface {
  return alongPixel(unpackSurface(frontWordsAt(texelUnder(pixel))), pixel);
}
