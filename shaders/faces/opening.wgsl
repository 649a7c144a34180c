// One opening's pixels, or the sky's: the nits of the view through it, as they are.
import package::faces::face::{faces, faceTurn, meetingWith, pixelOf};
import package::faces::found::{faceAt, rayBeside, storeFace};
import package::generated::host::{FACE_PLAIN, FACE_SKY, TILE};
import package::maths::maths::luminanceOf;
import package::nits::nits::{Lit, litAt};
import package::temporal::blend::blendedIncident;
import package::view::view::{pointOn, view};

// In texels. That view's texels lie on this one's pixels, and rounding must not let the sun's bleed into the next.
const SNAP = 0.01;

@group(0) @binding(307) var beyond: texture_2d<f32>;

fn litBeyond(clip: vec4f) -> Lit {
  let size = vec2f(textureDimensions(beyond));
  let place = clamp((vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-12) + 0.5) * size - 0.5, vec2f(), size - 1.0);
  let first = floor(place + SNAP);
  let share = select(place - first, vec2f(), vec2f(SNAP) > place - first);
  var lit = Lit(vec3f(), -1.0);
  var total = 0.0;
  for (var tap = 0u; tap < 4u; tap++) {
    let step = vec2f(vec2u(tap & 1u, tap >> 1u));
    let weights = mix(1.0 - share, share, step);
    let weight = weights.x * weights.y;
    if weight > 0.0 {
      let texel = textureLoad(beyond, vec2u(min(first + step, size - 1.0)), 0);
      total += weight;
      lit = Lit(lit.light + weight * texel.rgb, blendedIncident(lit.incident, texel.a, weight / total));
    }
  }
  return lit;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = pixelOf(thread.xy);
  if faceAt(pixel) != faceTurn.index {
    return;
  }
  let face = faces[faceTurn.index];
  let ray = rayBeside(face, pixel, vec2f());
  var lit = litAt(pixel);
  if face.kind == FACE_PLAIN {
    lit.light = face.ground * select(lit.incident, luminanceOf(lit.light), lit.incident < 0.0);
  } else if face.kind == FACE_SKY {
    lit.light = mix(lit.light, litBeyond(face.toPicture * vec4f(ray.direction, 0.0)).light, face.opacity);
  } else {
    let distance = meetingWith(face.toOwn, ray).z;
    lit = litBeyond(face.toPicture * vec4f(pointOn(ray, select(max(distance, 1e-6), distance, view.parallel > 0.0)), 1.0));
    lit.light *= face.tint;
  }
  storeFace(face, pixel, lit);
}
