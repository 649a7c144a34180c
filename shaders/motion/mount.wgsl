// Where a mesh's vertices are in this frame. A part that rides a slot is only a frame; a skin bends
// within its placement's, by the weights that `src/shared/motion/skinned-piece.ts` writes.
import package::meshes::normals::unpackNormal;
import package::meshes::page::{Cluster, page, positionAt};
import package::motion::poses::{HAS_MOTION, mapIn, PRESENT};
import package::scene::scene::{Frame, frameFrom, frameOf, jointRowOf, nodes, turnedNormal};

struct Mount {
  frame: Frame,
  // The row of the part's joint, which those of a skin's members follow. Zero if it rides none.
  joint: u32,
  // Zero unless it bends.
  weightRows: u32,
}

// `joint` and `weightRows` are a node's.
fn mountOn(slot: u32, joint: u32, weightRows: u32, origin: vec3f, originRest: vec3f) -> Mount {
  let frame = frameOf(slot, origin, originRest);
  let row = jointRowOf(slot, joint);
  if row == 0u {
    return Mount(frame, 0u, 0u);
  }
  if weightRows != 0u {
    return Mount(frame, row, weightRows);
  }
  let own = frameFrom(mapIn(row, PRESENT));
  return Mount(Frame(frame.axes * own.axes, frame.axes * own.offset + frame.offset), row, 0u);
}

fn mountOf(cluster: Cluster, origin: vec3f, originRest: vec3f) -> Mount {
  if !HAS_MOTION {
    return Mount(frameOf(cluster.slot, origin, originRest), 0u, 0u);
  }
  return mountOn(cluster.slot, nodes[cluster.node].joint, nodes[cluster.node].weightRows, origin, originRest);
}

fn bends(mount: Mount) -> bool {
  return HAS_MOTION && mount.weightRows != 0u;
}

// The row of a skin's member that has a share in a vertex. The first has the greatest.
fn memberRowOf(mount: Mount, vertex: u32, influence: u32) -> u32 {
  return mount.joint + 1u + (page[vertex + mount.weightRows][influence] >> 16u);
}

// Of a vertex that bends: its members' maps, by their weights.
fn blendedAt(mount: Mount, vertex: u32, first: u32) -> mat3x4f {
  let weights = vec4f(page[vertex + mount.weightRows] & vec4u(0xffffu)) / 65535.0;
  var sum = mat3x4f();
  for (var i = 0u; i < 4u; i++) {
    if weights[i] > 0.0 {
      sum += weights[i] * mapIn(memberRowOf(mount, vertex, i), first);
    }
  }
  return sum;
}

// In the mount's frame.
fn positionOn(mount: Mount, vertex: u32) -> vec3f {
  if bends(mount) {
    return vec4f(positionAt(vertex), 1.0) * blendedAt(mount, vertex, PRESENT);
  }
  return positionAt(vertex);
}

fn normalOn(mount: Mount, vertex: u32) -> vec3f {
  let normal = unpackNormal(page[vertex].w);
  if bends(mount) {
    let turned = turnedNormal(frameFrom(blendedAt(mount, vertex, PRESENT)), normal);
    // Members that are turned against each other blend to nothing.
    return select(normal, normalize(turned), dot(turned, turned) > 1e-12);
  }
  return normal;
}

// From the mount's origin.
fn placedAt(mount: Mount, vertex: u32) -> vec3f {
  return mount.frame.axes * positionOn(mount, vertex) + mount.frame.offset;
}
