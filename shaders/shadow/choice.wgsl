// How a shadowed light sees a point.
import package::shadow::maps::{Choice, ShadowedLight};
import package::shadow::sunlight::cascadeOf;

fn towardsLight(light: ShadowedLight, position: vec3f) -> vec3f {
  if light.range == 0.0 {
    return light.source;
  }
  let offset = light.source - position;
  return offset * inverseSqrt(max(dot(offset, offset), 1e-20));
}

fn isReached(light: ShadowedLight, position: vec3f, towards: vec3f) -> bool {
  return light.range == 0.0 || (distance(position, light.source) < light.range && -dot(towards, light.anchor) >= light.edge);
}

// In the order +X, -X, +Y, -Y, +Z, -Z.
fn faceOf(direction: vec3f) -> u32 {
  let size = abs(direction);
  let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
  return 2u * axis + u32(direction[axis] < 0.0);
}

fn choiceOf(light: ShadowedLight, position: vec3f, dither: f32) -> Choice {
  if light.range == 0.0 {
    return cascadeOf(light, position, dither);
  }
  return Choice(min(faceOf(position - light.source), light.mapCount - 1u), 1.0, false);
}
