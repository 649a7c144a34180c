// One pass of a shader pane.
import package::generated::host::TILE;
import package::panes::own::ownPass;
import package::panes::pixel::{Image, look, Pixel};

override PASS = 0u;

// The largest half float. What is larger, or is no number, would spread through feedback and into the room's light.
const MOST = 65504.0;

struct PaneStep {
  sliders: mat4x4f,
  pointer: vec2f,
  time: f32,
  delta: f32,
  frame: u32,
  isOver: u32,
  isPressed: u32,
}

@group(0) @binding(343) var<uniform> paneStep: PaneStep;
@group(0) @binding(344) var passOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let size = vec2f(textureDimensions(passOut));
  let xy = vec2f(thread.xy) + 0.5;
  if any(xy > size) {
    return;
  }
  // This keeps every input in the program's layout, whichever of them a pane reads.
  _ = look(Image(0u), vec2f());
  let pixel = Pixel(xy / size, xy, size, paneStep.pointer, paneStep.time, paneStep.delta, paneStep.frame, paneStep.isOver == 1u, paneStep.isPressed == 1u);
  let color = ownPass(PASS, pixel, paneStep.sliders);
  let isNoNumber = (bitcast<vec4u>(color) & vec4u(0x7fffffffu)) > vec4u(0x7f800000u);
  textureStore(passOut, thread.xy, select(clamp(color, vec4f(-MOST), vec4f(MOST)), vec4f(), isNoNumber));
}
