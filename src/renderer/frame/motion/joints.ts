/** The joints of a mesh: one for each part that rides a slot or bends, followed by those of its members. */
import { type Affine, IDENTITY } from '../../../shared/geometry/affine';
import { type Box, enclosingAll, mapBox } from '../../../shared/geometry/box';
import { dot } from '../../../shared/geometry/vector';
import { AT_REST, type Moved, type Rig, slotNumber } from '../../../shared/motion/rig';
import type { ShownMesh } from '../../../shared/protocol/messages';

interface Joint {
  readonly slot: string | undefined;
  /** Around what it moves, at rest. */
  readonly reach: Box | undefined;
  /** Of a skin's own joint: how many of those after it are its members. */
  readonly members: number;
}

export interface Joints {
  readonly all: readonly Joint[];
  /** For each part: its joint, counted from 1, or 0 for none. */
  readonly ofParts: readonly number[];
  /** Around the parts with none. */
  readonly still: Box | undefined;
}

/** Something posed, with the box around it in its creation's frame. */
export interface Spread extends Moved {
  readonly bounds: Box | undefined;
  /** At least the most that any length within has been stretched. */
  readonly stretch: number;
}

const known = new WeakMap<ShownMesh, Joints>();

export function jointsOf(mesh: ShownMesh): Joints {
  if (known.has(mesh)) return known.get(mesh)!;
  const all: Joint[] = [];
  const around = (isChosen: (part: number) => boolean): Box | undefined =>
    enclosingAll(mesh.nodes.filter(({ part }) => isChosen(part)).map(({ bounds }) => bounds));
  const ofParts = mesh.parts.map(({ slot, members }, i) => {
    if (slot === undefined && !members) return 0;
    const reach = members ? undefined : around((part) => part === i);
    const joint = all.push({ slot, reach, members: members?.length ?? 0 });
    for (const { slot, reach } of members ?? []) all.push({ slot, reach, members: 0 });
    return joint;
  });
  const still = all.length > 0 ? around((part) => ofParts[part] === 0) : mesh.bounds;
  return known.set(mesh, { all, ofParts, still }).get(mesh)!;
}

/** As the shaders' `judgeOf` has it: exact unless the frame is skewed. */
function stretchOf({ x, y, z }: Affine): number {
  const [xy, xz, yz] = [Math.abs(dot(x, y)), Math.abs(dot(x, z)), Math.abs(dot(y, z))];
  return Math.sqrt(Math.max(dot(x, x) + xy + xz, dot(y, y) + xy + yz, dot(z, z) + xz + yz));
}

function spreadOver(moved: Moved, spreads: readonly Spread[]): Spread {
  return {
    frame: moved.frame,
    epoch: moved.epoch,
    bounds: enclosingAll(spreads.map(({ bounds }) => bounds).filter((box) => box !== undefined)),
    stretch: spreads.reduce((most, { stretch }) => Math.max(most, stretch), 0),
  };
}

const numbers = new WeakMap<Joints, { rig: Rig | undefined; slots: number[] }>();

/** For each joint, what its slot has among these. A mesh may be a moment older or newer than the rig. */
export function movedBy(joints: Joints, rig: Rig | undefined, slots: readonly Moved[]): Moved[] {
  if (!numbers.has(joints) || numbers.get(joints)!.rig !== rig)
    numbers.set(joints, { rig, slots: joints.all.map(({ slot }) => slotNumber(rig, slot)) });
  return numbers.get(joints)!.slots.map((number) => (number < 0 ? AT_REST : slots[number]));
}

/**
 * Each vertex of a skin lies between the places to which its members would take it, and so within the
 * box around their boxes.
 */
export function spreadsOf(
  { all, still }: Joints,
  moved: readonly Moved[],
): { each: Spread[]; whole: Spread } {
  const own = all.map(({ reach }, i): Spread => {
    const { frame, epoch } = moved[i];
    return { frame, epoch, bounds: reach && mapBox(frame, reach), stretch: stretchOf(frame) };
  });
  const each = own.map((spread, i) =>
    all[i].members > 0 ? spreadOver(spread, own.slice(i + 1, i + 1 + all[i].members)) : spread,
  );
  const rest = { frame: IDENTITY, epoch: 0, bounds: still, stretch: 1 };
  return { each, whole: spreadOver(AT_REST, [rest, ...own]) };
}
