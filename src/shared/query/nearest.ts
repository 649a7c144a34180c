/**
 * Finds the nearest real surface, where the field may be only a bound.
 *
 * In a doorway the field reads the way to the cutter's own faces, which hang in the air, and is
 * zero on them if the cutter is flush with the wall. So a surface counts only once a point just
 * behind it has been found solid. Nearly always that point is down the gradient. Where it is not,
 * the ball is searched for solid points, and the surface is followed from those.
 */
import type { Vector } from '../geometry/vector';
import { FARTHEST, METRE } from './answers';
import {
  DEEPEST,
  DEPTH,
  MOST_STEPS,
  nearer,
  nearOf,
  planeOf,
  surfaceBehind,
  surfaceBelow,
  withPlane,
} from './descent';
import { nearestWithin, type Plane } from './half-spaces';
import { NO_OFFSET, Offset } from './offset';
import { type Near, type Part, SKIN } from './part';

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

const UP = new Offset(0, 1, 0);

/** How far off it may aim on its way to a surface within the radius. */
function detourFor(radius: number): number {
  return 2 * radius + METRE / 16;
}

/** The last solid point on the way from a solid one to one that is not. All are offsets from the point. */
function lastSolid(part: Part, point: Vector, solid: Offset, free: Offset): Offset {
  const way = free.plus(solid, -1);
  for (let share = 1 / 2; share * way.size > DEPTH / 4; share /= 2) {
    const farther = solid.plus(way, share);
    if (part.valueAt(farther.from(point), 0) < -SKIN) solid = farther;
  }
  return solid;
}

/** As `surfaceBehind`, but each plane is taken on the way out from a solid point, and so is never a phantom's. */
function surfaceAround(part: Part, point: Vector, solid: Offset): Near | undefined {
  let planes: Plane[] = [];
  let aim: Offset | undefined = NO_OFFSET;
  let nearest: Near | undefined;
  for (let step = 0; step < MOST_STEPS; step++) {
    const edge = lastSolid(part, point, solid, aim);
    const plane = planeOf(part.probe(edge.from(point)), edge, 1);
    if (!plane) break;
    nearest = nearer(nearest, nearOf(point, plane.footOf(edge), plane, 1));
    planes = withPlane(plane, planes);
    aim = nearestWithin(planes, DEPTH);
    if (!aim) break;
    const depth = -part.valueAt(aim.from(point), 0);
    if (depth <= SKIN) continue;
    const found = depth <= 2 * DEPTH && nearestWithin(planes, 0);
    if (found && found.size <= nearest.distance + DEPTH) return nearOf(point, found, plane, 1);
    if (aim.size >= solid.size) break;
    // The solid is hollow here, and its planes do not hold it.
    [solid, aim, planes] = [aim, NO_OFFSET, []];
  }
  return nearest;
}

/** A solid point in or beside a small cube. */
function solidNear(part: Part, point: Vector, at: Offset, reach: number): Offset | undefined {
  for (let step = 0; step < 2; step++) {
    const plane = planeOf(part.probe(at.from(point)), at, 1);
    if (!plane || 2 * DEPTH - plane.depthOf(at) > reach) break;
    at = plane.footOf(at, 2 * DEPTH);
    if (part.valueAt(at.from(point), 0) < -SKIN) return at;
  }
  return undefined;
}

/** Offsets of solid points that may be beside the nearest surface, the nearest first. */
function solidPointsWithin(part: Part, point: Vector, radius: number, search: Search): Offset[] {
  const found: Offset[] = [];
  const widest = search.widening * radius;
  let farthest = radius;
  const visit = (centre: Offset, half: number): void => {
    const { x, y, z } = centre;
    const gap = (along: number): number => Math.max(Math.abs(along) - half, 0);
    if (new Offset(gap(x), gap(y), gap(z)).size > farthest) return;
    const corner = Math.sqrt(3) * half;
    const reach = Math.min(corner * part.steepness, FARTHEST);
    const value = half === widest ? 0 : part.valueAt(centre.from(point), reach);
    if (value > reach) return;
    if (half * search.across <= widest || value < -reach) {
      const solid = value < -SKIN ? centre : solidNear(part, point, centre, 2 * corner);
      if (solid) found.push(solid);
      if (solid) farthest = Math.min(farthest, solid.size);
      return;
    }
    // The octant that faces the point comes first.
    const toward = (along: number, isFar: number): number =>
      along + (along > 0 === !isFar ? -half : half) / 2;
    for (let i = 0; i < 8; i++)
      visit(new Offset(toward(x, i & 1), toward(y, i & 2), toward(z, i & 4)), half / 2);
  };
  visit(NO_OFFSET, widest);
  return found.sort((a, b) => a.size - b.size);
}

function searched(
  part: Part,
  point: Vector,
  radius: number,
  search: Search,
  known?: Near,
): Near | undefined {
  const found = known ? [known] : [];
  for (const solid of solidPointsWithin(part, point, radius, search)) {
    const isBehind = ({ distance, normal }: Near): boolean =>
      solid.dot(Offset.of(normal)) + distance <= DEPTH;
    if (found.some(isBehind)) continue;
    const plane = planeOf(part.probe(solid.from(point)), solid, 1);
    let near =
      plane && plane.level < 0
        ? surfaceBehind(part, point, plane, 1, detourFor(radius))
        : undefined;
    if (!near || near.distance > solid.size) near = surfaceAround(part, point, solid);
    if (near && found.push(near) === MOST_FOLLOWED) break;
  }
  return found.reduce<Near | undefined>(nearer, undefined);
}

export function nearestSurface(part: Part, point: Vector, radius: number): Near | undefined {
  const reach = Math.min(radius * part.steepness, FARTHEST);
  if (part.valueAt(point, reach) > reach) return undefined;
  const probe = part.probe(point);
  const { value } = probe;
  const below = surfaceBelow(part, point, probe, value < -SKIN ? undefined : detourFor(radius));
  if (value < -SKIN) {
    const normal = planeOf(probe, NO_OFFSET, 1)?.normal ?? UP;
    return (
      below ?? { distance: value, position: normal.from(point, -value), normal: normal.toVector() }
    );
  }
  const within = Math.max(Math.min(radius, below?.distance ?? radius), DEEPEST);
  const doubt = below ? (within - DEEPEST) / Math.max(value, 1) : Infinity;
  const search = SEARCHES.find((each) => doubt > each.doubt);
  const nearest = search ? searched(part, point, within, search, below) : below;
  return nearest && nearest.distance <= radius ? nearest : undefined;
}
