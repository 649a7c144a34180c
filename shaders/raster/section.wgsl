// The raster under a section plane: it draws both sides of each face, and nothing beyond the plane.
import package::cull::viewpoint::viewpoint;
import package::motion::fading::isFadedOut;
import package::raster::corner::{biasedDepth, cornerAt};

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) record: u32,
  @location(1) beyond: f32,
}

struct Written {
  @location(0) record: u32,
  @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  return Varying(corner.clip, corner.record, dot(viewpoint.section, vec4f(corner.position, -1.0)));
}

@fragment
fn fragment(in: Varying, @builtin(front_facing) isFront: bool) -> Written {
  if in.beyond > 0.0 || isFadedOut(in.record, vec2u(in.clip.xy)) {
    discard;
  }
  return Written(in.record, biasedDepth(in.clip.z, isFront));
}
