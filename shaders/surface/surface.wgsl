// Turns the visibility record into each pixel's surface, for the triangles of one page.
import package::generated::host::{CLUSTER_TRIANGLES, NONE, TILE};
import package::meshes::normals::unpackNormal;
import package::meshes::page::{batch, Cluster, MIRRORED, page, PAGE_SHIFT, positionAt, triangleOf, TWO_SIDED};
import package::scene::scene::{frameOf, nodes, turnedNormal};
import package::surface::record::{packSurface, Surface};
import package::view::view::{isInView, Ray, rayThrough, view};

@group(0) @binding(9) var<storage, read> clusters: array<Cluster>;
@group(0) @binding(13) var<storage, read> palettes: array<u32>;
@group(0) @binding(41) var visibility: texture_2d<u32>;
@group(0) @binding(42) var surfacesOut: texture_storage_2d<rgba32uint, write>;

fn surfaceOf(cluster: Cluster, triangle: u32, line: Ray) -> Surface {
  let ray = line.direction;
  let rows = triangleOf(cluster.address, triangle);
  let frame = frameOf(cluster.slot, view.eye, view.eyeRest);
  let first = positionAt(rows.x);
  let corner = frame.axes * first + frame.offset - line.start;
  let u = frame.axes * (positionAt(rows.y) - first);
  let v = frame.axes * (positionAt(rows.z) - first);
  let face = cross(u, v);
  let across = cross(ray, corner);
  let facing = dot(face, ray);
  let hit = select(vec2f(1.0 / 3.0), vec2f(dot(v, across), -dot(u, across)) / -facing, facing != 0.0);

  // The rasterizer snaps corners, so the ray may pass just outside a sliver, and meet its plane far away.
  let exact = vec3f(1.0 - hit.x - hit.y, hit);
  let weights = saturate(exact) / dot(saturate(exact), vec3f(1.0));
  let isInside = all(exact >= vec3f(0.0)) && facing != 0.0;
  let distance = select(dot(corner + weights.y * u + weights.z * v, ray), dot(face, corner) / facing, isInside);

  let own = weights.x * unpackNormal(page[rows.x].w) + weights.y * unpackNormal(page[rows.y].w)
    + weights.z * unpackNormal(page[rows.z].w);
  let turned = turnedNormal(frame, own);
  // The front of a two-sided triangle is the side that is seen.
  let isReversed = select((cluster.tags & MIRRORED) != 0u, facing > 0.0, (cluster.tags & TWO_SIDED) != 0u);
  let winding = select(1.0, -1.0, isReversed);
  let normal = select(face, turned, dot(own, own) > 1e-8) * winding;
  let material = palettes[nodes[cluster.node].palette + rows.w];

  // A ray that comes through the section and meets the back of a face has been inside the solid.
  let inward = dot(view.section.xyz, ray);
  if inward < 0.0 && winding * facing > 0.0 {
    let toCut = (view.section.w - dot(view.section.xyz, line.start)) / inward;
    return Surface(cluster.slot, view.section.xyz, toCut, material, nodes[cluster.node].level, true);
  }
  return Surface(cluster.slot, normal, distance, material, nodes[cluster.node].level, false);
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
