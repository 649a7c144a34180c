// The sky in nits, as the eye sees it and as it lights a surface. A plain sky is a formula of four
// colours. Any other has a map, and `seen.wgsl` then draws it in full.
import package::sky::cube::{betweenCentres, OnCube, onCube};

override HAS_SKY_MAP = false;

// The blur for one ray among many. From here on, the ground is as bright as it lights things.
const SKY_OF_A_RAY = 0.1;

struct Sky {
  zenith: vec3f,
  // The nits for which the sky's tables hold 1, so that half floats serve both noon and night.
  unit: f32,
  horizon: vec3f,
  // Below the horizon: what surfaces are lit by, and what the eye sees, which is kept darker.
  ground: vec3f,
  backdrop: vec3f,
}

@group(0) @binding(160) var<uniform> sky: Sky;
@group(0) @binding(161) var skyMap: texture_2d_array<f32>;
@group(0) @binding(162) var skySampler: sampler;
@group(0) @binding(173) var skyMapOut: texture_storage_2d_array<rgba16float, write>;

fn inUnits(light: vec3f) -> vec4f {
  return vec4f(clamp(light / sky.unit, vec3f(), vec3f(65000.0)), 1.0);
}

// In the sky's unit.
fn skyMapAt(on: OnCube, level: u32) -> vec3f {
  return textureSampleLevel(skyMap, skySampler, betweenCentres(on.place, textureDimensions(skyMap, level)), on.face, f32(level)).rgb;
}

// The sky's nits in a direction, averaged over a cone that `blur` widens from a ray to a hemisphere.
fn skyNits(direction: vec3f, blur: f32) -> vec3f {
  if HAS_SKY_MAP {
    let on = onCube(direction);
    let level = saturate(blur) * f32(textureNumLevels(skyMap) - 1u);
    var light = skyMapAt(on, u32(level));
    if blur < 1.0 {
      light = mix(light, skyMapAt(on, u32(ceil(level))), fract(level));
    }
    return sky.unit * light;
  }
  let height = direction.y;
  let above = mix(sky.horizon, sky.zenith, mix(sqrt(saturate(height)), 0.75, blur));
  let haze = (1.0 - blur) * 0.4 * exp(min(height, 0.0) * 9.0);
  let below = mix(mix(sky.backdrop, sky.ground, saturate(10.0 * blur)), sky.horizon, haze);
  return mix(below, above, saturate(0.5 + 0.5 * height / mix(0.012, 1.0, blur)));
}

fn skySeen(direction: vec3f) -> vec3f {
  return skyNits(direction, 0.0);
}

// Without the discs of the suns, whose highlights come from the lights.
fn skyReflected(direction: vec3f, roughness: f32) -> vec3f {
  return skyNits(direction, roughness);
}

// What a white matt surface shows under it: the lux over π.
fn skyDiffused(normal: vec3f) -> vec3f {
  return skyNits(normal, 1.0);
}
