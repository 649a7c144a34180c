// The last stage: culls one page's clusters and then their triangles, and lists the rest for one draw.
import package::cull::lists::tallies;
import package::cull::occlusion::{isOccluded, phase};
import package::cull::viewpoint::{Box, boxOf, isOutside, viewpoint};
import package::generated::host::{CLUSTER_TRIANGLES, LANES};
import package::glass::around::isAroundEye;
import package::glass::layer::DRAWS_GLASS;
import package::meshes::page::{batch, Cluster, MIRRORED, PAGE_SHIFT, positionAt, triangleOf, trianglesIn, TWO_SIDED, WAITING};
import package::motion::mount::{bends, Mount, mountOf, placedAt};
import package::motion::poses::boundsIn;

// It starts as `drawIndirect` wants.
struct Draw {
  vertexCount: atomic<u32>,
  instanceCount: atomic<u32>,
  firstVertex: u32,
  firstInstance: u32,
  wanted: atomic<u32>,
}

@group(0) @binding(9) var<storage, read_write> clusters: array<Cluster>;
@group(0) @binding(30) var<storage, read_write> triangles: array<u32>;
@group(0) @binding(31) var<storage, read_write> draws: array<Draw>;

var<private> backFacing: u32;
var<private> unsampled: u32;

// In pixels with y up, and then a value that is positive beyond the near plane.
fn projected(mount: Mount, row: u32) -> vec3f {
  let clip = viewpoint.toClip * vec4f(placedAt(mount, row), 1.0);
  return vec3f((0.5 * clip.xy / clip.w + 0.5) * viewpoint.size, clip.w - clip.z);
}

// False only for what the rasterizer would drop however it snapped the corners.
fn mayShow(mount: Mount, corners: vec3u, winding: f32) -> bool {
  let a = projected(mount, corners.x);
  let b = projected(mount, corners.y);
  let c = projected(mount, corners.z);
  let least = min(a, min(b, c));
  if !(least.z > 0.0) {
    return true;
  }
  let greatest = max(a.xy, max(b.xy, c.xy));
  let sides = greatest - least.xy;
  let snap = viewpoint.snap + 1e-5 * (sides.x + sides.y);
  let area = winding * determinant(mat2x2f(b.xy - a.xy, c.xy - a.xy));
  if area < -2.0 * snap * (sides.x + sides.y + snap) {
    backFacing++;
    return false;
  }
  let firstCentre = max(ceil(least.xy - 0.5 - snap), vec2f(0.0));
  let lastCentre = min(floor(greatest - 0.5 + snap), viewpoint.size - 1.0);
  unsampled += u32(any(firstCentre > lastCentre));
  return all(firstCentre <= lastCentre);
}

// A bit for each triangle that is kept.
fn survivorsOf(cluster: Cluster, mount: Mount) -> vec2u {
  // A section shows the backs of faces, so then neither winding is culled.
  let hasBack = !DRAWS_GLASS && all(viewpoint.section.xyz == vec3f()) && (cluster.tags & TWO_SIDED) == 0u;
  let winding = select(1.0, -1.0, (cluster.tags & MIRRORED) != 0u) * f32(hasBack);
  var kept = vec2u();
  for (var triangle = 0u; triangle < trianglesIn(cluster.address); triangle++) {
    if viewpoint.culls == 0u || mayShow(mount, triangleOf(cluster.address, triangle).xyz, winding) {
      kept |= select(vec2u(1u, 0u), vec2u(0u, 1u), triangle >= 32u) << vec2u(triangle & 31u);
    }
  }
  return kept;
}

// A cluster that bends leaves its own box, but not its skin's.
fn boxAround(cluster: Cluster, mount: Mount) -> Box {
  if bends(mount) {
    let bounds = boundsIn(mount.joint);
    return boxOf(mount.frame, bounds.least, bounds.greatest);
  }
  return boxOf(mount.frame, positionAt(cluster.address), positionAt(cluster.address + 1u));
}

fn list(cluster: u32, survivors: vec2u) {
  let count = countOneBits(survivors.x) + countOneBits(survivors.y);
  let first = atomicAdd(&draws[batch.draw].wanted, count);
  let room = min(count, max(arrayLength(&triangles), first) - first);
  var left = survivors;
  for (var i = 0u; i < room; i++) {
    let isLow = left.x != 0u;
    let triangle = select(32u + firstTrailingBit(left.y), firstTrailingBit(left.x), isLow);
    left &= left - select(vec2u(0u, 1u), vec2u(1u, 0u), isLow);
    triangles[first + i] = cluster * CLUSTER_TRIANGLES + triangle;
  }
  atomicAdd(&draws[batch.draw].vertexCount, 3u * room);
  atomicAdd(&tallies[phase.index].trianglesDrawn, room);
  atomicMax(&tallies[phase.index].triangleList, first + count);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) lane: vec3u, @builtin(num_workgroups) groups: vec3u) {
  if lane.x == 0u {
    atomicStore(&draws[batch.draw].instanceCount, 1u);
  }
  let count = min(atomicLoad(&tallies[0].clusterList), arrayLength(&clusters));
  for (var i = lane.x; i < count; i += groups.x * LANES) {
    let cluster = clusters[i];
    if cluster.tags >> PAGE_SHIFT != batch.page || (cluster.tags & WAITING) == 0u {
      continue;
    }
    let mount = mountOf(cluster, viewpoint.origin, viewpoint.originRest);
    let box = boxAround(cluster, mount);
    if viewpoint.culls == 1u && isOutside(box) {
      atomicAdd(&tallies[phase.index].clustersOutside, 1u);
    } else if !(DRAWS_GLASS && isAroundEye(cluster.slot, viewpoint.origin, viewpoint.originRest, 1.01)) && isOccluded(box) {
      atomicAdd(&tallies[phase.index].clustersOccluded, 1u);
      continue;
    } else {
      atomicAdd(&tallies[phase.index].clustersDrawn, 1u);
      list(i, survivorsOf(cluster, mount));
    }
    clusters[i].tags = cluster.tags & ~WAITING;
  }
  if backFacing + unsampled > 0u {
    atomicAdd(&tallies[phase.index].trianglesBackFacing, backFacing);
    atomicAdd(&tallies[phase.index].trianglesUnsampled, unsampled);
  }
}
