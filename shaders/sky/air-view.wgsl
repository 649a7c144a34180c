// The clear sky above the horizon, in the sky's unit, by bearing and by the root of the rise.
import package::generated::host::TILE;
import package::maths::maths::PI;
import package::sky::air::{
  air, densitiesAt, distanceUpTo, DUST_ALBEDO, extinctionOf, heightAlong, riseAlong,
  transmittanceAt,
};
import package::sky::cube::betweenCentres;
import package::sky::heavens::heavens;
import package::sky::scattering::lobe;
import package::sky::sky::{inUnits, skySampler};

const STEPS = 32u;

// Moonlight is already blue, and takes only this share of `vivid`.
const MOON_VIVID = 0.3;

// In km. It does not follow the camera, so the table outlasts any move.
const EYE_HEIGHT = 0.2;

@group(0) @binding(167) var airBounces: texture_2d<f32>;
@group(0) @binding(172) var airViewOut: texture_storage_2d<rgba16float, write>;

fn bouncesAt(height: f32, rise: f32) -> vec3f {
  let place = vec2f(0.5 + 0.5 * sign(rise) * sqrt(abs(rise)), sqrt(height / air.top));
  return exp2(textureSampleLevel(airBounces, skySampler, betweenCentres(place, textureDimensions(airBounces)), 0.0).rgb);
}

// A display cannot show how bright a sky is beside the land, so `vivid` heightens what the gas
// scatters: by day, and at twilight in hue alone and not where it is red.
fn vividnessAlong(direction: vec3f, towards: vec3f, vivid: f32) -> vec3f {
  let twilight = mix(vec3f(1.0), vec3f(0.6, 0.92, 1.35), smoothstep(0.0, 0.25, direction.y));
  return mix(vec3f(1.0), mix(twilight, vec3f(0.95, 1.95, 3.0), smoothstep(0.0, 0.35, towards.y)), vivid);
}

// In nits for each lux in space.
fn scatteredAlong(direction: vec3f, towards: vec3f, vivid: f32) -> vec3f {
  let cosine = dot(direction, towards);
  let gasLobe = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
  let dustLobe = mix(lobe(cosine, 0.6), lobe(cosine, 0.88), 0.25);
  let reach = distanceUpTo(EYE_HEIGHT, direction.y, air.top);
  let vividness = vividnessAlong(direction, towards, vivid);
  var light = vec3f();
  var through = vec3f(1.0);
  for (var i = 0u; i < STEPS; i++) {
    let share = (f32(i) + 0.5) / f32(STEPS);
    let distance = reach * share * share;
    let height = heightAlong(EYE_HEIGHT, direction.y, distance);
    let rise = riseAlong(EYE_HEIGHT, direction, distance, towards);
    let densities = densitiesAt(height);
    let gas = air.rayleigh * densities.x * vividness;
    let dust = air.mie * densities.y * DUST_ALBEDO;
    let source = (gas * gasLobe + dust * dustLobe) * transmittanceAt(height, rise) + (gas + dust) * bouncesAt(height, rise);
    let extinction = extinctionOf(densities);
    let left = exp(-extinction * (2.0 * reach * share / f32(STEPS)));
    light += through * (1.0 - left) * source / extinction;
    through *= left;
  }
  return light;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let place = vec2f(texel.xy) / vec2f(textureDimensions(airViewOut) - 1u);
  let bearing = PI * (2.0 * place.x - 1.0);
  let rise = place.y * place.y;
  let level = sqrt(saturate(1.0 - rise * rise));
  let direction = vec3f(level * sin(bearing), rise, level * cos(bearing));
  var light = heavens.airglow * mix(2.5, 1.0, place.y);
  for (var orb = 0u; orb < 2u; orb++) {
    light += select(heavens.sunInSpace, heavens.moonInSpace, orb == 1u)
      * scatteredAlong(direction, select(heavens.sun, heavens.moon, orb == 1u), heavens.vivid * select(1.0, MOON_VIVID, orb == 1u));
  }
  textureStore(airViewOut, texel.xy, inUnits(light));
}
