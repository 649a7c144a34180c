// One step up or down bloom's pyramid. Each level takes the top left corner of its texture.
struct Level {
  // Of the level that is written, and of the one that is resampled.
  texels: vec2f,
  cells: vec2f,
  // This level's share of the scattered light.
  share: f32,
}

@group(0) @binding(130) var<uniform> level: Level;
@group(0) @binding(131) var resampled: texture_2d<f32>;
@group(0) @binding(132) var levelOut: texture_storage_2d<rgba32float, write>;
