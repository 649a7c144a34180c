// The `ao` debug view: the share of the sky that each pixel's surface sees, as a grey.
import package::ao::occlusion::opennessAt;
import package::generated::host::TILE;
import package::view::view::isInView;

@group(0) @binding(149) var diagnosisOut: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    textureStore(diagnosisOut, pixel.xy, vec4f(vec3f(opennessAt(pixel.xy)), 1.0));
  }
}
