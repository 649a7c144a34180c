// Gathers what the last picture knows of one pixel, if its triangle is in this page.
import package::generated::host::{CLUSTER_ROWS, CLUSTER_TRIANGLES, NONE};
import package::meshes::page::{batch, Cluster, PAGE_SHIFT, positionAt, triangleOf};
import package::scene::scene::{nodes, records};
import package::surface::record::surfaceAt;
import package::surface::shown::{alongPixel, sampling, texelUnder};
import package::view::rays::pixelSideAt;
import package::view::view::{pointOn, rayThrough};

struct Picked {
  fromEye: vec3f,
  id: u32,
  normal: vec3f,
  node: u32,
  // The triangle's corners, in the creation's frame.
  first: vec3f,
  // Its place in the node.
  triangle: u32,
  second: vec3f,
  level: u32,
  third: vec3f,
  material: u32,
  distance: f32,
  // Whether it is a screen or an opening, whose number is then in `material`.
  isFace: u32,
}

// Whether the record lies over one that has been picked already.
override IS_OVERLAY = false;

// In texels.
const FARTHEST = 8.0;

@group(0) @binding(9) var<storage, read> clusters: array<Cluster>;
@group(0) @binding(41) var visibility: texture_2d<u32>;
@group(0) @binding(90) var<uniform> pixel: vec2u;
@group(0) @binding(91) var<storage, read_write> picked: Picked;

@compute @workgroup_size(1)
fn main() {
  let texel = texelUnder(pixel);
  let seen = textureLoad(visibility, texel, 0).x;
  var surface = surfaceAt(texel);
  if surface.face != 0u && surface.slot != NONE {
    let distance = alongPixel(surface, pixel).distance;
    picked = Picked(pointOn(rayThrough(pixel), distance), 0u, surface.normal, 0u, vec3f(), 0u, vec3f(), 0u, vec3f(), surface.material, distance, 1u);
    return;
  }
  if seen == 0u {
    picked.id = select(NONE, picked.id, IS_OVERLAY);
    return;
  }
  let cluster = clusters[(seen - 1u) / CLUSTER_TRIANGLES];
  if cluster.tags >> PAGE_SHIFT != batch.page {
    return;
  }
  // At a silhouette, the ray through the pixel's centre may meet the tangent plane far from the surface.
  let centred = alongPixel(surface, pixel).distance;
  if abs(centred - surface.distance) * sampling.scale.y < FARTHEST * pixelSideAt(surface.distance) {
    surface.distance = centred;
  }
  let inCluster = (seen - 1u) % CLUSTER_TRIANGLES;
  let rows = triangleOf(cluster.address, inCluster);
  let triangle = (cluster.address - nodes[cluster.node].address) / CLUSTER_ROWS * CLUSTER_TRIANGLES + inCluster;
  picked = Picked(
    pointOn(rayThrough(pixel), surface.distance),
    records[cluster.slot].objectId,
    surface.normal,
    cluster.node,
    positionAt(rows.x),
    triangle,
    positionAt(rows.y),
    surface.level,
    positionAt(rows.z),
    surface.material,
    surface.distance,
    0u,
  );
}
