/** All that can be told of one placement by itself. It holds for every copy with the same scale. */
import { grown } from '../geometry/box';
import { clamp } from '../geometry/vector';
import type { Work } from '../work';
import { spotsOnCollider } from './collider-spots';
import type { FieldGauge, Spot } from './field-gauge';
import { spotsOnField } from './field-spots';
import {
  againstField,
  againstMesh,
  BESIDE,
  isShutInColliders,
  isShutInField,
  nearestCollider,
} from './judge';
import { spotsOnMesh } from './mesh-spots';
import { Ledger, lifted, type Observation, witnessOf } from './observation';
import type { Subject, SubjectSolid } from './subject';

/** Witnesses: on all of a creation's colliders, the least and the most on one, and on a solid's mesh. */
const ON_COLLIDERS = 6000;
const ON_ONE = [60, 600] as const;
const ON_MESH = 600;

/** A point of a collider against its own placement's field. Nothing if it is enclosed. */
function colliderAgainstField(
  field: FieldGauge,
  subject: Subject,
  spot: Spot,
  collider: number,
  spacing: number,
): Observation | undefined {
  const { colliders } = subject;
  // Within another collider, or on a face that another one touches.
  if ((nearestCollider(colliders, lifted(spot, BESIDE), collider)?.distance ?? 1) < 0)
    return undefined;
  const witness = againstField(field, spot, subject);
  const isEnclosed =
    witness.verdict !== 'clean' &&
    ((witness.isInside && subject.fieldCollides) ||
      isShutInColliders(colliders, collider, spot, witness.budget));
  if (isEnclosed) return undefined;
  const kind = witness.isInside ? 'collider-inside' : 'collider-outside';
  return { ...witnessOf(witness), kind, spacing, collider, slot: colliders[collider].slot };
}

/** A point of a field against its own mesh. Nothing if it is enclosed. */
export function fieldAgainstMesh(
  field: FieldGauge,
  subject: Subject,
  spot: Spot,
  solid: SubjectSolid,
  spacing: number,
): Observation | undefined {
  const witness = againstMesh(spot, solid);
  if (witness.verdict === 'red' && isShutInField(field, spot, witness.budget, subject.scope))
    return undefined;
  return { ...witness, kind: 'undrawn', spacing, solid: solid.group, slot: solid.slot };
}

/** Nothing deep within a collider, whose own witnesses tell of that, or where nothing could get. */
function fieldAgainstColliders(
  field: FieldGauge,
  subject: Subject,
  spot: Spot,
  solid: SubjectSolid,
  spacing: number,
): Observation | undefined {
  const { budget, group, slot } = solid;
  const { distance, position: nearest, index } = nearestCollider(subject.colliders, spot.position)!;
  const isRed = distance > budget;
  if (distance < -budget || (isRed && isShutInField(field, spot, budget, subject.scope)))
    return undefined;
  const witness = {
    ...spot,
    verdict: isRed ? 'red' : 'clean',
    nearest,
    gap: Math.abs(distance),
    budget,
  } as const;
  return { ...witness, kind: 'uncovered', spacing, solid: group, slot, collider: index };
}

function* examineColliders(field: FieldGauge, subject: Subject, ledger: Ledger): Work<void> {
  const count = clamp(ON_COLLIDERS / subject.colliders.length, ...ON_ONE);
  const finest = Math.min(...subject.solids.map(({ budget }) => budget));
  for (const [index, { shape }] of subject.colliders.entries()) {
    const { spots, spacing } = spotsOnCollider(shape, count, finest);
    for (const spot of spots) {
      ledger.enter('collider-field', colliderAgainstField(field, subject, spot, index, spacing));
      yield;
    }
  }
}

function* examineField(
  field: FieldGauge,
  subject: Subject,
  solid: SubjectSolid,
  ledger: Ledger,
): Work<void> {
  const needsCover = subject.colliders.length > 0 && !subject.fieldCollides;
  if (solid.isUnbaked && !needsCover) return;
  const { spots, spacing } = yield* solid.isUnbaked && solid.mesh
    ? spotsOnMesh(solid.mesh, solid.mesh.bounds, ON_MESH)
    : spotsOnField(field, solid);
  for (const spot of spots) {
    if (!solid.isUnbaked)
      ledger.enter('field-mesh', fieldAgainstMesh(field, subject, spot, solid, spacing));
    if (needsCover)
      ledger.enter('collider-field', fieldAgainstColliders(field, subject, spot, solid, spacing));
    yield;
  }
}

function* examineMesh(field: FieldGauge, solid: SubjectSolid, ledger: Ledger): Work<void> {
  const { mesh, scope, group, slot, budget } = solid;
  if (!mesh || solid.isUnbaked) return;
  const { spots, spacing } = yield* spotsOnMesh(mesh, grown(mesh.bounds, budget), ON_MESH);
  for (const spot of spots) {
    const witness = witnessOf(againstField(field, spot, { solids: [solid], scope }));
    ledger.enter('field-mesh', { ...witness, kind: 'stray', spacing, solid: group, slot });
    yield;
  }
}

export function* examine(field: FieldGauge, subject: Subject): Work<Ledger> {
  const ledger = new Ledger();
  yield* examineColliders(field, subject, ledger);
  for (const solid of subject.solids) {
    yield* examineField(field, subject, solid, ledger);
    yield* examineMesh(field, solid, ledger);
  }
  return ledger;
}
