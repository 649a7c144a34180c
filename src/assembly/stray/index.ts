/**
 * How far one mesh strays from another. It is found by sampling, ever more finely around the worst
 * places, since a proof would have to split every triangle down to the size of the error itself.
 *
 * A sample is a point, with its distance in the last lane. That is exact only if it is over the least
 * suspect share of the worst.
 */
import { build, distanceTo } from './tree';

/** For each round of splitting: a triangle takes part if one of its samples has this share of the worst. */
const SUSPECT = changetype<StaticArray<f32>>(memory.data<f32>([0.7, 0.85, 0.95]));
const ROUNDS = 3;

/** Covers what lies between the last samples. */
const MARGIN: f32 = 1.05;

let worst: f32 = 0;

function measure(point: v128): f32 {
  const distance = distanceTo(point, SUSPECT[0] * worst);
  if (distance > worst) worst = distance;
  return distance;
}

function halfway(a: v128, b: v128): v128 {
  return f32x4.mul(f32x4.add(a, b), f32x4.splat(0.5));
}

function middle(a: v128, b: v128): v128 {
  return f32x4.replace_lane(halfway(a, b), 3, measure(halfway(a, b)));
}

function squaredGap(a: v128, b: v128): f32 {
  const squares = f32x4.mul(f32x4.sub(a, b), f32x4.sub(a, b));
  return (
    f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2)
  );
}

/** @param within The greatest distance that is known inside the triangle. */
function refine(a: v128, b: v128, c: v128, within: f32, round: i32): void {
  const greatest = max(f32x4.extract_lane(f32x4.pmax(f32x4.pmax(a, b), c), 3), within);
  if (round === ROUNDS || greatest <= SUSPECT[round] * worst) return;
  // No point is farther from a corner than this.
  const reach = sqrt(max(max(squaredGap(a, b), squaredGap(b, c)), squaredGap(c, a)) / 3);
  if (greatest + reach <= MARGIN * worst) return;
  const ab = middle(a, b);
  const bc = middle(b, c);
  const ca = middle(c, a);
  refine(ab, bc, ca, within, round + 1);
  refine(a, ab, ca, 0, round + 1);
  refine(ab, b, bc, 0, round + 1);
  refine(ca, bc, c, 0, round + 1);
}

/** At the centroid, and at the middle of each edge, which is left to one of its two triangles. */
function measureInside(samples: usize, corners: usize): f32 {
  const a = load<u32>(corners);
  const b = load<u32>(corners, 4);
  const c = load<u32>(corners, 8);
  const pointA = v128.load(samples + 16 * a);
  const pointB = v128.load(samples + 16 * b);
  const pointC = v128.load(samples + 16 * c);
  const towards = f32x4.add(f32x4.sub(pointB, pointA), f32x4.sub(pointC, pointA));
  let greatest = measure(f32x4.add(pointA, f32x4.div(towards, f32x4.splat(3))));
  if (b <= c) greatest = max(greatest, measure(halfway(pointB, pointC)));
  if (c <= a) greatest = max(greatest, measure(halfway(pointC, pointA)));
  if (a <= b) greatest = max(greatest, measure(halfway(pointA, pointB)));
  return greatest;
}

/** Frees all that was allocated. */
export function reset(): void {
  heap.reset();
}

/** With room for a vector's load from its last position. */
export function allocate(bytes: usize): usize {
  return heap.alloc(bytes + 4);
}

export { build as setTarget };

/** As `mesh/levels/distance.ts` describes it. */
export function strayOf(
  positions: usize,
  vertices: i32,
  indices: usize,
  triangles: i32,
  isCoarser: bool,
  least: f32,
): f32 {
  worst = least / MARGIN;
  const samples = heap.alloc(16 * vertices);
  const inside = heap.alloc(4 * triangles);
  for (let v = 0; v < vertices; v++) {
    const point = v128.load(positions + 12 * v);
    v128.store(samples + 16 * v, f32x4.replace_lane(point, 3, isCoarser ? 0 : measure(point)));
  }
  for (let i = 0; i < triangles; i++)
    store<f32>(inside + 4 * i, isCoarser ? measureInside(samples, indices + 12 * i) : 0);
  for (let i = 0; i < triangles; i++) {
    const corners = indices + 12 * i;
    const a = v128.load(samples + 16 * load<u32>(corners));
    const b = v128.load(samples + 16 * load<u32>(corners, 4));
    const c = v128.load(samples + 16 * load<u32>(corners, 8));
    refine(a, b, c, load<f32>(inside + 4 * i), 0);
  }
  return MARGIN * worst;
}
