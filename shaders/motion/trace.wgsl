// Follows each posed pixel of one page back to where it rests, and to where it was a frame ago. The
// way back is made of differences alone, so what has not moved has exactly none.
import package::generated::host::{CLUSTER_TRIANGLES, TILE};
import package::meshes::page::{batch, Cluster, PAGE_SHIFT, positionAt, triangleOf};
import package::motion::mount::{bends, blendedAt, memberRowOf, Mount, mountOf};
import package::motion::poses::{BACK, hasJumped, mapIn, PRESENT};
import package::motion::traces::{packTrace, Trace};
import package::scene::scene::{frameFrom, poseRowOf};
import package::surface::hit::hitOn;
import package::view::view::{isInView, rayThrough, view};

@group(0) @binding(9) var<storage, read> clusters: array<Cluster>;
@group(0) @binding(41) var visibility: texture_2d<u32>;
@group(0) @binding(253) var restPlacesOut: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(254) var waysBackOut: texture_storage_2d<rgba32uint, write>;

// `row` is the placement's.
fn traceOf(row: u32, mount: Mount, vertex: u32) -> Trace {
  var joint = mat3x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
  var jointBack = mat3x4f();
  var jumps = hasJumped(row);
  if bends(mount) {
    joint = blendedAt(mount, vertex, PRESENT);
    jointBack = blendedAt(mount, vertex, BACK);
    jumps |= hasJumped(memberRowOf(mount, vertex, 0u));
  } else if mount.joint != 0u {
    joint = mapIn(mount.joint, PRESENT);
    jointBack = mapIn(mount.joint, BACK);
    jumps |= hasJumped(mount.joint);
  }
  let rest = vec4f(positionAt(vertex), 1.0);
  let within = rest * jointBack;
  let back = vec4f(rest * joint + within, 1.0) * mapIn(row, BACK) + vec4f(within, 0.0) * mapIn(row, PRESENT);
  return Trace(rest.xyz, frameFrom(joint).axes, back, jumps);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  let seen = textureLoad(visibility, pixel.xy, 0).x;
  if !isInView(pixel.xy) || seen == 0u {
    return;
  }
  let cluster = clusters[(seen - 1u) / CLUSTER_TRIANGLES];
  let row = poseRowOf(cluster.slot);
  if cluster.tags >> PAGE_SHIFT != batch.page || row == 0u {
    return;
  }
  let vertices = triangleOf(cluster.address, (seen - 1u) % CLUSTER_TRIANGLES);
  let mount = mountOf(cluster, view.eye, view.eyeRest);
  let weights = hitOn(mount, vertices.xyz, rayThrough(pixel.xy)).weights;
  var sum = Trace();
  for (var i = 0u; i < 3u; i++) {
    let each = traceOf(row, mount, vertices[i]);
    sum.rest += weights[i] * each.rest;
    sum.axes += weights[i] * each.axes;
    sum.back += weights[i] * each.back;
    sum.hasJumped |= each.hasJumped;
  }
  let words = packTrace(sum);
  textureStore(restPlacesOut, pixel.xy, words[0]);
  textureStore(waysBackOut, pixel.xy, words[1]);
}
