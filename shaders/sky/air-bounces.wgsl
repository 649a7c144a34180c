// Light that the air has scattered more than once, for each lux in space, by the sun's elevation and
// by height. It is stored as a logarithm, since twilight takes it through ten powers of ten.
import package::generated::host::TILE;
import package::maths::maths::PI;
import package::sky::air::{
  air, densitiesAt, distanceUpTo, DUST_ALBEDO, excessAt, extinctionOf, heightAlong, horizonRiseAt, riseAlong,
  transmittanceAt,
};
import package::sky::scattering::spiralAt;

const DIRECTIONS = 64u;
const STEPS = 16u;
const PLANET_ALBEDO = 0.3;

@group(0) @binding(171) var airBouncesOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let place = vec2f(texel.xy) / vec2f(textureDimensions(airBouncesOut) - 1u);
  let start = max(0.99 * air.top * place.y * place.y, 0.05);
  let sunRise = (2.0 * place.x - 1.0) * abs(2.0 * place.x - 1.0);
  let sun = vec3f(sqrt(saturate(1.0 - sunRise * sunRise)), sunRise, 0.0);

  // The mean light that has been scattered once, and the share of any light here that comes back.
  var once = vec3f();
  var returned = vec3f();
  for (var i = 0u; i < DIRECTIONS; i++) {
    // Most rays lie near the horizon, from where all twilight comes.
    let even = 1.0 - 2.0 * (f32(i) + 0.5) / f32(DIRECTIONS);
    let direction = spiralAt(i, even * abs(even)).xzy;
    let meetsGround = direction.y < horizonRiseAt(start);
    let ahead = (air.groundRadius + start) * direction.y;
    let toGround = -ahead - sqrt(max(ahead * ahead - excessAt(start), 0.0));
    let reach = select(distanceUpTo(start, direction.y, air.top), toGround, meetsGround);
    var through = vec3f(2.0 * abs(even) / f32(DIRECTIONS));
    for (var step = 0u; step < STEPS; step++) {
      let share = (f32(step) + 0.5) / f32(STEPS);
      let distance = reach * share * share;
      let height = heightAlong(start, direction.y, distance);
      let densities = densitiesAt(height);
      let extinction = extinctionOf(densities);
      let left = exp(-extinction * (2.0 * reach * share / f32(STEPS)));
      let scattered = through * (1.0 - left) * extinctionOf(densities * vec3f(1.0, DUST_ALBEDO, 0.0)) / extinction;
      once += scattered * transmittanceAt(height, riseAlong(start, direction, distance, sun)) / (4.0 * PI);
      returned += scattered;
      through *= left;
    }
    if meetsGround {
      let rise = riseAlong(start, direction, reach, sun);
      once += through * transmittanceAt(0.0, rise) * (saturate(rise) * PLANET_ALBEDO / PI);
      returned += through * PLANET_ALBEDO;
    }
  }
  textureStore(airBouncesOut, texel.xy, vec4f(log2(max(once / (1.0 - returned), vec3f(1e-14))), 1.0));
}
