import package::lighting::lights::skyNits;
import package::view::display::{display, probed};
import package::view::view::{NO_ID, ScreenVertex, screenVertex};

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> ScreenVertex {
  return screenVertex(corner);
}

@fragment
fn picture(screen: ScreenVertex) -> @location(0) vec4f {
  return display(skyNits(normalize(screen.ray), 0.0), screen.clip.xy);
}

@fragment
fn probe(screen: ScreenVertex) -> @location(0) vec4u {
  return probed(NO_ID, 0.0, skyNits(normalize(screen.ray), 0.0));
}
