// The raster under a section plane: it draws both sides of each face, and nothing beyond the plane.
import package::cull::viewpoint::beyondPlanes;
import package::motion::fading::isFadedOut;
import package::raster::corner::{biasedDepth, cornerAt};

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) record: u32,
  @location(1) beyond: vec2f,
}

struct Written {
  @location(0) record: u32,
  @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  return Varying(corner.clip, corner.record, beyondPlanes(corner.position));
}

@fragment
fn fragment(in: Varying, @builtin(front_facing) isFront: bool) -> Written {
  if any(in.beyond > vec2f()) || isFadedOut(in.record, vec2u(in.clip.xy)) {
    discard;
  }
  return Written(in.record, biasedDepth(in.clip.z, isFront));
}
