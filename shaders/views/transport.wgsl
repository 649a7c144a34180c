// Hands on the light of a view through an opening, before any exposure.
import package::generated::host::TILE;
import package::nits::nits::{litAt, storeLit};
import package::view::view::isInView;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    storeLit(pixel.xy, litAt(pixel.xy));
  }
}
