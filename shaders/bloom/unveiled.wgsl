// The light that the viewer's lens scatters: all but that of mirrors, windows and portals.
import package::generated::host::TILE;
import package::nits::nits::{Lit, litAt, storeLit};
import package::surface::record::{surfaceAt, veilOf};
import package::surface::shown::texelUnder;
import package::view::view::isInView;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    let lit = litAt(pixel.xy);
    storeLit(pixel.xy, Lit(lit.light * (1.0 - veilOf(surfaceAt(texelUnder(pixel.xy)))), lit.incident));
  }
}
