/** All that the frames of a world's moving placements depend on, as plain data that can be sent. */
import type { Playing } from '../document/motion/playing';
import { type Placed, visiblePlacements } from '../document/placements';
import type { Placement, World } from '../document/schema';
import { type Affine, IDENTITY, type Transform } from '../geometry/affine';
import { type Rig, rigOf } from './rig';

/** A visible placement that can move, or whose creation has slots. */
export interface Mover {
  readonly id: number;
  readonly creation: string;
  /** Only if that is a mover too, and then it comes earlier. */
  readonly parent?: number;
  readonly slot?: string;
  /** The frame of its parent at rest. */
  readonly outer: Affine;
  readonly transform: Transform;
  readonly motion?: Playing;
}

export interface MotionPlan {
  readonly rigs: readonly (readonly [creation: string, rig: Rig])[];
  readonly movers: readonly Mover[];
}

export const NO_MOTION: MotionPlan = { rigs: [], movers: [] };

/** By its own keys or clip, or as a body of the simulation. */
export function movesItself(entry: Placement): boolean {
  return entry.motion !== undefined || 'body' in entry;
}

export function rigsOf({ creations }: World): MotionPlan['rigs'] {
  return Object.entries(creations).flatMap(([name, creation]) => {
    const rig = rigOf(creation);
    return rig ? [[name, rig] as const] : [];
  });
}

/** @param placed The visible placements, or at least all movers among them and their parents. */
export function motionPlanOf(
  world: World,
  placed: readonly Placed[] = visiblePlacements(world),
): MotionPlan {
  const rigs = rigsOf(world);
  const rigged = new Set(rigs.map(([name]) => name));
  const isRoot = ({ entry }: Placed): boolean => movesItself(entry) || rigged.has(entry.creation);
  if (!placed.some(isRoot)) return { rigs, movers: [] };

  const byId = new Map(placed.map((each) => [each.id, each]));
  const movers = new Map<number, Mover>();
  const enter = (each: Placed): boolean => {
    if (movers.has(each.id)) return true;
    const { parent, creation, slot, motion, scale, rotation, position } = each.entry;
    const carrier = parent === undefined ? undefined : byId.get(parent);
    const isCarried = carrier !== undefined && enter(carrier);
    if (!isCarried && !isRoot(each)) return false;
    movers.set(each.id, {
      id: each.id,
      creation,
      ...(isCarried && { parent, slot }),
      outer: carrier?.toWorld ?? IDENTITY,
      transform: { scale, rotation, position },
      motion,
    });
    return true;
  };
  placed.forEach(enter);
  return { rigs, movers: [...movers.values()] };
}
