// What a shader pane's own WGSL is given.

struct Pixel {
  // From 0 to 1, to the right and down; and the same in pixels.
  uv: vec2f,
  xy: vec2f,
  size: vec2f,
  // Where the pointer is, or last was, as `uv` has it.
  pointer: vec2f,
  // In seconds: now, and since the last step.
  time: f32,
  delta: f32,
  // Counts the steps from 0.
  frame: u32,
  isOver: bool,
  isPressed: bool,
}

// A pass, or an image that the world gives.
struct Image {
  number: u32,
}

@group(0) @binding(330) var inputA: texture_2d<f32>;
@group(0) @binding(331) var inputB: texture_2d<f32>;
@group(0) @binding(332) var inputC: texture_2d<f32>;
@group(0) @binding(333) var inputD: texture_2d<f32>;
@group(0) @binding(334) var inputE: texture_2d<f32>;
@group(0) @binding(335) var inputF: texture_2d<f32>;
@group(0) @binding(336) var inputG: texture_2d<f32>;
@group(0) @binding(337) var inputH: texture_2d<f32>;
@group(0) @binding(338) var inputI: texture_2d<f32>;
@group(0) @binding(339) var inputJ: texture_2d<f32>;
@group(0) @binding(340) var inputK: texture_2d<f32>;
@group(0) @binding(341) var inputL: texture_2d<f32>;
@group(0) @binding(342) var smoothSampler: sampler;

// In linear colours, blended between pixels and held at the edges.
fn look(image: Image, uv: vec2f) -> vec4f {
  switch image.number {
    case 0u: { return textureSampleLevel(inputA, smoothSampler, uv, 0.0); }
    case 1u: { return textureSampleLevel(inputB, smoothSampler, uv, 0.0); }
    case 2u: { return textureSampleLevel(inputC, smoothSampler, uv, 0.0); }
    case 3u: { return textureSampleLevel(inputD, smoothSampler, uv, 0.0); }
    case 4u: { return textureSampleLevel(inputE, smoothSampler, uv, 0.0); }
    case 5u: { return textureSampleLevel(inputF, smoothSampler, uv, 0.0); }
    case 6u: { return textureSampleLevel(inputG, smoothSampler, uv, 0.0); }
    case 7u: { return textureSampleLevel(inputH, smoothSampler, uv, 0.0); }
    case 8u: { return textureSampleLevel(inputI, smoothSampler, uv, 0.0); }
    case 9u: { return textureSampleLevel(inputJ, smoothSampler, uv, 0.0); }
    case 10u: { return textureSampleLevel(inputK, smoothSampler, uv, 0.0); }
    default: { return textureSampleLevel(inputL, smoothSampler, uv, 0.0); }
  }
}

// In pixels.
fn sizeOf(image: Image) -> vec2f {
  switch image.number {
    case 8u: { return vec2f(textureDimensions(inputI)); }
    case 9u: { return vec2f(textureDimensions(inputJ)); }
    case 10u: { return vec2f(textureDimensions(inputK)); }
    case 11u: { return vec2f(textureDimensions(inputL)); }
    default: { return vec2f(textureDimensions(inputA)); }
  }
}
