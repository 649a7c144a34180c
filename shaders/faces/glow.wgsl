// Gives the lamp of a live screen the mean colour of its picture. One workgroup reads a grid of places.
import package::generated::host::LANES;
import package::lighting::lights::{Light, packLive};

const SIDE = 32u;

struct GlowTurn {
  // The part of the picture that the screen shows, and the share of the screen that this fills.
  part: vec2f,
  filled: f32,
  light: u32,
}

@group(0) @binding(305) var picture: texture_2d<f32>;
@group(0) @binding(306) var smoothSampler: sampler;
@group(0) @binding(310) var<uniform> glowTurn: GlowTurn;
@group(0) @binding(311) var<storage, read_write> lightsOut: array<Light>;

var<workgroup> sums: array<vec3f, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
  var sum = vec3f();
  for (var i = lane; i < SIDE * SIDE; i += LANES) {
    let place = ((vec2f(vec2u(i % SIDE, i / SIDE)) + 0.5) / f32(SIDE) - 0.5) * glowTurn.part + 0.5;
    sum += max(textureSampleLevel(picture, smoothSampler, place, 0.0).rgb, vec3f());
  }
  sums[lane] = sum;
  workgroupBarrier();
  if lane == 0u {
    for (var i = 1u; i < LANES; i++) {
      sum += sums[i];
    }
    lightsOut[glowTurn.light].live = packLive(sum * glowTurn.filled / f32(SIDE * SIDE));
  }
}
