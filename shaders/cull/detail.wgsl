// The choice of level. It is made for an eye that each placement holds on to until the real one has
// moved by an eleventh of the distance. So a level chosen at an error of one pixel is kept up to 1.1,
// and a camera that wavers does not make it flicker.
import package::cull::viewpoint::viewpoint;
import package::generated::host::NONE;
import package::motion::poses::Bounds;
import package::scene::scene::{boundsOfNode, nodes};

const BAND = 1.1;

// What is kept for each slot of the scene.
struct Placement {
  // Relative to the placement's position.
  eye: vec3f,
  // 1 if it is shown and in the frustum. Draw generation reads this as its visibility.
  inView: u32,
  // 1 if the first phase found it hidden.
  waiting: u32,
}

// How a placement's levels are judged.
struct Judge {
  axes: mat3x3f,
  eye: vec3f,
  // At least the most that the axes stretch any length.
  stretch: f32,
  // In metres from the eye.
  nearest: f32,
}

fn judgeOf(axes: mat3x3f, eye: vec3f, nearest: f32) -> Judge {
  let products = transpose(axes) * axes;
  let rows = abs(products[0]) + abs(products[1]) + abs(products[2]);
  let stretch = sqrt(max(rows.x, max(rows.y, rows.z)));
  return Judge(axes, eye, stretch, nearest * stretch);
}

fn distanceTo(judge: Judge, bounds: Bounds) -> f32 {
  let half = 0.5 * (bounds.greatest - bounds.least);
  let reach = abs(judge.axes[0]) * half.x + abs(judge.axes[1]) * half.y + abs(judge.axes[2]) * half.z;
  return length(max(abs(judge.axes * (bounds.least + half) - judge.eye) - reach, vec3f(0.0)));
}

// In the creation's metres. Negative where only level 0 will do.
fn allowedError(judge: Judge, distance: f32) -> f32 {
  if viewpoint.fixedError == 0.0 && distance < judge.nearest {
    return -1.0;
  }
  return (viewpoint.fixedError + viewpoint.errorPerMetre * distance) / judge.stretch;
}

fn isFineEnough(judge: Judge, slot: u32, node: u32) -> bool {
  if viewpoint.level != NONE || nodes[node].level == 0u {
    return nodes[node].level <= viewpoint.level;
  }
  let bounds = boundsOfNode(slot, node);
  return nodes[node].error * bounds.stretch <= allowedError(judge, distanceTo(judge, bounds));
}
