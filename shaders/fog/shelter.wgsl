// How much of the open sky's light reaches the air at a point, as the probes have it.
import package::indirect::gather::gather;
import package::indirect::votes::Asking;
import package::sky::sky::skyDiffused;

const UP = vec3f(0.0, 1.0, 0.0);

// `nits` are those of a white matt surface there. Out of doors the ground and a few walls change nothing.
fn skylitShareOf(nits: vec3f, normal: vec3f) -> vec3f {
  let share = saturate(nits / max(skyDiffused(normal), vec3f(1e-20)));
  return saturate(share * (1.0 + 2.0 * share));
}

// Only the probes on the eye's side are asked, so a wall just beyond the point hides what is behind it.
fn skylitShareAt(point: vec3f, toEye: vec3f) -> vec3f {
  let near = gather(Asking(point, toEye, UP, UP, -point, false));
  return skylitShareOf(near.matt.rgb + near.unmeasured * skyDiffused(UP), UP);
}
