// Marks where a selected placement lies behind something. Each draw is one placement, whose slot is
// its instance, as one node that is the whole of a part.
import package::cull::viewpoint::viewpoint;
import package::generated::host::{CLUSTER_ROWS, CLUSTER_TRIANGLES};
import package::meshes::page::{triangleOf, trianglesIn};
import package::motion::mount::{mountOn, placedAt};

struct Proxy {
  address: u32,
  // In the creation's metres. The proxy comes this much nearer, so that only what is surely hidden counts.
  error: f32,
  // A draw has as many as the creation's largest part needs.
  clusterCount: u32,
  // As a node's.
  joint: u32,
  weightRows: u32,
}

@group(0) @binding(82) var<uniform> proxy: Proxy;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> @builtin(position) vec4f {
  let cluster = index / (3u * CLUSTER_TRIANGLES);
  if cluster >= proxy.clusterCount {
    return vec4f(0.0, 0.0, 0.0, 1.0);
  }
  let address = proxy.address + CLUSTER_ROWS * cluster;
  let triangle = min(index / 3u % CLUSTER_TRIANGLES, trianglesIn(address) - 1u);
  let rows = triangleOf(address, triangle);
  let row = select(select(rows.z, rows.y, index % 3u == 1u), rows.x, index % 3u == 0u);
  let mount = mountOn(slot, proxy.joint, proxy.weightRows, viewpoint.origin, viewpoint.originRest);
  let frame = mount.frame;
  var clip = viewpoint.toClip * vec4f(placedAt(mount, row), 1.0);
  let stretch = max(length(frame.axes[0]), max(length(frame.axes[1]), length(frame.axes[2])));
  let nearer = 2.0 * proxy.error * stretch;
  // With parallel rays, depth falls by this much for each metre.
  let slope = length(transpose(viewpoint.toClip)[2].xyz);
  clip.z = select(clip.z * (1.005 + min(nearer / max(clip.w, 1e-9), 0.5)), clip.z + 0.001 + nearer * slope, slope > 0.0);
  return clip;
}

@fragment
fn fragment() -> @location(0) vec4f {
  return vec4f(1.0);
}
