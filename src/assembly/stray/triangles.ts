/** The squared distance from a point to four triangles at once. */

/**
 * A leaf is 21 vectors, each with a lane for each triangle: a corner, the two edges from it, the unit
 * normal, the two directions that give a point's weights on those edges, and the reciprocal squared
 * lengths of all three edges.
 */
export const LEAF_BYTES = 21 * 16;
const CORNER = 0;
const U = 48;
const V = 96;
const NORMAL = 144;
const ON_U = 192;
const ON_V = 240;
const PER_SQUARE = 288;

/** Of the sine between its edges: a thinner triangle has no normal that float32 can trust, and counts as its edges. */
const SLIVER: f32 = 1e-5;

function dot(x: v128, y: v128, z: v128, vector: usize): v128 {
  return f32x4.add(
    f32x4.add(f32x4.mul(x, v128.load(vector)), f32x4.mul(y, v128.load(vector, 16))),
    f32x4.mul(z, v128.load(vector, 32)),
  );
}

export function squared(x: v128, y: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
}

function squaredAt(vector: usize): v128 {
  return squared(v128.load(vector), v128.load(vector, 16), v128.load(vector, 32));
}

function storeCross(to: usize, a: usize, b: usize, factor: v128): void {
  for (let axis = 0; axis < 3; axis++) {
    const next = 16 * ((axis + 1) % 3);
    const last = 16 * ((axis + 2) % 3);
    const component = f32x4.sub(
      f32x4.mul(v128.load(a + next), v128.load(b + last)),
      f32x4.mul(v128.load(a + last), v128.load(b + next)),
    );
    v128.store(to + 16 * axis, f32x4.mul(component, factor));
  }
}

/** Zero for an edge of no length. */
function reciprocal(square: v128): v128 {
  return v128.and(f32x4.div(f32x4.splat(1), square), f32x4.gt(square, f32x4.splat(1e-36)));
}

/** From the addresses of its three positions. */
export function setTriangle(leaf: usize, lane: i32, a: usize, b: usize, c: usize): void {
  for (let axis = 0; axis < 3; axis++) {
    const at = leaf + 16 * axis + 4 * lane;
    const corner = load<f32>(a + 4 * axis);
    store<f32>(at, corner, CORNER);
    store<f32>(at, load<f32>(b + 4 * axis) - corner, U);
    store<f32>(at, load<f32>(c + 4 * axis) - corner, V);
  }
}

/** After all four of its triangles are set. */
export function finishLeaf(leaf: usize): void {
  const uu = squaredAt(leaf + U);
  const vv = squaredAt(leaf + V);
  const ww = squared(
    f32x4.sub(v128.load(leaf, V), v128.load(leaf, U)),
    f32x4.sub(v128.load(leaf, V + 16), v128.load(leaf, U + 16)),
    f32x4.sub(v128.load(leaf, V + 32), v128.load(leaf, U + 32)),
  );
  v128.store(leaf, reciprocal(uu), PER_SQUARE);
  v128.store(leaf, reciprocal(vv), PER_SQUARE + 16);
  v128.store(leaf, reciprocal(ww), PER_SQUARE + 32);

  storeCross(leaf + NORMAL, leaf + U, leaf + V, f32x4.splat(1));
  const area = squaredAt(leaf + NORMAL);
  const isWide = f32x4.gt(area, f32x4.mul(f32x4.mul(uu, vv), f32x4.splat(SLIVER * SLIVER)));
  const perArea = v128.and(f32x4.div(f32x4.splat(1), f32x4.sqrt(area)), isWide);
  storeCross(leaf + NORMAL, leaf + U, leaf + V, perArea);
  // No point lies within a sliver, whose weights are NaN.
  const weighing = v128.or(perArea, v128.not(isWide));
  storeCross(leaf + ON_U, leaf + V, leaf + NORMAL, weighing);
  storeCross(leaf + ON_V, leaf + NORMAL, leaf + U, weighing);
}

function toSegment(x: v128, y: v128, z: v128, dx: v128, dy: v128, dz: v128, perSquare: v128): v128 {
  const projected = f32x4.add(f32x4.add(f32x4.mul(x, dx), f32x4.mul(y, dy)), f32x4.mul(z, dz));
  const along = f32x4.pmin(
    f32x4.pmax(f32x4.mul(projected, perSquare), f32x4.splat(0)),
    f32x4.splat(1),
  );
  return squared(
    f32x4.sub(x, f32x4.mul(along, dx)),
    f32x4.sub(y, f32x4.mul(along, dy)),
    f32x4.sub(z, f32x4.mul(along, dz)),
  );
}

function leastOf(lanes: v128): f32 {
  const halves = f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** It may stop at one that is within `enough`, and gives at least `best` if none is nearer than that. */
export function toLeaf(leaf: usize, px: v128, py: v128, pz: v128, enough: f32, best: f32): f32 {
  const x = f32x4.sub(px, v128.load(leaf, CORNER));
  const y = f32x4.sub(py, v128.load(leaf, CORNER + 16));
  const z = f32x4.sub(pz, v128.load(leaf, CORNER + 32));
  const height = dot(x, y, z, leaf + NORMAL);
  const toPlane = f32x4.mul(height, height);
  if (!v128.any_true(f32x4.lt(toPlane, f32x4.splat(best)))) return best;

  const s = dot(x, y, z, leaf + ON_U);
  const t = dot(x, y, z, leaf + ON_V);
  const isOver = v128.and(
    f32x4.ge(f32x4.pmin(s, t), f32x4.splat(0)),
    f32x4.le(f32x4.add(s, t), f32x4.splat(1)),
  );
  const toFace = leastOf(v128.bitselect(toPlane, f32x4.splat(Infinity), isOver));
  if (toFace <= enough) return toFace;

  const ux = v128.load(leaf, U);
  const uy = v128.load(leaf, U + 16);
  const uz = v128.load(leaf, U + 32);
  const vx = v128.load(leaf, V);
  const vy = v128.load(leaf, V + 16);
  const vz = v128.load(leaf, V + 32);
  const toNear = f32x4.pmin(
    toSegment(x, y, z, ux, uy, uz, v128.load(leaf, PER_SQUARE)),
    toSegment(x, y, z, vx, vy, vz, v128.load(leaf, PER_SQUARE + 16)),
  );
  const toFar = toSegment(
    f32x4.sub(x, ux),
    f32x4.sub(y, uy),
    f32x4.sub(z, uz),
    f32x4.sub(vx, ux),
    f32x4.sub(vy, uy),
    f32x4.sub(vz, uz),
    v128.load(leaf, PER_SQUARE + 32),
  );
  return leastOf(f32x4.pmin(f32x4.pmin(toNear, toFar), f32x4.splat(toFace)));
}
