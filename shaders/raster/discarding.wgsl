// The view's raster while a placement fades, or through an opening. A discard delays the depth test, so
// the usual one has none. A slanted near plane would need none either, but spoils the precision of depth.
import package::cull::viewpoint::beyondPlanes;
import package::motion::fading::isFadedOut;
import package::raster::corner::cornerAt;

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) record: u32,
  @location(1) beyond: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  return Varying(corner.clip, corner.record, beyondPlanes(corner.position).y);
}

@fragment
fn fragment(in: Varying) -> @location(0) u32 {
  if in.beyond > 0.0 || isFadedOut(in.record, vec2u(in.clip.xy)) {
    discard;
  }
  return in.record;
}
