// A window's first few samples are rougher than the picture that the last move left, so that fades into them.
import package::generated::host::TILE;
import package::nits::nits::{litAt, storeLit};
import package::temporal::blend::{blended, earlierAt};
import package::view::view::isInView;

struct Fade {
  // The window's.
  share: f32,
}

@group(0) @binding(214) var<uniform> fade: Fade;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    storeLit(pixel.xy, blended(earlierAt(pixel.xy), litAt(pixel.xy), fade.share));
  }
}
