// The sky in nits, as the eye sees it and as it lights a surface.

struct Sky {
  zenith: vec3f,
  horizon: vec3f,
  // Below the horizon: what surfaces are lit by, and what the eye sees, which is kept darker.
  ground: vec3f,
  backdrop: vec3f,
}

@group(0) @binding(160) var<uniform> sky: Sky;

// The sky's nits in a direction, averaged over a cone that `blur` widens from a ray to a hemisphere.
fn skyNits(direction: vec3f, blur: f32) -> vec3f {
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
