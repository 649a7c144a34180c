// What the passes of ambient occlusion share.

// The side of the tile whose pixels each search in other directions, and of the filter's window.
override AO_SIDE = 4u;

// In place of a depth, where a pixel shows the sky.
const NO_DEPTH = 1e30;

// Of the depth pyramid. Each has every second texel of the one before.
const AO_LEVELS = 4u;

struct Occluding {
  // The search reaches this many metres, or this share of the picture's height if that is less.
  radius: f32,
  share: f32,
  strength: f32,
  // Nor does it reach more than this many of the probes' spacings. They know of what is farther.
  spacings: f32,
}

@group(0) @binding(141) var<uniform> occluding: Occluding;

// A texel holds all that the filter asks of a pixel.
struct Estimate {
  depth: f32,
  normal: vec3f,
  hidden: f32,
}

// One slice may stand for more than the whole sky.
const MOST_HIDDEN = 2.0;

fn packEstimate(estimate: Estimate) -> vec4u {
  return vec4u(bitcast<u32>(estimate.depth), pack4x8unorm(vec4f(0.5 + 0.5 * estimate.normal, estimate.hidden / MOST_HIDDEN)), 0u, 0u);
}

fn unpackEstimate(words: vec4u) -> Estimate {
  let parts = unpack4x8unorm(words.y);
  return Estimate(bitcast<f32>(words.x), 2.0 * parts.xyz - 1.0, parts.w * MOST_HIDDEN);
}
