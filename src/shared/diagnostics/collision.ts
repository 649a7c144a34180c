/** What the simulation has of a placement at rest, taken from the simulation's own code. */
import type { Placed } from '../document/placements';
import type { Creation } from '../document/schema';
import { compose, IDENTITY, rigidPartOf } from '../geometry/affine';
import { Refusal } from '../refusal';
import { scaleIn } from '../sim/bodies/body';
import { shapeOf } from '../sim/bodies/shape';
import { activeColliders, type Collider, compileCollider, fieldCollides } from '../sim/colliders';
import { quoted } from '../wording';

export interface SubjectCollider {
  readonly shape: Collider;
  /** As messages name it. */
  readonly label: string;
  readonly slot: string | undefined;
}

export interface Collision {
  readonly colliders: readonly SubjectCollider[];
  readonly fieldCollides: boolean;
}

function labelOf({ colliders = [] }: Creation, index: number): string {
  const { name } = colliders[index];
  return `collider ${index}${name === undefined ? '' : ` (${quoted(name)})`}`;
}

/** Nothing if it cannot be a body, and so stands still. */
function ofBody({ entry: { body }, toWorld }: Placed, creation: Creation): Collision | undefined {
  if (!body) return undefined;
  try {
    const { colliders, offset } = shapeOf(creation, body, scaleIn(toWorld));
    const frame = compose(rigidPartOf(toWorld), { ...IDENTITY, origin: offset });
    const areAuthored = body.shape === undefined && creation.colliders?.length;
    return {
      colliders: colliders.map((each, index) => ({
        shape: { ...each, frame: compose(frame, each.frame) },
        label: areAuthored ? labelOf(creation, index) : `its body's ${each.shape}`,
        slot: undefined,
      })),
      fieldCollides: false,
    };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function collisionOf(placed: Placed, creation: Creation): Collision {
  return (
    ofBody(placed, creation) ?? {
      colliders: activeColliders(creation).map((entry, index) => ({
        shape: compileCollider(entry, placed.toWorld),
        label: labelOf(creation, index),
        slot: entry.slot,
      })),
      fieldCollides: fieldCollides(creation),
    }
  );
}
