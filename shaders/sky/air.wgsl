// The air of a physical sky, after Hillaire's "A Scalable and Production Ready Sky and Atmosphere
// Rendering Technique". Lengths are in km, and a `rise` is the sine of an elevation.
import package::sky::cube::betweenCentres;
import package::sky::sky::skySampler;

struct Air {
  // Per km, where each is densest.
  rayleigh: vec3f,
  rayleighHeight: f32,
  mie: vec3f,
  mieHeight: f32,
  ozone: vec3f,
  ozonePeak: f32,
  ozoneReach: f32,
  groundRadius: f32,
  top: f32,
}

@group(0) @binding(163) var<uniform> air: Air;
@group(0) @binding(164) var airColumns: texture_2d<f32>;

// The share of what dust takes from a ray that it scatters.
const DUST_ALBEDO = 0.92;

// Half the sun's width, over which the planet's shadow falls.
const PENUMBRA = 0.005;

// Of gas, dust and ozone, from 0 to 1.
fn densitiesAt(height: f32) -> vec3f {
  let thinning = exp(-height / vec2f(air.rayleighHeight, air.mieHeight));
  return vec3f(thinning, saturate(1.0 - abs(height - air.ozonePeak) / air.ozoneReach));
}

fn extinctionOf(densities: vec3f) -> vec3f {
  return mat3x3f(air.rayleigh, air.mie, air.ozone) * densities;
}

// The squared radius less the ground's. Radii themselves would leave float32 steps of half a metre.
fn excessAt(height: f32) -> f32 {
  return height * (2.0 * air.groundRadius + height);
}

fn heightAlong(height: f32, rise: f32, distance: f32) -> f32 {
  let excess = max(excessAt(height) + distance * (distance + 2.0 * (air.groundRadius + height) * rise), 0.0);
  return excess / (sqrt(air.groundRadius * air.groundRadius + excess) + air.groundRadius);
}

// To where a ray leaves the sphere at a greater height.
fn distanceUpTo(height: f32, rise: f32, above: f32) -> f32 {
  let ahead = (air.groundRadius + height) * rise;
  let gap = max(excessAt(above) - excessAt(height), 0.0);
  let root = sqrt(ahead * ahead + gap);
  return select(root - ahead, gap / (root + ahead), ahead > 0.0);
}

fn horizonRiseAt(height: f32) -> f32 {
  return -sqrt(excessAt(height)) / (air.groundRadius + height);
}

// The share of light from space that reaches a height.
fn transmittanceAt(height: f32, rise: f32) -> vec3f {
  let horizon = horizonRiseAt(height);
  let place = sqrt(saturate(vec2f((rise - horizon) / (1.0 - horizon), height / air.top)));
  let columns = textureSampleLevel(airColumns, skySampler, betweenCentres(place, textureDimensions(airColumns)), 0.0);
  return exp(-extinctionOf(columns.xyz)) * smoothstep(-PENUMBRA, PENUMBRA, rise - horizon);
}

// Of a light, seen from a point along a ray that starts on the Y axis.
fn riseAlong(start: f32, direction: vec3f, distance: f32, towards: vec3f) -> f32 {
  return dot(normalize(direction * distance + vec3f(0.0, air.groundRadius + start, 0.0)), towards);
}
