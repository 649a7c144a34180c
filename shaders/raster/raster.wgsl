// Draws the listed triangles. It writes only depth, and the visibility record: which triangle it is.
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
  return in.record;
}
