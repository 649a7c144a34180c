// Averages a still picture's jittered samples.
import package::generated::host::TILE;
import package::nits::nits::{Lit, litAt, storeLit};
import package::view::view::{isInView, view};

@group(0) @binding(210) var earlier: texture_2d<f32>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  var lit = litAt(pixel.xy);
  if view.sample > 0u {
    lit.light = mix(textureLoad(earlier, pixel.xy, 0).rgb, lit.light, 1.0 / f32(view.sample + 1u));
  }
  storeLit(pixel.xy, lit);
}
