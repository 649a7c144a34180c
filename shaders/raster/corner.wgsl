// A corner of a listed triangle, pulled by the index of its vertex.
import package::cull::viewpoint::viewpoint;
import package::generated::host::CLUSTER_TRIANGLES;
import package::meshes::page::{Cluster, MIRRORED, triangleOf, TWO_SIDED};
import package::motion::mount::{Mount, mountOf, placedAt};
import package::scene::scene::records;

@group(0) @binding(9) var<storage, read> clusters: array<Cluster>;
@group(0) @binding(30) var<storage, read> triangles: array<u32>;

struct Corner {
  clip: vec4f,
  position: vec3f,
  // For the visibility record, in which zero is the sky.
  record: u32,
  cluster: Cluster,
  // Of its vertex, in the page.
  row: u32,
}

// The lists are in no fixed order, so faces that coincide must not tie. Each id has one of 16 steps.
const TIE_STEP = 1.0 / 1048576.0;

fn projected(mount: Mount, row: u32) -> vec3f {
  return (viewpoint.toClip * vec4f(placedAt(mount, row), 1.0)).xyw;
}

// The rasterizer drops what winds clockwise. This also holds for corners behind the eye.
fn isClockwise(mount: Mount, rows: vec4u) -> bool {
  let first = projected(mount, rows.x);
  return dot(first, cross(projected(mount, rows.y) - first, projected(mount, rows.z) - first)) < 0.0;
}

fn cornerAt(index: u32) -> Corner {
  let triangle = triangles[index / 3u];
  let cluster = clusters[triangle / CLUSTER_TRIANGLES];
  let rows = triangleOf(cluster.address, triangle % CLUSTER_TRIANGLES);
  let mount = mountOf(cluster, viewpoint.origin, viewpoint.originRest);
  var isReversed = (cluster.tags & MIRRORED) != 0u;
  if (cluster.tags & TWO_SIDED) != 0u {
    isReversed = isClockwise(mount, rows);
  }
  let corner = select(index % 3u, 2u - index % 3u, isReversed);
  let row = select(select(rows.z, rows.y, corner == 1u), rows.x, corner == 0u);
  let position = placedAt(mount, row);
  var clip = viewpoint.toClip * vec4f(position, 1.0);
  // Only the camera holds eyes. In a shadow map a tie does no harm, and the step would.
  clip.z *= 1.0 + TIE_STEP * f32(viewpoint.holdsEyes * (records[cluster.slot].objectId & 15u));
  return Corner(clip, position, triangle + 1u, cluster, row);
}

// Under a section, the inside of a solid's base wins over the floor that it stands on.
fn biasedDepth(depth: f32, isFront: bool) -> f32 {
  return depth * select(1.0005, 1.0, isFront);
}
