// The view's raster while a placement fades. A discard delays the depth test, so the usual one has none.
import package::motion::fading::isFadedOut;
import package::raster::corner::cornerAt;

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) record: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  return Varying(corner.clip, corner.record);
}

@fragment
fn fragment(in: Varying) -> @location(0) u32 {
  if isFadedOut(in.record, vec2u(in.clip.xy)) {
    discard;
  }
  return in.record;
}
