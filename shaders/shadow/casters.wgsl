// Draws the depths of a map from which something is left out: a lamp's bulb, or what a section cuts away.
import package::cull::viewpoint::viewpoint;
import package::raster::corner::cornerAt;

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  return Varying(corner.clip, corner.position);
}

@fragment
fn fragment(in: Varying, @builtin(front_facing) isFront: bool) {
  let isCut = dot(viewpoint.section, vec4f(in.position, -1.0)) > 0.0;
  // The backs of faces stop the light that enters a solid through its cut. A lamp that was not cut
  // away has none of that, and sees a back only if it lies in a solid bulb.
  let isOwnBulb = !isFront && viewpoint.bulb > 0.0 && viewpoint.section.w > 0.0;
  if isCut || isOwnBulb || length(in.position) < viewpoint.bulb {
    discard;
  }
}
