import package::generated::host::Record;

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
}

@group(0) @binding(10) var<storage, read> records: array<Record>;
@group(0) @binding(11) var<storage, read> geometries: array<Geometry>;
@group(0) @binding(12) var<storage, read> nodes: array<Node>;

// From a creation's frame to metres from some origin.
struct Frame {
  axes: mat3x3f,
  offset: vec3f,
}

// Floats that are near each other subtract exactly, so the origin's two parts come off in turn.
fn frameOf(slot: u32, origin: vec3f, originRest: vec3f) -> Frame {
  let transform = records[slot].transform;
  let axes = mat3x3f(transform[0].xyz, transform[1].xyz, transform[2].xyz);
  return Frame(axes, (transform[3].xyz - origin) - originRest);
}

// The cofactors keep a normal square to an unevenly scaled surface, and turn it over in a mirrored one.
fn turnedNormal(frame: Frame, normal: vec3f) -> vec3f {
  let axes = frame.axes * (1.0 / length(frame.axes[0]));
  return mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
}
