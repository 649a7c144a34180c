/**
 * Holds one point against a field, a mesh or some colliders. Clean takes a real surface within the
 * budget, and red takes grounds that there is none. Whatever has neither is unknown.
 */
import type { Verdict, Witness } from '../protocol/diagnostics';
import type { Scope } from '../query/answers';
import { type Nearest, nearestOn } from '../sim/colliders';
import type { SubjectCollider } from './collision';
import { ARITHMETIC, type FieldGauge, type FieldSpot, ROUNDING, type Spot } from './field-gauge';
import { lifted } from './observation';
import { budgetOf, nearestTriangle, type SubjectSolid } from './subject';

/** In metres: how far beside a surface its sides are asked for. */
export const BESIDE = 2 * ARITHMETIC;

/** A far surface is sought in so many rounds, each of four times the radius. */
const ROUNDS = 7;

export interface FieldWitness extends Witness {
  readonly isInside: boolean;
  readonly found: FieldSpot | undefined;
}

/** Some solids of one placement. */
export interface Solids {
  readonly solids: readonly SubjectSolid[];
  readonly scope: Scope;
}

function farSurface(
  field: FieldGauge,
  { position }: Spot,
  from: number,
  scope: Scope,
): FieldSpot | undefined {
  for (let round = 0, radius = from; round < ROUNDS; round++, radius *= 4) {
    const found = field.surfacesNear(position, radius, scope).at(0);
    if (found) return found;
  }
  return undefined;
}

/**
 * Where the field is only a bound, as in a doorway or under an uneven scale, its value proves little.
 * A search that finds no surface is then believed if the mesh has none there either.
 */
export function againstField(
  field: FieldGauge,
  spot: Spot,
  { solids, scope }: Solids,
): FieldWitness {
  const { position, normal } = spot;
  const widest = Math.max(...solids.map(({ budget }) => budget));
  const allowedAt = (found: FieldSpot | undefined): number =>
    (found && solids.find(({ group }) => group === found.solid)?.budget) ?? widest;
  const isWithin = (found: FieldSpot): boolean => Math.abs(found.distance) <= allowedAt(found);
  const near = field.surfacesNear(position, widest, scope);
  const isInside = near.length > 0 && near[0].distance < -ROUNDING;
  const judged = (verdict: Verdict, found: FieldSpot | undefined): FieldWitness => ({
    verdict,
    position,
    normal,
    nearest: found?.position ?? null,
    gap: found ? Math.abs(found.distance) : null,
    budget: allowedAt(found),
    isInside,
    found,
  });

  const close = (isInside ? [near[0]] : near).find(isWithin);
  if (close && (!isInside || field.isAir(lifted(close, BESIDE), scope)))
    return judged('clean', close);
  const hit = nearestTriangle(solids, position);
  const found = near.at(0) ?? farSurface(field, spot, (hit?.distance ?? 0) + 2 * widest, scope);
  // The wider search may find what the narrow one missed.
  if (found && !isInside && isWithin(found)) return judged('clean', found);
  const agrees =
    solids.every(({ mesh }) => mesh) && hit !== undefined && hit.distance > budgetOf(hit);
  const isRed = !close && (agrees || field.provesClear(position, allowedAt(found), scope));
  return judged(isRed ? 'red' : 'unknown', found);
}

/** A hit has its own budget. Without one the witness is unknown, and has the budget that is given. */
export function againstTriangle(
  { position, normal }: Spot,
  hit: ReturnType<typeof nearestTriangle>,
  otherwise: number,
): Witness {
  if (!hit)
    return { verdict: 'unknown', position, normal, nearest: null, gap: null, budget: otherwise };
  const [gap, budget] = [hit.distance, budgetOf(hit)];
  return {
    verdict: gap <= budget ? 'clean' : 'red',
    position,
    normal,
    nearest: hit.position,
    gap,
    budget,
  };
}

export function againstMesh(spot: Spot, { mesh, budget }: SubjectSolid): Witness {
  // Nearly all are found by the short search.
  const hit = mesh?.nearest(spot.position, budget) ?? mesh?.nearest(spot.position);
  return againstTriangle(spot, hit, budget);
}

/** Exact outside them all. Within one, the union's surface may be farther. */
export function nearestCollider(
  colliders: readonly SubjectCollider[],
  point: Spot['position'],
  except?: number,
): (Nearest & { readonly index: number }) | undefined {
  let nearest: (Nearest & { index: number }) | undefined;
  colliders.forEach(({ shape }, index) => {
    const found = index === except ? undefined : nearestOn(shape, point);
    if (found && found.distance < (nearest?.distance ?? Infinity)) nearest = { ...found, index };
  });
  return nearest;
}

/**
 * Whether no free ball of this radius touches a surface there, as in the groove where two rounded
 * boxes meet. A ball of half a cell's diagonal always holds a point of the lattice, and a narrower
 * void need not. Only a real surface blocks it, and never a bound.
 */
export function isShutInField(
  field: FieldGauge,
  spot: Spot,
  radius: number,
  scope: Scope,
): boolean {
  return field
    .surfacesNear(lifted(spot, radius), radius, scope)
    .some(({ distance }) => distance < radius - BESIDE);
}

/** Likewise, by the other colliders. */
export function isShutInColliders(
  colliders: readonly SubjectCollider[],
  own: number,
  spot: Spot,
  radius: number,
): boolean {
  return (
    (nearestCollider(colliders, lifted(spot, radius), own)?.distance ?? Infinity) <
    radius - ROUNDING
  );
}
