/** What the shapes that are one simple polygon with a depth have in common. */
import { cos, sin } from '../../geometry/portable';
import { margin } from '../parameters';
import { fittedRound } from './extent';
import type { Extrusion } from './extrusion';
import type { Corner, Loop } from './profile';
import { evenlyRounded } from './profile-curves';

export const edgeRound = margin
  .default(0)
  .describe('Radius of the outer edges, as far as it fits. It cuts inward.');

/** @param polygon Anticlockwise. */
export function roundedSlab(polygon: Loop, depth: number, asked: number): Extrusion {
  const { loop, round } = evenlyRounded(polygon, fittedRound(asked, [depth]));
  return { loops: [loop], depth, round };
}

/** Anticlockwise and at even angles, each at its own distance from the origin. */
export function cornersAround(radii: readonly number[], firstTurns: number): Corner[] {
  return radii.map((radius, i) => {
    const angle = 2 * Math.PI * (firstTurns + i / radii.length);
    return [radius * cos(angle), radius * sin(angle)];
  });
}
