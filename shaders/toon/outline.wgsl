// How much ink each pixel has. A line lies on the nearer side of a step in depth, so the sky gets
// none, and astride a fold.
import package::generated::host::{NONE, TILE};
import package::surface::depth::{depthOf, footprintAt, pointAtDepth};
import package::surface::record::surfaceAt;
import package::toon::style::toon;
import package::view::view::{isInView, view};

// Taps lie on up to this many rings, in eight directions.
const MOST_RINGS = 4.0;
// In pixels, beyond what a curved surface could rise between two taps: the least step that has a line.
const LEAST_STEP = 2.0;

@group(0) @binding(152) var inksOut: texture_storage_2d<r32float, write>;

struct Tap {
  isSky: bool,
  position: vec3f,
  depth: f32,
  normal: vec3f,
}

fn tapAt(place: vec2f) -> Tap {
  let pixel = clamp(place, vec2f(), view.size - 1.0);
  let surface = surfaceAt(vec2u(pixel));
  let depth = depthOf(pixel, surface.distance);
  return Tap(surface.slot == NONE, pointAtDepth(pixel, depth), depth, surface.normal);
}

// From 0 to 1. It measures off the two tangent planes, so a floor at a grazing angle has no step.
fn stepBetween(own: Tap, other: Tap, pixels: f32) -> f32 {
  let apart = other.position - own.position;
  let off = max(abs(dot(apart, own.normal)), abs(dot(apart, other.normal))) / max(footprintAt(own.depth), 1e-12);
  return select(saturate(off / (LEAST_STEP + pixels) - 1.0), 1.0, other.isSky);
}

fn silhouetteTowards(own: Tap, place: vec2f, offset: vec2f) -> f32 {
  let other = tapAt(place + offset);
  let pixels = length(offset);
  return select(0.0, stepBetween(own, other, pixels), other.isSky || other.depth > own.depth) * saturate(toon.width + 1.0 - pixels);
}

fn foldAcross(own: Tap, place: vec2f, offset: vec2f) -> f32 {
  let before = tapAt(place - offset);
  let after = tapAt(place + offset);
  let pixels = length(offset);
  if before.isSky || after.isSky {
    return 0.0;
  }
  let joined = 1.0 - max(stepBetween(own, before, pixels), stepBetween(own, after, pixels));
  let turned = saturate(8.0 * (toon.crease - dot(before.normal, after.normal)));
  return joined * turned * saturate(0.5 * toon.width + 1.0 - pixels);
}

fn inkAt(place: vec2f) -> f32 {
  let own = tapAt(place);
  if own.isSky {
    return 0.0;
  }
  let reach = ceil(toon.width);
  let rings = min(reach, MOST_RINGS);
  var ink = 0.0;
  var heading = vec2f(1.0, 0.0);
  for (var i = 0u; i < 4u; i++) {
    for (var ring = 1.0; ring <= rings; ring += 1.0) {
      let offset = round(heading * reach * ring / rings);
      ink = max(ink, max(silhouetteTowards(own, place, offset), silhouetteTowards(own, place, -offset)));
    }
    ink = max(ink, foldAcross(own, place, round(heading * max(round(0.5 * toon.width), 1.0))));
    heading = sqrt(0.5) * vec2f(heading.x - heading.y, heading.x + heading.y);
  }
  return ink * saturate(2.0 - 2.0 * length(own.position) * toon.fading);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    textureStore(inksOut, pixel.xy, vec4f(inkAt(vec2f(pixel.xy))));
  }
}
