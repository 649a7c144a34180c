// A layer of clouds around the planet, marched through from the ground. Lengths are in km.
import package::maths::maths::PI;
import package::sky::air::{distanceUpTo, riseAlong, transmittanceAt};
import package::sky::billows::{billowAt, firstOctaveOf, nextOctaveOf};
import package::sky::heavens::{heavens, IS_PHYSICAL};
import package::sky::scattering::lobe;

struct Clouds {
  color: vec3f,
  altitude: f32,
  // In tiles of `billows`.
  origin: vec3f,
  tilesPerKm: f32,
  thickness: f32,
  // The optical depth from underside to top.
  depth: f32,
  // In the noise's standard deviations: above this lies cloud.
  threshold: f32,
  // The share of the sun's beam that is left on the ground.
  shade: f32,
  // Per km: how fast distance melts them into the sky.
  fading: f32,
  steps: f32,
  // Of the noise. Those that are finer than a step would only be grain.
  octaves: u32,
}

@group(0) @binding(175) var<uniform> clouds: Clouds;

const WEIGHTS = array(0.5, 0.7, 0.42, 0.26, 0.15, 0.08);
const BODY_OCTAVES = 3u;
const COARSE_OCTAVES = 4u;

// What is left of a ray below this is dropped, or the sun's disc would burn through any cloud.
const OPAQUE = 0.01;

// `level` is 0 at the underside and 1 at the top. Bases are flat, and the strongest clouds reach highest.
fn cloudDensityAt(ground: vec2f, level: f32, octaves: u32) -> f32 {
  let base = saturate(1.0 - 8.0 * level);
  // Seen edge on, far clouds would close every gap, so they are thinned unless the layer is closed.
  let thinning = min(0.015 * length(ground), 0.7) * clouds.shade;
  var excess = -clouds.threshold - thinning - 1.7 * level * level - 0.8 * base * base;
  var place = firstOctaveOf(clouds.origin + clouds.tilesPerKm * vec3f(ground.x, level * clouds.thickness, ground.y));
  var body = 1.0;
  for (var i = 0u; i < octaves; i++) {
    excess += WEIGHTS[i] * billowAt(place);
    // Fine lumps only fray a cloud. Far from any, they would be crumbs.
    if i == BODY_OCTAVES - 1u {
      body = smoothstep(-0.4, 0.15, excess);
    }
    if (excess < -3.0 * WEIGHTS[i] && i > 0u) || body == 0.0 {
      return 0.0;
    }
    place = nextOctaveOf(place);
  }
  return body * saturate(3.0 * excess) * (0.6 + 0.2 * excess) * saturate(12.0 * min(level, 1.0 - level));
}

// The optical depth from a point towards a light.
fn cloudDepthTowards(ground: vec2f, level: f32, towards: vec3f) -> f32 {
  var depth = 0.0;
  var stride = 0.09;
  var reached = 0.0;
  for (var i = 0u; i < 3u; i++) {
    let along = reached + 0.5 * stride;
    depth += stride * cloudDensityAt(ground + towards.xz * along * clouds.thickness, level + towards.y * along, COARSE_OCTAVES);
    reached += stride;
    stride *= 2.8;
  }
  // Past the taps, other clouds still stand in the way of a low sun.
  let beyond = max((1.0 - level) / max(towards.y, 0.08) - reached, 0.0);
  return clouds.depth * (depth + mix(1.0, 0.02, clouds.shade) * beyond);
}

// The share of diffuse light that gets through an optical depth.
fn diffusedThrough(depth: f32) -> f32 {
  return 1.0 / (1.0 + 0.11 * depth);
}

// Roughly, the nits of the underside of a closed layer.
fn overcastNits(skylight: vec3f) -> vec3f {
  let lux = heavens.sunOnGround * saturate(heavens.sun.y) + heavens.moonOnGround * saturate(heavens.moon.y);
  return clouds.color * (lux / PI + skylight) * diffusedThrough(clouds.depth);
}

// The nits of the clouds along a ray, and the share of the sky that shows through them.
// `phase` places the samples within their steps.
fn cloudsAlong(direction: vec3f, skylight: vec3f, phase: f32) -> vec4f {
  let near = distanceUpTo(0.0, direction.y, clouds.altitude);
  let across = distanceUpTo(0.0, direction.y, clouds.altitude + clouds.thickness) - near;

  // The moon takes over once the sun has left even the highest clouds.
  let isMoonlit = IS_PHYSICAL && heavens.sun.y < -0.1;
  let towards = select(heavens.sun, heavens.moon, isMoonlit);
  var lux = select(heavens.sunInSpace, heavens.moonInSpace, isMoonlit);
  if IS_PHYSICAL {
    // The afterglow stands in for the sun for a while after it has set.
    let rise = riseAlong(0.0, direction, near, towards);
    lux *= transmittanceAt(clouds.altitude + 0.6 * clouds.thickness, max(rise, 0.6 * rise));
  }
  // A low light spreads over a wide layer, so little of it is left to diffuse.
  let steepness = mix(0.3, 1.0, smoothstep(0.0, 0.35, towards.y));
  let cosine = dot(direction, towards);
  let lining = 0.35 * lobe(cosine, 0.8);
  let broad = 0.12 + 0.45 * lobe(cosine, 0.4);
  let fromLand = heavens.landAlbedo * heavens.landLux / PI;

  let steps = ceil(clouds.steps * mix(1.0, 0.5, direction.y));
  var light = vec3f();
  var through = 1.0;
  for (var i = phase; i < steps && through > OPAQUE; i += 1.0) {
    let level = i / steps;
    let ground = direction.xz * (near + across * level);
    let density = cloudDensityAt(ground, level, clouds.octaves);
    if density <= 0.0 {
      continue;
    }
    let depth = cloudDepthTowards(ground, level, towards);
    let sunlit = lining * exp(-depth) + sqrt(steepness) * broad * exp(-0.3 * depth) + 0.2 * steepness * diffusedThrough(2.0 * depth);
    let open = mix(diffusedThrough(clouds.depth * (1.0 - level) * density), 0.8, 0.55 * clouds.shade);
    let left = exp(-density * clouds.depth * across / (clouds.thickness * steps));
    light += through * (1.0 - left) * (lux * sunlit + skylight * open + 0.4 * (1.0 - level) * fromLand);
    through *= left;
  }
  return vec4f(clouds.color * light, max(through - OPAQUE, 0.0) / (1.0 - OPAQUE));
}

// How much of the clouds along a ray is not lost in the distance.
fn cloudClarityAlong(direction: vec3f) -> f32 {
  return exp(-clouds.fading * distanceUpTo(0.0, direction.y, clouds.altitude)) * smoothstep(0.02, 0.08, direction.y);
}
