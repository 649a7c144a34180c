// Depths for the search, whose far taps read coarse levels and so stay in the cache. A coarse texel is
// one of its pixels and never their mean, which would be a point on no surface, and darken flat ones.
import package::ao::search::NO_DEPTH;
import package::generated::host::{NONE, TILE};
import package::surface::depth::depthOf;
import package::surface::record::surfaceAt;
import package::view::view::isInView;

@group(0) @binding(142) var everyPixel: texture_storage_2d<r32float, write>;
@group(0) @binding(143) var everySecond: texture_storage_2d<r32float, write>;
@group(0) @binding(144) var everyFourth: texture_storage_2d<r32float, write>;
@group(0) @binding(145) var everyEighth: texture_storage_2d<r32float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let surface = surfaceAt(pixel.xy);
  let depth = vec4f(select(depthOf(vec2f(pixel.xy), surface.distance), NO_DEPTH, surface.slot == NONE));
  let both = pixel.x | pixel.y;
  textureStore(everyPixel, pixel.xy, depth);
  if both % 2u == 0u {
    textureStore(everySecond, pixel.xy / 2u, depth);
  }
  if both % 4u == 0u {
    textureStore(everyFourth, pixel.xy / 4u, depth);
  }
  if both % 8u == 0u {
    textureStore(everyEighth, pixel.xy / 8u, depth);
  }
}
