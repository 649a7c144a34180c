// Follows each texel's surface back to the frame before, and judges whether that frame saw it.
import package::generated::host::{NONE, TILE};
import package::surface::record::{Surface, surfaceAt};
import package::temporal::motion::{Past, pastOf};
import package::temporal::receiver::{OLDEST, Receiver, receiverOf, storeReceiver, unpackReceiver};
import package::view::rays::{clipPlaceOf, pixelSideAt};
import package::view::view::{isInView, pointOn, rayThrough, view};

// In texels: how far from a surface's tangent plane it may have been seen. Curves and levels need some room.
const TOLERANCE = 2.5;

// The camera of `earlierReceivers`, in the terms of `View`.
struct EarlierView {
  // From the present eye.
  eye: vec3f,
  parallel: f32,
  right: vec3f,
  // The samples that its picture has gathered since.
  rested: u32,
  up: vec3f,
  forward: vec3f,
  // Zero if there was none.
  size: vec2f,
  jitter: vec2f,
  shift: vec2f,
}

@group(0) @binding(222) var<uniform> earlierView: EarlierView;
@group(0) @binding(223) var earlierReceivers: texture_2d<u32>;
@group(0) @binding(224) var tracksOut: texture_storage_2d<rgba16float, write>;

// Distances along two different rays say nothing of a grazing plane. So each earlier texel is put
// back on its own ray, and held against the tangent plane there.
fn isOnPlane(past: Past, texel: vec2f, depth: f32) -> bool {
  let place = clipPlaceOf(texel + 0.5 + earlierView.jitter, earlierView.size) + earlierView.shift;
  let aside = place.x * earlierView.right + place.y * earlierView.up;
  let seen = aside * select(depth, earlierView.parallel, earlierView.parallel > 0.0) + depth * earlierView.forward;
  let point = past.point - earlierView.eye;
  let distance = length(point);
  return abs(dot(seen - point, past.normal)) <= TOLERANCE * pixelSideAt(distance) + 1e-5 * distance;
}

fn stepOf(tap: u32) -> vec2f {
  return vec2f(vec2u(tap % 3u, tap / 3u)) - 1.0;
}

fn isBesideNearer(texel: vec2u, surface: Surface) -> bool {
  let point = pointOn(rayThrough(texel), surface.distance);
  for (var tap = 0u; tap < 9u; tap++) {
    let near = vec2u(clamp(vec2f(texel) + stepOf(tap), vec2f(), view.size - 1.0));
    let other = surfaceAt(near);
    let height = dot(pointOn(rayThrough(near), other.distance) - point, surface.normal);
    let isApart = other.slot != surface.slot || abs(height) > 0.5 * TOLERANCE * pixelSideAt(surface.distance);
    if other.slot != NONE && isApart && (surface.slot == NONE || other.distance < surface.distance) {
      return true;
    }
  }
  return false;
}

// At an edge the jitter finds now one surface and now the other, so any of the four texels around will do.
// But the history there holds some of the nearer one, which would leave its outline behind when it goes.
fn ageOf(texel: vec2u, surface: Surface, id: u32, past: Past) -> u32 {
  let share = (vec2f(texel) + 0.5 + view.jitter) / view.size + past.shift;
  if earlierView.size.x == 0.0 || !past.wasAhead || !all(abs(share - 0.5) <= vec2f(0.5)) {
    return 0u;
  }
  let place = share * earlierView.size - earlierView.jitter - 0.5;
  let depth = select(dot(past.point - earlierView.eye, earlierView.forward), 1e30, id == NONE);
  var youngest = NONE;
  var wasBesideNearer = false;
  for (var tap = 0u; tap < 9u; tap++) {
    let near = clamp(floor(place + 0.5) + stepOf(tap), vec2f(), earlierView.size - 1.0);
    let seen = unpackReceiver(textureLoad(earlierReceivers, vec2u(near), 0).xy);
    if seen.id != id || (id != NONE && !isOnPlane(past, near, seen.depth)) {
      wasBesideNearer |= seen.depth < depth;
    } else if all(abs(near - place) <= vec2f(1.0)) {
      youngest = min(youngest, seen.age);
    }
  }
  if youngest == NONE || (wasBesideNearer && !isBesideNearer(texel, surface)) {
    return 0u;
  }
  return min(youngest + 1u + earlierView.rested, OLDEST);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  if !isInView(texel.xy) {
    return;
  }
  let surface = surfaceAt(texel.xy);
  let past = pastOf(texel.xy, surface);
  var receiver = receiverOf(texel.xy, surface);
  receiver.age = ageOf(texel.xy, surface, receiver.id, past);
  storeReceiver(texel.xy, receiver);
  let shift = clamp(past.shift, vec2f(-1.0), vec2f(1.0)) * view.size;
  textureStore(tracksOut, texel.xy, vec4f(shift, clamp(receiver.depth / view.depthRange.y, -2.0, 2.0), f32(receiver.age)));
}
