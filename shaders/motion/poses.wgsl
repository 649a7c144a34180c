// This frame's poses, in the rows that `src/renderer/frame/motion/pose-rows.ts` writes. They lie in a
// texture, since the cull binds as many buffers as a stage may have.
import package::generated::host::{POSE_ROWS_ACROSS, POSE_TEXELS};

// Whether anything is posed.
override HAS_MOTION = false;

@group(0) @binding(250) var poses: texture_2d<f32>;

// Where a row's two maps start: its own, and what must be added to that for the last frame's.
const PRESENT = 0u;
const BACK = 3u;

struct Bounds {
  least: vec3f,
  greatest: vec3f,
  // At least the most that any length within has been stretched.
  stretch: f32,
}

fn texelIn(row: u32, texel: u32) -> vec4f {
  return textureLoad(poses, vec2u(POSE_TEXELS * (row % POSE_ROWS_ACROSS) + texel, row / POSE_ROWS_ACROSS), 0);
}

// A point, with a 1 after it, is multiplied by this from the right.
fn mapIn(row: u32, first: u32) -> mat3x4f {
  return mat3x4f(texelIn(row, first), texelIn(row, first + 1u), texelIn(row, first + 2u));
}

// In the creation's frame, as it is posed.
fn boundsIn(row: u32) -> Bounds {
  let least = texelIn(row, 6u);
  return Bounds(least.xyz, texelIn(row, 7u).xyz, least.w);
}

// Of a placement's row: that of its first joint, or zero.
fn jointsIn(row: u32) -> u32 {
  return u32(texelIn(row, 7u).w);
}

fn hasJumped(row: u32) -> bool {
  return texelIn(row, 8u).x != 0.0;
}
