// Each pixel's fog, with the grain that few samples of a volume leave, for `apply.wgsl` to filter.
import package::fog::fog::{distanceAt, fogBefore};
import package::generated::host::TILE;
import package::view::view::isInView;

@group(0) @binding(186) var fogsOut: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    let fog = fogBefore(pixel.xy, distanceAt(pixel.xy));
    textureStore(fogsOut, pixel.xy, vec4f(fog.light, fog.through));
  }
}
