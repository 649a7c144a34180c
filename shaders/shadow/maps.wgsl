// The shadowed lights and their depth maps. Depth is reversed, so what is nearer the light is greater.
import package::generated::host::{SHADOW_MAPS, SHADOWED_LIGHTS};
import package::view::view::view;

struct ShadowedLight {
  // Towards a sun, or a lamp's position.
  source: vec3f,
  // Its place in `lights`.
  index: u32,
  // From where a sun's cascades are measured, or a spot's direction.
  anchor: vec3f,
  // Zero for a sun.
  range: f32,
  // For each cascade, in metres from the anchor: where it starts to give way to the next, and has.
  blends: vec4f,
  ends: vec4f,
  // The cosine at a spot's edge.
  edge: f32,
  firstMap: u32,
  mapCount: u32,
  // The height of the top of the world.
  top: f32,
}

struct ShadowMap {
  // From a position to a texel of the layer, and a depth.
  toTexels: mat4x4f,
  // The least and the greatest corner of its part of the layer.
  area: vec4f,
  // A texel's side is `texel + texelPerMetre · distance from the lamp`, in metres.
  texel: f32,
  texelPerMetre: f32,
  // A penumbra's radius in texels, for each unit of depth between its blocker and its receiver.
  spread: f32,
  // In texels: how far the map goes on beyond the points that are looked up in it.
  border: f32,
  // In metres: how far rounding may move a depth.
  rounding: f32,
  layer: u32,
}

struct Shadows {
  lights: array<ShadowedLight, SHADOWED_LIGHTS>,
  maps: array<ShadowMap, SHADOW_MAPS>,
  lightCount: u32,
}

@group(0) @binding(60) var<uniform> shadow: Shadows;
@group(0) @binding(61) var shadowMap: texture_depth_2d_array;
@group(0) @binding(62) var shadowSampler: sampler_comparison;

// Which of a light's maps serves a point.
struct Choice {
  map: u32,
  // Falls from 1 to 0 as a sun's last cascade ends.
  strength: f32,
  // Whether the next cascade might have been chosen.
  isDithered: bool,
}

// A point in a map.
struct Spot {
  // Its texel and its depth.
  place: vec3f,
  w: f32,
  // In metres.
  texel: f32,
  isInside: bool,
}

// A point is lifted off its surface by the errors of the view's level of detail and of the map's, and
// by as much as the surface rises within a texel. A lift along the normal, unlike a bias along the
// light, takes nothing from the thickness of a wall that stands on that surface.
fn spotOf(map: ShadowMap, light: ShadowedLight, position: vec3f, normal: vec3f, toLight: f32) -> Spot {
  let texel = map.texel + map.texelPerMetre * distance(position, light.source);
  let lift = texel * (0.8 + 0.9 * sqrt(saturate(1.0 - toLight * toLight))) + map.rounding
    + 0.75 * (view.fixedError + view.errorPerMetre * length(position));
  let clip = map.toTexels * vec4f(position + normal * lift, 1.0);
  let place = clip.xyz / max(clip.w, 1e-12);
  return Spot(place, clip.w, texel, all(place.xy > map.area.xy) && all(place.xy < map.area.zw));
}

// The share of the four texels around a place that are not nearer the light than this depth.
fn clearAt(map: ShadowMap, place: vec2f, depth: f32) -> f32 {
  let side = f32(textureDimensions(shadowMap).x);
  return textureSampleCompareLevel(shadowMap, shadowSampler, place / side, map.layer, saturate(depth));
}
