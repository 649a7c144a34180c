// A shader pane is linked with another module in this one's place, which calls its passes.
import package::panes::pixel::Pixel;

fn ownPass(number: u32, pixel: Pixel, sliders: mat4x4f) -> vec4f {
  return vec4f();
}
