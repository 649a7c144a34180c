// What stands in the sky.

override IS_PHYSICAL = false;

struct Heavens {
  // Unit vectors towards them.
  sun: vec3f,
  // The chord from the centre of either disc to its edge.
  discRadius: f32,
  moon: vec3f,
  // The share of the moon's face that is lit.
  moonShare: f32,
  // In lux, above the air and on the ground. Without air, the two are the same.
  sunInSpace: vec3f,
  sunOnGround: vec3f,
  moonInSpace: vec3f,
  moonOnGround: vec3f,
  // The air's own faint light, in nits.
  airglow: vec3f,
  // From 0 to 1: how far the air's blue is heightened.
  vivid: f32,
  landAlbedo: vec3f,
  // In lux, on level ground, from every sun that shines.
  landLux: vec3f,
}

@group(0) @binding(166) var<uniform> heavens: Heavens;
