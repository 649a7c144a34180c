/** What differs between two posings. */
import type { Affine } from '../../../shared/geometry/affine';
import type { Posed } from '../../../shared/motion/motion';
import type { Moved } from '../../../shared/motion/rig';

export type PosedById = ReadonlyMap<number, Posed>;

function isSameFrame(a: Affine, b: Affine): boolean {
  for (let i = 0; a !== b && i < 3; i++) {
    if (a.origin[i] !== b.origin[i] || a.x[i] !== b.x[i] || a.y[i] !== b.y[i] || a.z[i] !== b.z[i])
      return false;
  }
  return true;
}

function areSameSlots(a: readonly Moved[], b: readonly Moved[]): boolean {
  return a.length === b.length && a.every(({ frame }, i) => isSameFrame(frame, b[i].frame));
}

/** Whether they have the same placements of the same creations, in the same order. */
export function haveSameCast(before: PosedById, after: PosedById): boolean {
  if (before.size !== after.size) return false;
  const earlier = before.values();
  for (const { id, creation } of after.values()) {
    const other = earlier.next().value!;
    if (other.id !== id || other.creation !== creation) return false;
  }
  return true;
}

/** Of two with the same cast. */
export function idsThatMoved(before: PosedById, after: PosedById): number[] {
  const ids: number[] = [];
  for (const { id, frame, rig, slots } of after.values()) {
    const other = before.get(id)!;
    if (!isSameFrame(frame, other.frame) || rig !== other.rig || !areSameSlots(slots, other.slots))
      ids.push(id);
  }
  return ids;
}
