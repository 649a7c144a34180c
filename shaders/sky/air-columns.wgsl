// The km of gas, dust and ozone between each height and space, by elevation. No setting changes it.
import package::generated::host::TILE;
import package::sky::air::{air, densitiesAt, distanceUpTo, heightAlong, horizonRiseAt};

const STEPS = 48u;

@group(0) @binding(170) var airColumnsOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let place = vec2f(texel.xy) / vec2f(textureDimensions(airColumnsOut) - 1u);
  let height = air.top * place.y * place.y;
  let rise = mix(horizonRiseAt(height), 1.0, place.x * place.x);
  let reach = distanceUpTo(height, rise, air.top);
  var columns = vec3f();
  for (var i = 0u; i < STEPS; i++) {
    let share = (f32(i) + 0.5) / f32(STEPS);
    columns += densitiesAt(heightAlong(height, rise, reach * share * share)) * (2.0 * reach * share / f32(STEPS));
  }
  textureStore(airColumnsOut, texel.xy, vec4f(columns, 1.0));
}
