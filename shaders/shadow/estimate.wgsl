// Each pixel's share of the shadowed lights, from a few taps.
import package::generated::host::{NONE, TILE};
import package::shadow::choice::{choiceOf, isReached, towardsLight};
import package::shadow::estimates::{DOUBTED, EXACT, phasesAt, UNQUERIED};
import package::shadow::maps::{shadow, ShadowedLight, spotOf};
import package::shadow::penumbra::{receiverOf, sightingOf};
import package::surface::record::{Surface, surfaceAt};
import package::view::rays::pixelSideAt;
import package::view::view::{isInView, pointOn, rayThrough};

@group(0) @binding(64) var shadowEstimatesOut: texture_storage_2d<rgba8unorm, write>;

// The share and its mark.
fn estimateFor(light: ShadowedLight, surface: Surface, position: vec3f, phases: vec2f) -> vec2f {
  let towards = towardsLight(light, position);
  let toLight = dot(surface.normal, towards);
  if toLight <= 0.0 || !isReached(light, position, towards) {
    return vec2f(0.0, UNQUERIED);
  }
  let choice = choiceOf(light, position, phases.y);
  let map = shadow.maps[light.firstMap + choice.map];
  let spot = spotOf(map, light, position, surface.normal, toLight);
  if choice.strength == 0.0 || !spot.isInside {
    return vec2f(1.0, EXACT);
  }
  let headroom = select(1e9, (light.top - position.y) / towards.y, towards.y > 1e-6);
  let seen = sightingOf(map, receiverOf(map, spot, surface.normal, towards), headroom, phases);

  // Taps that all lie within the pixel are no noisier than its jitter, and a mean would only blur the edge.
  let pixels = vec2f(seen.scatter, seen.doubt) * spot.texel / pixelSideAt(surface.distance);
  let noise = max(saturate(pixels.x - 0.75), f32(choice.isDithered));
  let mark = select(EXACT, mix(DOUBTED, 1.0, noise), noise > 0.0 || pixels.y > 0.75);
  return vec2f(mix(1.0, seen.share, choice.strength), mark);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let surface = surfaceAt(pixel.xy);
  let position = pointOn(rayThrough(pixel.xy), surface.distance);
  let phases = phasesAt(pixel.xy);
  var estimates = vec4f();
  for (var i = 0u; i < select(shadow.lightCount, 0u, surface.slot == NONE); i++) {
    let estimate = estimateFor(shadow.lights[i], surface, position, phases);
    estimates += estimate.xxyy * vec2f(f32(i == 0u), f32(i == 1u)).xyxy;
  }
  textureStore(shadowEstimatesOut, pixel.xy, estimates);
}
