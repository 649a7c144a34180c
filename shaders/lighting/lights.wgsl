// The world's light: suns in lux, and lamps in candela.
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
  lightCount: u32,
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

// The lights that may reach a point in the view.
struct Reaching {
  first: u32,
  count: u32,
}

fn lightsReaching(position: vec3f) -> Reaching {
  return Reaching(0u, lighting.lightCount);
}

// A place in `lights`.
fn lightIndexOf(reaching: Reaching, i: u32) -> u32 {
  return reaching.first + i;
}
