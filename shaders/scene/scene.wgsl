import package::generated::host::Record;
import package::motion::poses::{Bounds, boundsIn, HAS_MOTION, jointsIn, mapIn, PRESENT};

// A creation's mesh, with a tree of nodes for each part. The nodes are sorted by their parents' errors, the greatest first.
struct Geometry {
  firstNode: u32,
  nodeCount: u32,
  // This many come first, and are each the whole creation.
  wholeCount: u32,
  // In its own metres: nearer than this, it is always drawn in full.
  nearest: f32,
  hasGlass: u32,
}

struct Node {
  // Around the node and all below it.
  least: vec3f,
  error: f32,
  greatest: vec3f,
  parentError: f32,
  // NONE also under a node that is the whole creation, which its placement chooses or not.
  parent: u32,
  level: u32,
  page: u32,
  // The row of its first cluster.
  address: u32,
  clusterCount: u32,
  // Where its part's material numbers start in `palettes`.
  palette: u32,
  isTwoSided: u32,
  // The number of the glass that its part is made of. Zero if that is opaque.
  glass: u32,
  // Its part's, from 1 among those of its mesh. Zero if that neither rides a slot nor bends.
  joint: u32,
  // In a skin: the rows from each vertex to its weights.
  weightRows: u32,
}

@group(0) @binding(10) var<storage, read> records: array<Record>;
@group(0) @binding(11) var<storage, read> geometries: array<Geometry>;
@group(0) @binding(12) var<storage, read> nodes: array<Node>;

// From a creation's frame to metres from some origin.
struct Frame {
  axes: mat3x3f,
  offset: vec3f,
}

fn frameFrom(map: mat3x4f) -> Frame {
  let columns = transpose(map);
  return Frame(mat3x3f(columns[0], columns[1], columns[2]), columns[3]);
}

// Zero if the placement is where its record has it. The number lies in the transform's idle bottom row.
fn poseRowOf(slot: u32) -> u32 {
  if !HAS_MOTION {
    return 0u;
  }
  return u32(records[slot].transform[0].w);
}

// Zero if the joint is at rest, or is none.
fn jointRowOf(slot: u32, joint: u32) -> u32 {
  let row = poseRowOf(slot);
  if row == 0u || joint == 0u {
    return 0u;
  }
  let first = jointsIn(row);
  return select(first + joint - 1u, 0u, first == 0u);
}

// In the creation's frame, as it is posed.
fn boundsOf(slot: u32) -> Bounds {
  let row = poseRowOf(slot);
  if row != 0u {
    return boundsIn(row);
  }
  return Bounds(records[slot].boundsMinimum.xyz, records[slot].boundsMaximum.xyz, 1.0);
}

// Likewise. Every node of a skin has the bounds of all of it.
fn boundsOfNode(slot: u32, node: u32) -> Bounds {
  let row = jointRowOf(slot, nodes[node].joint);
  if row == 0u {
    return Bounds(nodes[node].least, nodes[node].greatest, 1.0);
  }
  if nodes[node].weightRows != 0u {
    return boundsIn(row);
  }
  let joint = frameFrom(mapIn(row, PRESENT));
  let half = 0.5 * (nodes[node].greatest - nodes[node].least);
  let centre = joint.axes * (nodes[node].least + half) + joint.offset;
  let reach = abs(joint.axes[0]) * half.x + abs(joint.axes[1]) * half.y + abs(joint.axes[2]) * half.z;
  return Bounds(centre - reach, centre + reach, boundsIn(row).stretch);
}

// Floats that are near each other subtract exactly, so the origin's two parts come off in turn.
fn frameOf(slot: u32, origin: vec3f, originRest: vec3f) -> Frame {
  let row = poseRowOf(slot);
  if row != 0u {
    let posed = frameFrom(mapIn(row, PRESENT));
    return Frame(posed.axes, (posed.offset - origin) - originRest);
  }
  let transform = records[slot].transform;
  let axes = mat3x3f(transform[0].xyz, transform[1].xyz, transform[2].xyz);
  return Frame(axes, (transform[3].xyz - origin) - originRest);
}

// The cofactors keep a normal square to an unevenly scaled surface, and turn it over in a mirrored one.
fn turnedNormal(frame: Frame, normal: vec3f) -> vec3f {
  let axes = frame.axes * (1.0 / length(frame.axes[0]));
  return mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
}
