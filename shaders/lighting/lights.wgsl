// The world's light: suns in lux, lamps in candela and the sky in nits.
import package::view::view::view;

struct Light {
  position: vec3f,
  // Zero for a sun.
  range: f32,
  // In which the light travels.
  direction: vec3f,
  // The cosine at a spot's edge. Below -1 for a lamp that shines all round.
  edge: f32,
  strength: vec3f,
}

struct Lighting {
  zenith: vec3f,
  lightCount: u32,
  horizon: vec3f,
  // Below the horizon: what surfaces are lit by, and what the eye sees, which is kept darker.
  ground: vec3f,
  backdrop: vec3f,
}

@group(0) @binding(50) var<uniform> lighting: Lighting;
@group(0) @binding(51) var<storage, read> lights: array<Light>;

struct Arrival {
  towards: vec3f,
  // On a surface that faces the light.
  lux: vec3f,
}

fn arrivalOf(light: Light, position: vec3f) -> Arrival {
  if light.range == 0.0 {
    return Arrival(-light.direction, light.strength);
  }
  let offset = (light.position - view.eye) - view.eyeRest - position;
  let squared = max(dot(offset, offset), 1e-8);
  let towards = offset * inverseSqrt(squared);
  let reached = squared / (light.range * light.range);
  let fade = saturate(1.0 - reached * reached);
  let cone = saturate((dot(-towards, light.direction) - light.edge) / (0.2 * (1.0 - light.edge)));
  return Arrival(towards, light.strength * (fade * fade * cone / squared));
}

// The sky's nits in a direction, averaged over a cone that `blur` widens from a ray to a hemisphere.
fn skyNits(direction: vec3f, blur: f32) -> vec3f {
  let height = direction.y;
  let above = mix(lighting.horizon, lighting.zenith, mix(sqrt(saturate(height)), 0.75, blur));
  let haze = (1.0 - blur) * 0.4 * exp(min(height, 0.0) * 9.0);
  let below = mix(mix(lighting.backdrop, lighting.ground, saturate(10.0 * blur)), lighting.horizon, haze);
  return mix(below, above, saturate(0.5 + 0.5 * height / mix(0.012, 1.0, blur)));
}
