// One screen's pixels.
import package::faces::face::{faces, faceTurn, meetingWith, pixelOf};
import package::faces::found::{isOwn, rayBeside, storeFace};
import package::faces::picture::{colorOver, footprintOf, lettersOver};
import package::generated::host::{FACE_LETTERS, FACE_PICTURE, TILE};
import package::maths::maths::luminanceOf;
import package::nits::nits::{Lit, litAt};

// The share of the light on it that its glass gives back, so that one that is off is no black hole.
const SHEEN = 0.004;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = pixelOf(thread.xy);
  if !isOwn(pixel) {
    return;
  }
  let face = faces[faceTurn.index];
  let footprint = footprintOf(
    face.fitting,
    clamp(meetingWith(face.toOwn, rayBeside(pixel, vec2f())).xy, vec2f(-1.0), vec2f(1.0)),
    meetingWith(face.toOwn, rayBeside(pixel, vec2f(1.0, 0.0))).xy,
    meetingWith(face.toOwn, rayBeside(pixel, vec2f(0.0, 1.0))).xy,
  );
  var light = face.ground;
  if face.kind == FACE_PICTURE {
    light = face.tint * max(colorOver(footprint, face.taps).rgb, vec3f());
  } else if face.kind == FACE_LETTERS {
    light = mix(light, face.tint, lettersOver(footprint));
  }
  let around = litAt(pixel);
  // It is metered by its white, so that the exposure does not pump with what it shows.
  let incident = select(around.incident, luminanceOf(around.light), around.incident < 0.0);
  storeFace(pixel, Lit(light + SHEEN * incident, max(incident, luminanceOf(face.tint))));
}
