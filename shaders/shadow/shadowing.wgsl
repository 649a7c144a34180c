// How much of each light its shadows let through.
import package::generated::host::SHADOWED_LIGHTS;
import package::shadow::choice::{choiceOf, towardsLight};
import package::shadow::maps::{clearAt, shadow, spotOf};

override HAS_SHADOWS = false;

@group(0) @binding(63) var shadowShares: texture_2d<f32>;

// For each of the two lights that have shadows, at a pixel's surface.
fn shadowingAt(pixel: vec2u, position: vec3f, normal: vec3f) -> vec2f {
  if !HAS_SHADOWS {
    return vec2f(1.0);
  }
  return textureLoad(shadowShares, pixel, 0).xy;
}

// The same for any point, with hard edges, from one tap for each light. In the air, the normal is zero.
fn shadowingOfPoint(position: vec3f, normal: vec3f) -> vec2f {
  var shadowing = vec2f(1.0);
  if !HAS_SHADOWS {
    return shadowing;
  }
  // Mesa's lavapipe crashes on this loop if it ends at `lightCount`.
  for (var i = 0u; i < SHADOWED_LIGHTS; i++) {
    let light = shadow.lights[i];
    let choice = choiceOf(light, position, 0.5);
    let map = shadow.maps[light.firstMap + choice.map];
    let toLight = dot(normal, towardsLight(light, position));
    let spot = spotOf(map, light, position, normal, toLight);
    let share = mix(1.0, clearAt(map, spot.place.xy, spot.place.z), choice.strength * f32(spot.isInside && shadow.lightCount > i));
    shadowing = select(shadowing, vec2f(share), vec2u(0u, 1u) == vec2u(i));
  }
  return shadowing;
}

// For a place in `lights`.
fn unshadowedShare(shadowing: vec2f, light: u32) -> f32 {
  if !HAS_SHADOWS {
    return 1.0;
  }
  return select(select(1.0, shadowing.y, light == shadow.lights[1].index), shadowing.x, light == shadow.lights[0].index);
}

fn hasShadowMap(light: u32) -> bool {
  return HAS_SHADOWS && shadow.lightCount > 0u && (light == shadow.lights[0].index || light == shadow.lights[1].index);
}
