// Notes the surfaces of a picture that has no past.
import package::generated::host::TILE;
import package::surface::record::surfaceAt;
import package::temporal::receiver::{receiverOf, storeReceiver};
import package::view::view::isInView;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  if isInView(texel.xy) {
    storeReceiver(texel.xy, receiverOf(texel.xy, surfaceAt(texel.xy)));
  }
}
