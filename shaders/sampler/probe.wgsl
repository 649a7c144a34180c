// The encoding probe. It takes a batch as the sampler does, and in the place of a brick's samples it
// writes out the words of each instruction of its tape.
import package::generated::echo::{echo, ECHO_WORDS};
import package::generated::instructions::{
  BRICK_END, BRICK_SAMPLES, BRICK_START, BRICK_WORDS, HEADER_WORDS, SAMPLER_LANES
};
import package::sampler::words::{bricks, tape};

@compute @workgroup_size(SAMPLER_LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x > 0u {
    return;
  }
  let end = u32(bricks[BRICK_WORDS * id.y + BRICK_END]);
  var at = u32(bricks[BRICK_WORDS * id.y + BRICK_START]);
  for (var to = 0u; at < end && to < BRICK_SAMPLES; to += ECHO_WORDS) {
    echo(at, BRICK_SAMPLES * id.y + to);
    at += u32(tape[at + HEADER_WORDS]);
  }
}
