/** Holds a tick's contacts against the field and the mesh. Each is taken back to where its placement rests. */
import { type Affine, inverse } from '../geometry/affine';
import type { Comparison, JudgedContact, Witness } from '../protocol/diagnostics';
import type { CharacterPose, ContactReport } from '../sim/snapshot';
import { fieldAgainstMesh } from './examination';
import type { FieldGauge, Spot } from './field-gauge';
import { againstField, againstTriangle, nearestCollider } from './judge';
import { carried, type Observation, witnessOf } from './observation';
import { SEARCH } from './site';
import { nearestTriangle, solidNamed, type Subject } from './subject';

/** In metres: contacts this near each other are of one place. */
const SPACING = 0.25;

/** From where a placement's slot rests to where it is. Nothing if it has not moved. */
export type Motions = (subject: Subject, slot: string | undefined) => Affine | undefined;

/** A miss tells nothing, and nor does a wall: the ground that was meant may be another. */
function supportOf(
  subject: Subject,
  spot: Spot,
  steepest: number,
  motion: Affine | undefined,
): Witness {
  const hit = nearestTriangle(subject.solids, spot.position, SEARCH * subject.budget);
  const isWall = hit && carried(hit, motion).normal[1] < Math.cos((steepest * Math.PI) / 180);
  return againstTriangle(spot, isWall ? undefined : hit, subject.budget);
}

/** Each is at rest. One that is enclosed is undefined. */
export function observeContact(
  field: FieldGauge,
  subject: Subject,
  contact: ContactReport,
  characters: readonly CharacterPose[],
  motions: Motions,
): Map<Comparison, Observation | undefined> {
  const { other, mover, isGround } = contact;
  const touched = other.kind === 'field' ? solidNamed(subject, other.solid) : undefined;
  const slot = other.kind === 'collider' ? subject.colliders.at(other.index)?.slot : touched?.slot;
  const motion = motions(subject, slot);
  const spot = carried(
    { position: contact.position, normal: contact.normal },
    motion && inverse(motion),
  );
  const observed = new Map<Comparison, Observation | undefined>();

  let [onField, solid] = [spot as Spot | undefined, touched];
  if (!touched) {
    const witness = againstField(field, spot, subject);
    const collider =
      other.kind === 'collider'
        ? other.index
        : nearestCollider(subject.colliders, spot.position)?.index;
    const kind = witness.isInside ? 'collider-inside' : 'collider-outside';
    observed.set('collider-field', {
      ...witnessOf(witness),
      kind,
      spacing: SPACING,
      collider,
      slot,
    });
    [onField, solid] = [witness.found, solidNamed(subject, witness.found?.solid)];
  }
  if (onField && solid && !solid.isUnbaked)
    observed.set('field-mesh', fieldAgainstMesh(field, subject, onField, solid, SPACING));

  const walker =
    isGround && mover.kind === 'character'
      ? characters.find(({ name }) => name === mover.name)
      : undefined;
  if (walker) {
    const witness = supportOf(subject, spot, walker.traits.slope, motion);
    observed.set('support', { ...witness, kind: 'unsupported', spacing: SPACING, slot });
  }
  return observed;
}

/** The worst of its witnesses. Nothing if it has none. */
export function verdictOf({ witnesses }: JudgedContact): Witness['verdict'] | undefined {
  const verdicts = Object.values(witnesses).map(({ verdict }) => verdict);
  return (['red', 'unknown', 'clean'] as const).find((each) => verdicts.includes(each));
}
