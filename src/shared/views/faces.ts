/** Where faces are, and where openings lead. The simulation and the view share it, so it needs no more than + − × ÷ and roots. */
import type { Riding } from '../document/motion/riding';
import type { Spawn } from '../document/play/places';
import type { World } from '../document/schema';
import type { Face, Opening } from '../document/views/faces';
import { EXIT_RECORDS } from '../document/views/references';
import { type Affine, affineOf, compose, IDENTITY, inverse, rigidPartOf } from '../geometry/affine';
import { magnitude, type Vector } from '../geometry/vector';

/** Among the keys of worlds, the one that is open. Any other is its path from that one's folder. */
export const HOME = '';

/** In the world, at one moment. */
export interface Rectangle {
  /** It only turns and moves. */
  readonly frame: Affine;
  /** Of its width and its height. */
  readonly half: readonly [number, number];
}

/** In the frame of its parent, as if it were an opening. */
export interface Exit extends Riding {
  readonly name: string;
  readonly own: Affine;
}

export type Destinations = Pick<World, (typeof EXIT_RECORDS)[number] | 'play'>;

const HALF_TURN: Affine = { ...IDENTITY, x: [-1, 0, 0], z: [0, 0, -1] };
const REFLECTION: Affine = { ...IDENTITY, z: [0, 0, -1] };

/** A mirrored parent does not turn it to the wall. */
export function uprightIn(outer: Affine, own: Affine): Affine {
  const { y, z, origin } = compose(outer, own);
  const turned = rigidPartOf({ x: z, y, z, origin });
  return compose(turned, { ...IDENTITY, x: [0, 0, -1], z: [1, 0, 0] });
}

/** @param outer Its parent's frame, whose scale it takes. */
export function rectangleOf(face: Face, outer: Affine): Rectangle {
  const own = affineOf(face);
  const { x, y } = compose(outer, own);
  return {
    frame: uprightIn(outer, own),
    half: [(magnitude(x) * face.size[0]) / 2, (magnitude(y) * face.size[1]) / 2],
  };
}

export function cornersOfRectangle({ frame, half }: Rectangle, margin = 0): Vector[] {
  const { x, y, origin } = frame;
  const at = (across: number, up: number): Vector => [
    x[0] * across + y[0] * up + origin[0],
    x[1] * across + y[1] * up + origin[1],
    x[2] * across + y[2] * up + origin[2],
  ];
  const wide = half[0] + margin;
  const tall = half[1] + margin;
  return [at(-wide, -tall), at(wide, -tall), at(wide, tall), at(-wide, tall)];
}

/** Nothing if there is no such place. A mirror has none. */
export function exitOf(opening: Opening, there: Destinations): Exit | undefined {
  if (opening.type === 'mirror') return undefined;
  const start = there.play?.spawn ?? Object.keys(there.spawns ?? {}).at(0);
  const name = opening.to ?? (opening.world ? start : undefined);
  const section = EXIT_RECORDS.find((key) => name && Object.hasOwn(there[key] ?? {}, name));
  if (name === undefined || !section) return undefined;
  const { position, rotation, parent, slot } = there[section]![name] as Spawn & Riding;
  const placed = affineOf({ position, rotation });
  const standing = { ...HALF_TURN, origin: [0, opening.size[1] / 2, 0] as const };
  return { name, parent, slot, own: section === 'openings' ? placed : compose(placed, standing) };
}

/** From behind one frame to in front of another. */
export function passageBetween(entrance: Affine, exit: Affine): Affine {
  return compose(exit, compose(HALF_TURN, inverse(entrance)));
}

export function reflectionIn(mirror: Affine): Affine {
  return compose(mirror, compose(REFLECTION, inverse(mirror)));
}

/**
 * The share of the way at which it goes in through the front, if it does.
 * @param from In the rectangle's own frame, as `to` is.
 */
export function enteringShare(
  { half }: Pick<Rectangle, 'half'>,
  from: Vector,
  to: Vector,
): number | undefined {
  if (!(from[2] >= 0 && to[2] < 0)) return undefined;
  const share = from[2] / (from[2] - to[2]);
  const isWithin = (i: 0 | 1): boolean => Math.abs(from[i] + share * (to[i] - from[i])) <= half[i];
  return isWithin(0) && isWithin(1) ? share : undefined;
}
