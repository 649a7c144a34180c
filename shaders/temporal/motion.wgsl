// Where a surface was in the frame before. Only differences are computed, and never a second position,
// so what has not moved gives exactly zero, however thin its triangle and however far from the origin.
import package::generated::host::{LOOSE, NONE};
import package::motion::traces::traceAt;
import package::scene::scene::{frameOf, poseRowOf, records};
import package::surface::record::Surface;
import package::view::rays::clipPlaceOf;
import package::view::view::{pointOn, rayThrough, view};

// Without jitter, and from positions relative to the present eye.
struct Motion {
  earlierToClip: mat4x4f,
  // That, less the present one.
  change: mat4x4f,
  movedCount: u32,
  // Whether the poses' ways back are this frame's.
  hasPosed: u32,
}

// From a point relative to a placement's origin, with a 1 after it, to the way back to where it was.
struct Moved {
  back: mat4x4f,
  id: u32,
}

@group(0) @binding(218) var<uniform> motion: Motion;
// By ascending id, since slots may change between two frames.
@group(0) @binding(219) var<storage, read> moved: array<Moved>;

// Ways back, for a point and for its normal.
struct Displacement {
  point: vec3f,
  normal: vec3f,
  // Then there is none.
  hasJumped: bool,
}

// All movement of the world comes in here: that of poses, and that of edits.
fn displacementOf(texel: vec2u, surface: Surface, point: vec3f) -> Displacement {
  if surface.slot >= LOOSE {
    return Displacement();
  }
  if motion.hasPosed == 1u && poseRowOf(surface.slot) != 0u {
    let trace = traceAt(texel);
    return Displacement(select(trace.back, vec3f(), trace.hasJumped), vec3f(), trace.hasJumped);
  }
  if motion.movedCount == 0u {
    return Displacement();
  }
  let id = records[surface.slot].objectId;
  var first = 0u;
  for (var count = motion.movedCount; count > 1u; count -= count / 2u) {
    first += select(0u, count / 2u, moved[first + count / 2u].id <= id);
  }
  if moved[first].id != id {
    return Displacement();
  }
  let back = moved[first].back;
  let fromOrigin = point - frameOf(surface.slot, view.eye, view.eyeRest).offset;
  return Displacement((back * vec4f(fromOrigin, 1.0)).xyz, (back * vec4f(surface.normal, 0.0)).xyz, false);
}

struct Past {
  // In widths and heights of the picture, from its present place to its earlier one.
  shift: vec2f,
  // False if it was behind the eye, or has jumped here.
  wasAhead: bool,
  point: vec3f,
  normal: vec3f,
}

fn pastOf(texel: vec2u, surface: Surface) -> Past {
  let ray = rayThrough(texel);
  let isSky = surface.slot == NONE;
  let point = select(pointOn(ray, surface.distance), ray.direction, isSky);
  let back = displacementOf(texel, surface, point);
  let change = motion.change * vec4f(point, f32(!isSky)) + motion.earlierToClip * vec4f(back.point, 0.0);
  let isParallel = view.parallel > 0.0;
  let divisor = select(dot(point, view.forward), 1.0, isParallel) + change.w;
  let place = clipPlaceOf(vec2f(texel) + 0.5 + view.jitter, view.size);
  let shift = (change.xy - place * change.w) / divisor * vec2f(0.5, -0.5);
  // Behind parallel rays there is only a backdrop.
  let hasShift = divisor > 0.0 && !(isSky && isParallel);
  return Past(select(vec2f(), shift, hasShift), divisor > 0.0 && !back.hasJumped, point + back.point, surface.normal + back.normal);
}
