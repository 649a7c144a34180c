import package::scene::scene::{boundsOf, frameOf};

// Whether the eye is within this many times a placement's reach from its centre. Where it is not, each
// ray leaves the glass as often as it enters it, and so the faces that are hidden can be left out.
fn isAroundEye(slot: u32, eye: vec3f, eyeRest: vec3f, times: f32) -> bool {
  let frame = frameOf(slot, eye, eyeRest);
  let bounds = boundsOf(slot);
  let half = 0.5 * (bounds.greatest - bounds.least);
  let reach = abs(frame.axes[0]) * half.x + abs(frame.axes[1]) * half.y + abs(frame.axes[2]) * half.z;
  return all(abs(frame.axes * (bounds.least + half) + frame.offset) <= times * vec3f(reach + 0.1 * length(reach)));
}
