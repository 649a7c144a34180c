// How much of the open sky's light reaches the air at a point, as the probes have it.
import package::indirect::gather::gather;
import package::indirect::votes::Asking;
import package::sky::sky::skyDiffused;
import package::view::view::wayBackFrom;

const UP = vec3f(0.0, 1.0, 0.0);

// `nits` are those of a white matt surface there. Out of doors the ground and a few walls change nothing.
fn skylitShareOf(nits: vec3f, normal: vec3f) -> vec3f {
  let share = saturate(nits / max(skyDiffused(normal), vec3f(1e-20)));
  return saturate(share * (1.0 + 2.0 * share));
}

// Only the probes on one side are asked. On the eye's, a wall just beyond the point hides what is behind it.
fn skylitShareAt(point: vec3f, toEye: vec3f, side: vec3f) -> vec3f {
  let near = gather(Asking(point, side, UP, UP, wayBackFrom(point, toEye), false));
  return skylitShareOf(near.matt.rgb + near.unmeasured * skyDiffused(UP), UP);
}
