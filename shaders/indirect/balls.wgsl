// The debug view of the probes: each is a white ball in its own light, and a buried one is red.
import package::exposure::exposure::exposure;
import package::generated::host::{NONE, PROBE_LEVELS, TILE};
import package::indirect::probes::{ALIVE, IDLE, MATT_MAP, placeInMap, probeLevels, probeLightAt, probes, slotOf, tagOf};
import package::nits::nits::{litAt, storeLit};
import package::surface::record::surfaceAt;
import package::trace::walk::ratesOf;
import package::view::view::{isInView, rayThrough};

// In spacings. With its offset, a ball stays within the cube around its lattice point.
const RADIUS = 0.08;

// Whether a finer level has probes at a position.
fn isCovered(level: u32, position: vec3f) -> bool {
  let finer = probeLevels[max(level, 1u) - 1u];
  let place = (position - finer.corner) / finer.spacing;
  return level > 0u && all(place > vec3f(-4.0)) && all(place < vec3f(finer.count) + 3.0);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = rayThrough(pixel.xy);
  let rates = ratesOf(ray.direction);
  let surface = surfaceAt(pixel.xy);
  var nearest = select(surface.distance, 1e30, surface.slot == NONE);
  var lit = litAt(pixel.xy);
  for (var level = 0u; level < PROBE_LEVELS; level++) {
    let own = probeLevels[level];
    let start = (ray.start - own.corner) / own.spacing;
    let enters = (select(vec3f(-0.5), vec3f(own.count) - 0.5, rates < vec3f()) - start) * rates;
    var along = max(max(enters.x, enters.y), max(enters.z, 0.0));
    for (var turn = 0u; turn < dot(own.count, vec3u(1u)) && along * own.spacing < nearest; turn++) {
      let point = floor(start + (along + 1e-3) * ray.direction + 0.5);
      if any(point < vec3f()) || any(point >= vec3f(own.count)) {
        break;
      }
      let leaves = (point + 0.5 * sign(rates) - start) * rates;
      along = min(leaves.x, min(leaves.y, leaves.z));
      let slot = slotOf(level, vec3u(point));
      let centre = point + probes[slot].offset - start;
      let aside = centre - dot(centre, ray.direction) * ray.direction;
      let inside = RADIUS * RADIUS - dot(aside, aside);
      let reach = dot(centre, ray.direction) - sqrt(max(inside, 0.0));
      let isShown = probes[slot].tag == tagOf(level, vec3u(point)) && probes[slot].standing != IDLE;
      if isShown && inside > 0.0 && reach > 2.0 * RADIUS && reach * own.spacing < nearest && !isCovered(level, own.corner + point * own.spacing) {
        nearest = reach * own.spacing;
        let light = probeLightAt(slot, MATT_MAP, placeInMap(reach * ray.direction - centre)).rgb;
        lit.light = select(vec3f(0.6, 0.02, 0.02) / exposure(), light, probes[slot].standing == ALIVE);
      }
    }
  }
  storeLit(pixel.xy, lit);
}
