// Red and green rise from grey with movement to the right and down, half way at this many pixels a
// frame. Any movement at all raises blue.
import package::generated::host::TILE;
import package::surface::record::surfaceAt;
import package::temporal::motion::pastOf;
import package::view::view::{isInView, view};

const HALF_WAY = 8.0;
const GREY = 128.0 / 255.0;

@group(0) @binding(220) var diagnosisOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    let movement = -pastOf(pixel.xy, surfaceAt(pixel.xy)).shift * view.size;
    let blue = select(GREY, 0.75, any(movement != vec2f()));
    textureStore(diagnosisOut, pixel.xy, vec4f(GREY + 0.5 * movement / (abs(movement) + HALF_WAY), blue, 1.0));
  }
}
