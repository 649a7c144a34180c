/** Where a solid can be. Unbounded is a state of its own, never a large box. */
import { type Affine, mapDirection, normalTransform } from '../geometry/affine';
import { type Box, enclosing, enclosingAll, mapBox, overlap, pointBox } from '../geometry/box';
import { add, cross, dot, magnitude, scaled, type Vector } from '../geometry/vector';

/** The points p with `normal·p <= offset`. The normal has unit length. */
export interface HalfSpace {
  readonly normal: Vector;
  readonly offset: number;
}

export type Bounds =
  | { readonly state: 'empty' }
  | { readonly state: 'bounded'; readonly box: Box }
  /** Within all of these half-spaces. Intersections collect them, until they close a polytope. */
  | { readonly state: 'unbounded'; readonly within: readonly HalfSpace[] };

export const EMPTY: Bounds = { state: 'empty' };
export const EVERYWHERE: Bounds = { state: 'unbounded', within: [] };

/** Closing a polytope costs the fourth power of this. */
const MOST_HALF_SPACES = 48;
const PARALLEL = 1e-9;

export function bounded(box: Box | undefined): Bounds {
  return box ? { state: 'bounded', box } : EMPTY;
}

export function unite(a: Bounds, b: Bounds): Bounds {
  if (a.state === 'empty') return b;
  if (b.state === 'empty') return a;
  if (a.state === 'unbounded' || b.state === 'unbounded') return EVERYWHERE;
  return bounded(enclosing(a.box, b.box));
}

export function intersect(a: Bounds, b: Bounds): Bounds {
  if (a.state === 'empty' || b.state === 'empty') return EMPTY;
  if (a.state === 'bounded') return b.state === 'bounded' ? bounded(overlap(a.box, b.box)) : a;
  if (b.state === 'bounded') return b;
  const within = [...a.within, ...b.within].slice(-MOST_HALF_SPACES);
  if (isOpen(within)) return { state: 'unbounded', within };
  return bounded(enclosingAll(cornersWithin(within).map(pointBox)));
}

export function transformBounds(bounds: Bounds, affine: Affine): Bounds {
  if (bounds.state === 'empty') return bounds;
  if (bounds.state === 'bounded') return bounded(mapBox(affine, bounds.box));
  const within = bounds.within.map((halfSpace) => {
    const normal = mapDirection(normalTransform(affine), halfSpace.normal);
    const offset = halfSpace.offset + dot(normal, affine.origin);
    return { normal: scaled(normal, 1 / magnitude(normal)), offset: offset / magnitude(normal) };
  });
  return { state: 'unbounded', within };
}

/** Applies a rule that is stated for boxes. What was unbounded may then be anywhere. */
export function withBox(bounds: Bounds, rule: (box: Box) => Box): Bounds {
  if (bounds.state === 'bounded') return bounded(rule(bounds.box));
  return bounds.state === 'empty' ? EMPTY : EVERYWHERE;
}

/** Whether some ray stays in every half-space. If one does, one along two of their planes does. */
function isOpen(halfSpaces: readonly HalfSpace[]): boolean {
  const lines = halfSpaces
    .flatMap((a) => halfSpaces.map((b) => cross(a.normal, b.normal)))
    .filter((line) => magnitude(line) > PARALLEL);
  const escapes = (line: Vector): boolean =>
    halfSpaces.every(({ normal }) => dot(normal, line) <= PARALLEL * magnitude(line));
  return lines.length === 0 || lines.some(escapes);
}

function cornersWithin(halfSpaces: readonly HalfSpace[]): Vector[] {
  const corners = halfSpaces.flatMap((a, i) =>
    halfSpaces.slice(0, i).flatMap((b, j) => halfSpaces.slice(0, j).flatMap((c) => meet(a, b, c))),
  );
  return corners.filter((corner) => {
    const rounding = 1e-9 * (1 + magnitude(corner));
    return halfSpaces.every(({ normal, offset }) => dot(normal, corner) <= offset + rounding);
  });
}

/** The point on all three planes, if there is just one. */
function meet(a: HalfSpace, b: HalfSpace, c: HalfSpace): Vector[] {
  const volume = dot(a.normal, cross(b.normal, c.normal));
  if (Math.abs(volume) < PARALLEL) return [];
  const term = (own: HalfSpace, p: HalfSpace, q: HalfSpace): Vector =>
    scaled(cross(p.normal, q.normal), own.offset / volume);
  return [add(add(term(a, b, c), term(b, c, a)), term(c, a, b))];
}
