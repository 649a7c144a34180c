/**
 * Distances from points to a mesh. The tree quarters the mesh's own order of triangles, which the
 * bake keeps roughly along a Morton curve, so building it sorts nothing.
 */
import { finishLeaf, LEAF_BYTES, setTriangle, squared, toLeaf } from './triangles';

/** Node n has the children 4n + 1 to 4n + 4, and holds their boxes: six vectors, with a lane for each. */
const NODE_BYTES = 6 * 16;

let nodes: usize = 0;
let leaves: usize = 0;
let firstLeaf = 0;
/** As a node. */
let lastLeaf = 0;

// The search in hand. Distances are squared.
let pointX = f32x4.splat(0);
let pointY = f32x4.splat(0);
let pointZ = f32x4.splat(0);
let best: f32 = 0;
let enough: f32 = 0;

function setBox(node: i32, least: v128, greatest: v128): void {
  const at = nodes + NODE_BYTES * ((node - 1) >> 2) + 4 * ((node - 1) & 3);
  v128.store_lane<f32>(at, least, 0, 0);
  v128.store_lane<f32>(at, least, 1, 16);
  v128.store_lane<f32>(at, least, 2, 32);
  v128.store_lane<f32>(at, greatest, 0, 48);
  v128.store_lane<f32>(at, greatest, 1, 64);
  v128.store_lane<f32>(at, greatest, 2, 80);
}

/** The same part of one child's box, along each axis. */
function cornerOf(at: usize): v128 {
  return f32x4(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), 0);
}

/** @param triangles At least one. */
export function build(positions: usize, indices: usize, triangles: i32): void {
  const count = (triangles + 3) >> 2;
  let places = 4;
  while (places < count) places *= 4;
  lastLeaf = firstLeaf = (places - 1) / 3;
  nodes = heap.alloc(NODE_BYTES * firstLeaf);
  leaves = heap.alloc(LEAF_BYTES * count);

  for (let node = firstLeaf + places - 1; node > 0; node--) {
    let least = f32x4.splat(Infinity);
    let greatest = f32x4.splat(-Infinity);
    const leaf = node - firstLeaf;
    for (let lane = 0; lane < 4 && leaf < 0; lane++) {
      least = f32x4.pmin(least, cornerOf(nodes + NODE_BYTES * node + 4 * lane));
      greatest = f32x4.pmax(greatest, cornerOf(nodes + NODE_BYTES * node + 4 * lane + 48));
    }
    if (leaf >= 0 && leaf < count) {
      for (let lane = 0; lane < 4; lane++) {
        const corners = indices + 12 * min(4 * leaf + lane, triangles - 1);
        const a = positions + 12 * load<u32>(corners);
        const b = positions + 12 * load<u32>(corners, 4);
        const c = positions + 12 * load<u32>(corners, 8);
        setTriangle(leaves + LEAF_BYTES * leaf, lane, a, b, c);
        least = f32x4.pmin(f32x4.pmin(least, v128.load(a)), f32x4.pmin(v128.load(b), v128.load(c)));
        greatest = f32x4.pmax(
          f32x4.pmax(greatest, v128.load(a)),
          f32x4.pmax(v128.load(b), v128.load(c)),
        );
      }
      finishLeaf(leaves + LEAF_BYTES * leaf);
    }
    setBox(node, least, greatest);
  }
}

function gap(point: v128, at: usize): v128 {
  const outside = f32x4.pmax(f32x4.sub(v128.load(at), point), f32x4.sub(point, v128.load(at, 48)));
  return f32x4.pmax(outside, f32x4.splat(0));
}

function tryLeaf(node: i32): void {
  const leaf = leaves + LEAF_BYTES * (node - firstLeaf);
  const found = toLeaf(leaf, pointX, pointY, pointZ, enough, best);
  if (!(found < best)) return;
  best = found;
  lastLeaf = node;
}

/** @param wanted A bit for each child. */
function searchChildren(node: i32, wanted: i32): void {
  const at = nodes + NODE_BYTES * node;
  const gaps = squared(gap(pointX, at), gap(pointY, at + 16), gap(pointZ, at + 32));
  let left = wanted;
  while (best > enough) {
    const near = left & i32x4.bitmask(f32x4.lt(gaps, f32x4.splat(best)));
    if (near === 0) return;
    // The boxes that are as good as reached come first, since they mostly end the search.
    const reached = near & i32x4.bitmask(f32x4.le(gaps, f32x4.splat(enough)));
    const lane = ctz(select(reached, near, reached));
    left &= ~(1 << lane);
    const child = 4 * node + 1 + lane;
    if (child < firstLeaf) searchChildren(child, 0xf);
    else tryLeaf(child);
  }
}

/** Climbs from the leaf where the last search ended, and searches the siblings on the way. */
function climb(limit: f32): void {
  const start = lastLeaf;
  best = limit;
  tryLeaf(start);
  for (let node = start; node > 0 && best > enough; node = (node - 1) >> 2)
    searchChildren((node - 1) >> 2, 0xf & ~(1 << ((node - 1) & 3)));
}

/** A point is left as soon as one triangle is within `near`, and so gets any distance up to that. */
export function distanceTo(point: v128, near: f32): f32 {
  pointX = v128.shuffle<f32>(point, point, 0, 0, 0, 0);
  pointY = v128.shuffle<f32>(point, point, 1, 1, 1, 1);
  pointZ = v128.shuffle<f32>(point, point, 2, 2, 2, 2);
  enough = near * near;
  // Nearly every point is within twice that, and a search with a limit opens far fewer boxes.
  const limit = enough * 4;
  climb(limit);
  if (best === limit) climb(Infinity);
  return sqrt(best);
}
