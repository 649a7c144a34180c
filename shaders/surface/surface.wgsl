// Turns the visibility record into each pixel's surface, for the triangles of one page.
import package::generated::host::{CLUSTER_TRIANGLES, NONE, TILE};
import package::meshes::page::{batch, Cluster, MIRRORED, PAGE_SHIFT, triangleOf, TWO_SIDED};
import package::motion::mount::{mountOf, normalOn};
import package::scene::scene::{nodes, turnedNormal};
import package::surface::hit::hitOn;
import package::surface::record::{packSurface, Surface};
import package::view::view::{isInView, Ray, rayThrough, view};

@group(0) @binding(9) var<storage, read> clusters: array<Cluster>;
@group(0) @binding(13) var<storage, read> palettes: array<u32>;
@group(0) @binding(41) var visibility: texture_2d<u32>;
@group(0) @binding(42) var surfacesOut: texture_storage_2d<rgba32uint, write>;

fn surfaceOf(cluster: Cluster, triangle: u32, line: Ray) -> Surface {
  let ray = line.direction;
  let rows = triangleOf(cluster.address, triangle);
  let mount = mountOf(cluster, view.eye, view.eyeRest);
  let hit = hitOn(mount, rows.xyz, line);
  let facing = dot(hit.face, ray);
  let own = hit.weights.x * normalOn(mount, rows.x) + hit.weights.y * normalOn(mount, rows.y)
    + hit.weights.z * normalOn(mount, rows.z);
  let turned = turnedNormal(mount.frame, own);
  // The front of a two-sided triangle is the side that is seen.
  let isReversed = select((cluster.tags & MIRRORED) != 0u, facing > 0.0, (cluster.tags & TWO_SIDED) != 0u);
  let winding = select(1.0, -1.0, isReversed);
  let normal = select(hit.face, turned, dot(own, own) > 1e-8) * winding;
  let material = palettes[nodes[cluster.node].palette + rows.w];

  // A ray that comes through the section and meets the back of a face has been inside the solid.
  let inward = dot(view.section.xyz, ray);
  if inward < 0.0 && winding * facing > 0.0 {
    let toCut = (view.section.w - dot(view.section.xyz, line.start)) / inward;
    return Surface(cluster.slot, view.section.xyz, toCut, material, nodes[cluster.node].level, true, 0u);
  }
  return Surface(cluster.slot, normal, hit.distance, material, nodes[cluster.node].level, false, 0u);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let seen = textureLoad(visibility, pixel.xy, 0).x;
  if seen == 0u {
    textureStore(surfacesOut, pixel.xy, vec4u(NONE, 0u, 0u, 0u));
    return;
  }
  let cluster = clusters[(seen - 1u) / CLUSTER_TRIANGLES];
  if cluster.tags >> PAGE_SHIFT == batch.page {
    let surface = surfaceOf(cluster, (seen - 1u) % CLUSTER_TRIANGLES, rayThrough(pixel.xy));
    textureStore(surfacesOut, pixel.xy, packSurface(surface));
  }
}
