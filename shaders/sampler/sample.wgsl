// The field at the lattice points of pruned bricks: a thread for each sample, and a row of workgroups
// for each brick. Every call of `mapCore` is a whole copy of the interpreter, so there is only this one.
import package::generated::instructions::{
  BRICK_COORDINATES, BRICK_END, BRICK_SAMPLES, BRICK_START, BRICK_WORDS, SAMPLER_LANES, SAMPLES_ALONG
};
import package::generated::kernels::mapCore;
import package::sampler::registers::takeRegisters;
import package::sampler::words::{bricks, distances};

@compute @workgroup_size(SAMPLER_LANES)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  if id.x >= BRICK_SAMPLES {
    return;
  }
  let brick = BRICK_WORDS * id.y;
  let slot = BRICK_SAMPLES * id.y + id.x;
  // The host works the coordinates out, so that a point is the CPU's own, and the same in every brick.
  let steps = vec3u(id.x, id.x / SAMPLES_ALONG, id.x / (SAMPLES_ALONG * SAMPLES_ALONG)) % SAMPLES_ALONG;
  let at = brick + BRICK_COORDINATES + SAMPLES_ALONG * vec3u(0u, 1u, 2u) + steps;
  let position = vec3f(bricks[at.x], bricks[at.y], bricks[at.z]);
  takeRegisters(slot, BRICK_SAMPLES * groups.y);
  distances[slot] = mapCore(u32(bricks[brick + BRICK_START]), u32(bricks[brick + BRICK_END]), position).x;
}
