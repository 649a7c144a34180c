/** The glowing parts that some rays are aimed at. `shaders/trace/glows.wgsl` says why. */
import { type Box, enclosing, pointBox } from '../../../shared/geometry/box';
import { cross, magnitude, perAxis, subtract, type Vector } from '../../../shared/geometry/vector';
import { TRACED } from './rows';

/** Triangles of one glowing material that hang together. */
export interface Glow {
  readonly bounds: Box;
  readonly area: number;
  readonly material: number;
}

/** The shaders' `Glow`, in the world. */
export interface PlacedGlow {
  readonly centre: Vector;
  readonly radius: number;
  readonly power: number;
}

/**
 * The largest in a piece.
 * @param corners As `cornerRowsOf` gives them.
 */
export function glowsAmong(
  floats: Float32Array,
  corners: Uint32Array,
  glowing: readonly number[],
): Glow[] {
  if (glowing.length === 0) return [];
  const joined = new Uint32Array(floats.length / 4).map((_, row) => row);
  const rootOf = (row: number): number => {
    while (joined[row] !== row) row = joined[row] = joined[joined[row]];
    return row;
  };
  const starts: number[] = [];
  for (let at = 0; at < corners.length; at += 4) {
    if (!glowing.includes(corners[at + 3])) continue;
    starts.push(at);
    for (const other of [1, 2]) joined[rootOf(corners[at + other])] = rootOf(corners[at]);
  }
  const glows = new Map<string, Glow>();
  for (const at of starts) {
    const [a, b, c] = [0, 1, 2].map((i) => perAxis((axis) => floats[4 * corners[at + i] + axis]));
    const material = corners[at + 3];
    const key = `${rootOf(corners[at])} ${material}`;
    const { bounds = pointBox(a), area = 0 } = glows.get(key) ?? {};
    glows.set(key, {
      bounds: [a, b, c].map(pointBox).reduce(enclosing, bounds),
      area: area + magnitude(cross(subtract(b, a), subtract(c, a))) / 2,
      material,
    });
  }
  return [...glows.values()].sort((a, b) => b.area - a.area).slice(0, TRACED.GLOWS);
}

/** Keeps a list at the most powerful that it has been offered, in that order. */
export function offerGlow(kept: PlacedGlow[], glow: PlacedGlow): void {
  const place = kept.findLastIndex(({ power }) => power >= glow.power) + 1;
  kept.splice(place, 0, glow);
  kept.length = Math.min(kept.length, TRACED.GLOWS);
}
