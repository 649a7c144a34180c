// The `shadow` debug view: white where the light arrives. Of two lights, the first is amber and the second blue.
import package::generated::host::{NONE, TILE};
import package::shadow::maps::shadow;
import package::shadow::shadowing::shadowShares;
import package::surface::record::surfaceAt;
import package::view::view::isInView;

@group(0) @binding(67) var diagnosisOut: texture_storage_2d<rgba8unorm, write>;

const AMBER = vec3f(1.0, 0.6, 0.0);
const SKY = vec3f(0.1, 0.12, 0.18);

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let shares = textureLoad(shadowShares, pixel.xy, 0).xy;
  let color = select(shares.xxx, mix(shares.yyy, shares.xxx, AMBER), shadow.lightCount > 1u);
  textureStore(diagnosisOut, pixel.xy, vec4f(select(color, SKY, surfaceAt(pixel.xy).slot == NONE), 1.0));
}
