// Each pixel's fog, with the grain that few samples of a volume leave, for `apply.wgsl` to filter.
import package::fog::fog::{distanceAt, distanceInVolumes, fogBefore};
import package::fog::shelter::skylitShareAt;
import package::generated::host::TILE;
import package::indirect::probes::HAS_INDIRECT;
import package::view::view::{isInView, pointOn, rayThrough};

@group(0) @binding(186) var fogsOut: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = rayThrough(pixel.xy);
  let within = distanceInVolumes(pixel.xy, distanceAt(pixel.xy));
  var skylit = vec3f(1.0);
  if HAS_INDIRECT && within >= 0.0 {
    skylit = skylitShareAt(pointOn(ray, within), -ray.direction, -ray.direction);
  }
  let fog = fogBefore(pixel.xy, distanceAt(pixel.xy), skylit);
  textureStore(fogsOut, pixel.xy, vec4f(fog.light, fog.through));
}
