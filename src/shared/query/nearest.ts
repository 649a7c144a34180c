/**
 * Finds the nearest real surface, where the field may be only a bound.
 *
 * In a doorway the field reads the way to the cutter's own faces, which hang in the air, and is
 * zero on them if the cutter is flush with the wall. So a surface counts only once a point just
 * behind it has been found solid. Nearly always that point is down the gradient. Where it is not,
 * the ball is searched for solid points, and the surface is followed from those.
 */
import type { HalfSpace } from '../field/bounds';
import {
  add,
  dot,
  magnitude,
  normalized,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../geometry/vector';
import { FARTHEST } from './answers';
import { nearestWithin } from './half-spaces';
import { type Near, type Part, type Probe, SKIN } from './part';

/** In raw units: how far behind a surface it is confirmed, and how far that may be missed. */
const DEPTH = 16;
const DEEPEST = 128;

/** In raw units, of a value. */
const ROUNDING = 2;

const MOST_STEPS = 8;

/** A plane replaces an older one whose normal has a greater cosine with its own. */
const ALIKE = 0.999;
/** The least cosine at which a surface is met squarely. */
const SQUARELY = 0.98;

interface Search {
  /** It is made if the surface that was found is more than so many times as far as the value. */
  readonly doubt: number;
  /** Its cubes along each axis. */
  readonly across: number;
  /** How much wider than the ball they reach, so that some centres lie in a thin wall that only just enters it. */
  readonly widening: number;
}

const SEARCHES: readonly Search[] = [
  { doubt: 2, across: 4, widening: 1.5 },
  { doubt: 1.15, across: 2, widening: 1 },
];

/** Surfaces, in one search. */
const MOST_FOLLOWED = 4;

const UP: Vector = [0, 1, 0];

/** The side of the surface that is sought, as a probe at `offset` from the point sees it. */
function planeOf({ value, gradient }: Probe, offset: Vector, sign: number): HalfSpace | undefined {
  const slope = magnitude(gradient);
  if (slope === 0) return undefined;
  const normal = scaled(gradient, sign / slope);
  return { normal, offset: dot(normal, offset) - (sign * value) / slope };
}

function withPlane(plane: HalfSpace, older: readonly HalfSpace[]): HalfSpace[] {
  return [plane, ...older.filter(({ normal }) => dot(normal, plane.normal) < ALIKE).slice(0, 2)];
}

/** @param offset From the point to the surface, which lies in `plane`. */
function nearOf(point: Vector, offset: Vector, plane: HalfSpace, sign: number): Near {
  const size = magnitude(offset);
  // A point that counts as outside may yet be within the skin.
  const distance = size < DEEPEST && dot(offset, plane.normal) > 0 ? -sign * size : sign * size;
  const normal = size < DEPTH ? scaled(plane.normal, sign) : scaled(offset, -1 / distance);
  return { distance, position: add(point, offset), normal };
}

function nearer(a: Near | undefined, b: Near): Near {
  return a && Math.abs(a.distance) <= Math.abs(b.distance) ? a : b;
}

/**
 * Aims just behind the surface that the field points to. Where that is not solid, the field there
 * gives one more plane to get behind, so an edge or a corner is met exactly. From inside, it looks
 * for the air in the same way.
 */
function surfaceBehind(
  part: Part,
  point: Vector,
  first: HalfSpace,
  sign: number,
  thickening = 1,
): Near | undefined {
  const depth = DEPTH * thickening;
  let planes = [first];
  let nearest: Near | undefined;
  for (let step = 0; step < MOST_STEPS; step++) {
    const aim = nearestWithin(planes, depth);
    if (!aim || magnitude(aim) > 2 * FARTHEST) break;
    const probe = part.probe(add(point, aim));
    const plane = planeOf(probe, aim, sign);
    if (!plane) break;
    const { normal, offset } = plane;
    const isBehind = sign * probe.value < -SKIN;
    if (isBehind && offset - dot(normal, aim) <= DEEPEST * thickening) {
      const onPlanes = nearestWithin(planes, 0) ?? aim;
      const onSurface = add(onPlanes, scaled(normal, offset - dot(normal, onPlanes)));
      nearest = nearer(nearest, nearOf(point, onSurface, planes[0], sign));
      // A surface that was met at a slant comes nearer beside.
      if (planes.some((each) => dot(each.normal, normal) > SQUARELY)) break;
    }
    planes = withPlane(plane, isBehind ? [] : planes);
  }
  return nearest;
}

/** The surface down the gradient. */
export function surfaceBelow(part: Part, point: Vector, probe: Probe): Near | undefined {
  const sign = probe.value < -SKIN ? -1 : 1;
  const plane = planeOf(probe, ORIGIN, sign);
  if (!plane) return undefined;
  const slope = magnitude(probe.gradient);
  // Where the field is shallow, as it is under uneven scale, its skin is that much thicker.
  const thickening = 1 / Math.min(2 * slope, 1);
  const depth = DEPTH * thickening;
  // Beside a face or a ball the field is a true distance, and one value confirms it.
  if (Math.abs(slope - 1) < 1 - ALIKE) {
    const behind = part.valueAt(add(point, scaled(plane.normal, plane.offset - depth)), 2 * depth);
    if (Math.abs(sign * behind + depth) <= ROUNDING)
      return nearOf(point, scaled(plane.normal, plane.offset), plane, sign);
  }
  return surfaceBehind(part, point, plane, sign, thickening);
}

/** The last solid point on the way from a solid one to one that is not. All are offsets from the point. */
function lastSolid(part: Part, point: Vector, solid: Vector, free: Vector): Vector {
  for (let gap = magnitude(subtract(free, solid)); gap > DEPTH / 2; gap /= 2) {
    const middle = scaled(add(solid, free), 0.5);
    if (part.valueAt(add(point, middle), 0) < -SKIN) solid = middle;
    else free = middle;
  }
  return solid;
}

/** As `surfaceBelow`, but each plane is taken on the way out from a solid point, and so is never a phantom's. */
function surfaceAround(part: Part, point: Vector, solid: Vector): Near | undefined {
  let planes: HalfSpace[] = [];
  let aim: Vector | undefined = [0, 0, 0];
  let nearest: Near | undefined;
  for (let step = 0; aim && step < MOST_STEPS; step++) {
    const edge = lastSolid(part, point, solid, aim);
    const plane = planeOf(part.probe(add(point, edge)), edge, 1);
    if (!plane) break;
    const onPlane = add(edge, scaled(plane.normal, plane.offset - dot(plane.normal, edge)));
    if (!nearest || magnitude(onPlane) < nearest.distance)
      nearest = nearOf(point, onPlane, plane, 1);
    planes = withPlane(plane, planes);
    aim = nearestWithin(planes, DEPTH);
    if (!aim || part.valueAt(add(point, aim), 0) >= -SKIN) continue;
    const depth = -part.valueAt(add(point, aim), 0);
    const found = depth <= 2 * DEPTH && nearestWithin(planes, 0);
    if (found && magnitude(found) <= nearest.distance + DEPTH)
      return nearOf(point, found, plane, 1);
    if (magnitude(aim) >= magnitude(solid)) break;
    // The solid is hollow here, and its planes do not hold it.
    [solid, aim, planes] = [aim, [0, 0, 0], []];
  }
  return nearest;
}

/** A solid point in or beside a small cube. */
function solidNear(part: Part, point: Vector, centre: Vector, reach: number): Vector | undefined {
  for (let [step, at] = [0, centre]; step < 2; step++) {
    const plane = planeOf(part.probe(add(point, at)), at, 1);
    if (!plane) break;
    const way = dot(plane.normal, at) - plane.offset + 2 * DEPTH;
    if (way > reach) break;
    at = subtract(at, scaled(plane.normal, way));
    if (part.valueAt(add(point, at), 0) < -SKIN) return at;
  }
  return undefined;
}

/** Offsets of solid points that may be beside the nearest surface, the nearest first. */
function solidPointsWithin(part: Part, point: Vector, radius: number, search: Search): Vector[] {
  const found: Vector[] = [];
  const widest = search.widening * radius;
  let farthest = radius;
  const visit = (centre: Vector, half: number): void => {
    const [x, y, z] = centre;
    const gap = (along: number): number => Math.max(Math.abs(along) - half, 0);
    if (magnitude([gap(x), gap(y), gap(z)]) > farthest) return;
    const corner = Math.sqrt(3) * half;
    const reach = Math.min(corner * part.steepness, FARTHEST);
    const value = half === widest ? 0 : part.valueAt(add(point, centre), reach);
    if (value > reach) return;
    if (half * search.across <= widest || value < -reach) {
      const solid = value < -SKIN ? centre : solidNear(part, point, centre, 2 * corner);
      if (solid) found.push(solid);
      if (solid) farthest = Math.min(farthest, magnitude(solid));
      return;
    }
    // The octant that faces the point comes first.
    const toward = (along: number, isFar: number): number =>
      along + (along > 0 === !isFar ? -half : half) / 2;
    for (let i = 0; i < 8; i++)
      visit([toward(x, i & 1), toward(y, i & 2), toward(z, i & 4)], half / 2);
  };
  visit(ORIGIN, widest);
  return found.sort((a, b) => dot(a, a) - dot(b, b));
}

function searched(part: Part, point: Vector, radius: number, search: Search, known?: Near): Near[] {
  const found = known ? [known] : [];
  for (const solid of solidPointsWithin(part, point, radius, search)) {
    const isBehind = ({ position, normal }: Near): boolean =>
      dot(subtract(add(point, solid), position), normal) <= DEPTH;
    if (found.some(isBehind)) continue;
    const plane = planeOf(part.probe(add(point, solid)), solid, 1);
    let near = plane && plane.offset < 0 ? surfaceBehind(part, point, plane, 1) : undefined;
    if (!near || near.distance > magnitude(solid)) near = surfaceAround(part, point, solid);
    if (near && found.push(near) === MOST_FOLLOWED) break;
  }
  return found;
}

export function nearestSurface(part: Part, point: Vector, radius: number): Near | undefined {
  const reach = Math.min(radius * part.steepness, FARTHEST);
  if (part.valueAt(point, reach) > reach) return undefined;
  const probe = part.probe(point);
  let nearest = surfaceBelow(part, point, probe);
  if (probe.value < -SKIN) {
    const normal = magnitude(probe.gradient) > 0 ? normalized(probe.gradient) : UP;
    const position = subtract(point, scaled(normal, probe.value));
    return nearest ?? { distance: probe.value, position, normal };
  }
  const within = Math.max(Math.min(radius, nearest?.distance ?? radius), DEEPEST);
  const doubt = nearest ? (within - DEEPEST) / Math.max(probe.value, 1) : Infinity;
  const search = SEARCHES.find((each) => doubt > each.doubt);
  for (const near of search ? searched(part, point, within, search, nearest) : [])
    nearest = nearer(nearest, near);
  return nearest && nearest.distance <= radius ? nearest : undefined;
}
