/** Where the probes are: three lattices, of which each has a window that follows the camera within the world's bounds. */
import { type Box, sizeOf } from '../../../shared/geometry/box';
import { axesOf, distanceOf, type Pose } from '../../../shared/geometry/pose';
import { clamp, perAxis, type Vector } from '../../../shared/geometry/vector';
import type { Quality } from '../../../shared/protocol/features';
import { PROBES } from './constants';

export interface Fineness {
  /** The probes that a window has room for: of the finest level, and of the others. */
  readonly fine: Vector;
  readonly coarse: Vector;
  /** The most of the finest window that a small world fills, along any axis. */
  readonly fill: number;
  /** In spacings: a probe with no surface this near is not lit. With more, what moves through the air is lit more finely. */
  readonly ofUse: number;
  /** In each visit. */
  readonly rays: number;
}

/** The sums of the most probes here just fit into the least binding that a GPU may have. */
export const FINENESS: Readonly<Record<Quality, Fineness>> = {
  low: { fine: [20, 12, 20], coarse: [8, 6, 8], fill: 0.35, ofUse: 1.15, rays: 64 },
  medium: { fine: [26, 14, 26], coarse: [16, 10, 16], fill: 0.65, ofUse: 2, rays: 128 },
  high: { fine: [32, 18, 32], coarse: [18, 10, 18], fill: 0.88, ofUse: 2, rays: 256 },
  ultra: { fine: [36, 20, 36], coarse: [18, 10, 18], fill: 0.9, ofUse: 2.5, rays: 512 },
};

/** In metres, unless the world says otherwise. */
const WIDEST_SPACING = 1;

/** From each level's spacing to the next one's. */
const COARSER = 4;

/** In spacings: where a lattice has its first point. Walls on round numbers then miss it, and a floor has one just above. */
const SHIFT = 0.23;

/** In spacings: a window reaches at least this far beyond the world's bounds. */
const BEYOND = 0.1;

/** As a share of a window's size: how far its middle is ahead of the camera, at most. */
const AHEAD = 0.2;

export interface Window {
  readonly spacing: number;
  readonly room: Vector;
  readonly firstSlot: number;
  /** The lattice points that it holds. */
  readonly first: Vector;
  readonly count: Vector;
  /** In spacings from the first: where the eye's share of it has faded to nothing. It moves smoothly. */
  readonly fadeLeast: Vector;
  readonly fadeGreatest: Vector;
}

export function slotsIn([x, y, z]: Vector): number {
  return x * y * z;
}

export function slotsOf({ fine, coarse }: Fineness): number {
  return slotsIn(fine) + (PROBES.PROBE_LEVELS - 1) * slotsIn(coarse);
}

/** It changes in steps of a quarter of an octave. */
export function spacingFor(bounds: Box, { fine, fill }: Fineness): number {
  const wanted = Math.max(...sizeOf(bounds).map((side, i) => side / (fill * fine[i])), 1e-5);
  return Math.min(2 ** (Math.ceil(4 * Math.log2(wanted)) / 4), WIDEST_SPACING);
}

export function positionOf({ spacing }: Window, point: Vector): Vector {
  return perAxis((i) => (point[i] + SHIFT) * spacing);
}

/** In the lattice's own numbers. */
export function latticePlaceOf({ spacing }: Pick<Window, 'spacing'>, position: Vector): Vector {
  return perAxis((i) => position[i] / spacing - SHIFT);
}

/** Within a block of this size. */
export function wrapOf(point: number, room: number): number {
  return ((point % room) + room) % room;
}

function spanOf(least: number, greatest: number, room: number, wanted: number): number[] {
  const [low, high] = [Math.floor(least - BEYOND), Math.ceil(greatest + BEYOND)];
  if (high - low < room) return [low, high - low + 1, -1, high - low + 1];
  const start = clamp(wanted - (room - 1) / 2, low, high - room + 1);
  const first = Math.round(start);
  // Where the window meets the world's end there is nothing to fade into, and the fade slides out of it.
  const outward = (gap: number): number => 4 * Math.max(0.5 - gap, 0) - 0.5;
  const end = start + room - 1;
  return [first, room, start - first - outward(start - low), end - first + outward(high - end)];
}

export function windowsOf(fineness: Fineness, finest: number, bounds: Box, pose: Pose): Window[] {
  const { forward } = axesOf(pose);
  return Array.from({ length: PROBES.PROBE_LEVELS }, (_, level) => {
    const spacing = finest * COARSER ** level;
    const room = level === 0 ? fineness.fine : fineness.coarse;
    const ahead = (axis: number): number =>
      Math.min(distanceOf(pose), pose.ortho ? Infinity : AHEAD * room[axis] * spacing);
    const middle = perAxis((i) => pose.position[i] + forward[i] * ahead(i));
    const [least, greatest, wanted] = [bounds.min, bounds.max, middle].map((position) =>
      latticePlaceOf({ spacing }, position),
    );
    const spans = [0, 1, 2].map((i) => spanOf(least[i], greatest[i], room[i], wanted[i]));
    const [first, count, fadeLeast, fadeGreatest] = [0, 1, 2, 3].map((part) =>
      perAxis((i) => spans[i][part]),
    );
    const firstSlot = level && slotsIn(fineness.fine) + (level - 1) * slotsIn(fineness.coarse);
    return { spacing, room, firstSlot, first, count, fadeLeast, fadeGreatest };
  });
}

export function haveSameProbes(a: readonly Window[], b: readonly Window[]): boolean {
  const describe = (windows: readonly Window[]): string =>
    windows.map(({ spacing, first, count }) => [spacing, first, count]).join();
  return describe(a) === describe(b);
}
