// What `trace.wgsl` leaves of each pixel whose placement is posed. The others hold nothing.
import package::meshes::normals::{packNormal, unpackNormal};

struct Trace {
  // In the creation's frame: where the surface rests, and how its joints have turned and scaled it.
  rest: vec3f,
  axes: mat3x3f,
  // In the world: the way to where it was in the last frame.
  back: vec3f,
  hasJumped: bool,
}

@group(0) @binding(251) var restPlaces: texture_2d<u32>;
@group(0) @binding(252) var waysBack: texture_2d<u32>;

// The most that sixteen bits hold.
const FARTHEST = 60000.0;

// For `restPlaces` and for `waysBack`.
fn packTrace(trace: Trace) -> array<vec4u, 2> {
  let axes = trace.axes;
  let size = (length(axes[0]) + length(axes[1]) + length(axes[2])) / 3.0;
  let rest = clamp(vec4f(trace.back, max(size, 1e-4)), vec4f(-FARTHEST), vec4f(FARTHEST));
  // The small terms keep a direction where a skin has collapsed.
  let directions = vec2u(packNormal(axes[0] + vec3f(1e-9, 0.0, 0.0)), packNormal(axes[1] + vec3f(0.0, 1e-9, 0.0)));
  return array(
    vec4u(bitcast<vec3u>(trace.rest), u32(trace.hasJumped)),
    vec4u(directions, pack2x16float(rest.xy), pack2x16float(rest.zw)),
  );
}

fn traceAt(pixel: vec2u) -> Trace {
  let place = textureLoad(restPlaces, pixel, 0);
  let way = textureLoad(waysBack, pixel, 0);
  let rest = vec4f(unpack2x16float(way.z), unpack2x16float(way.w));
  let x = unpackNormal(way.x);
  let y = unpackNormal(way.y);
  return Trace(bitcast<vec3f>(place.xyz), mat3x3f(x, y, cross(x, y)) * rest.w, rest.xyz, place.w != 0u);
}
