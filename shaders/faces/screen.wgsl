// The pixels of the screens whose pictures are in one batch.
import package::faces::face::{faces, faceTurn, meetingWith};
import package::faces::found::{faceAt, rayBeside, storeFace};
import package::faces::picture::{footprintOf, lettersIn};
import package::faces::pictures::seenAmong;
import package::generated::host::{FACE_LETTERS, FACE_PICTURE, NONE, PICTURES_TOGETHER, TILE};
import package::maths::maths::luminanceOf;
import package::nits::nits::{Lit, litAt};

// The share of the light on it that its glass gives back, so that one that is off is no black hole.
const SHEEN = 0.004;

// The most along each axis, for a picture with no mipmaps.
const TAPS = 4u;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  let index = faceAt(pixel);
  if index == NONE || faces[index].picture / PICTURES_TOGETHER != faceTurn.index {
    return;
  }
  let face = faces[index];
  let footprint = footprintOf(
    face.fitting,
    clamp(meetingWith(face.toOwn, rayBeside(face, pixel, vec2f())).xy, vec2f(-1.0), vec2f(1.0)),
    meetingWith(face.toOwn, rayBeside(face, pixel, vec2f(1.0, 0.0))).xy,
    meetingWith(face.toOwn, rayBeside(face, pixel, vec2f(0.0, 1.0))).xy,
  );
  let seen = seenAmong(face.picture % PICTURES_TOGETHER, footprint, select(1u, TAPS, face.kind == FACE_PICTURE));
  var light = face.ground;
  if face.kind == FACE_PICTURE {
    light = face.tint * max(seen.color.rgb, vec3f());
  } else if face.kind == FACE_LETTERS {
    light = mix(light, face.tint, lettersIn(seen));
  }
  let around = litAt(pixel);
  // It is metered by its white, so that the exposure does not pump with what it shows.
  let incident = select(around.incident, luminanceOf(around.light), around.incident < 0.0);
  storeFace(face, pixel, Lit(light + SHEEN * incident, max(incident, luminanceOf(face.tint))));
}
