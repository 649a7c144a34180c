// Reads the picture at a fixed grid of places, so that metering costs the same at any size.
import package::exposure::exposure::UNLIT;
import package::exposure::key::keyOf;
import package::generated::host::TILE;
import package::nits::nits::litAt;
import package::view::view::view;

// Beside the middle of the picture.
const CORNER_WEIGHT = 0.4;

// A key and its weight.
@group(0) @binding(120) var keysOut: texture_storage_2d<rg32float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let place = (vec2f(texel.xy) + 0.5) / vec2f(textureDimensions(keysOut));
  let key = keyOf(litAt(vec2u(place * view.size)));
  let aside = place - 0.5;
  let weight = mix(1.0, CORNER_WEIGHT, 2.0 * dot(aside, aside));
  textureStore(keysOut, texel.xy, vec4f(key, select(0.0, weight, key > UNLIT), 0.0, 0.0));
}
