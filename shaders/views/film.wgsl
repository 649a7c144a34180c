// Hands on a filmed view's finished picture, in linear colours from 0 to 1.
import package::display::srgb::fromSrgb;
import package::generated::host::TILE;
import package::view::view::isInView;

@group(0) @binding(73) var developed: texture_2d<f32>;
@group(0) @binding(320) var filmOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    textureStore(filmOut, pixel.xy, vec4f(fromSrgb(saturate(textureLoad(developed, pixel.xy, 0).rgb)), 1.0));
  }
}
