import { perAxis, type Vector } from '../geometry/vector';
import { type Collider, surfacePoint } from '../sim/colliders';

/** Of a quarter circle. */
const STEPS = 8;

const QUADRANTS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
] as const;

/** Lines on a collider's surface: a ring around each face of its core, which for a sharp box are its edges. */
export function wiresOf(collider: Collider): Vector[][] {
  const { half, radius } = collider;
  return [0, 1, 2].flatMap((axis) => {
    const u = (axis + 1) % 3;
    const inPlane = (along: number, across: number, up: number): Vector =>
      perAxis((i) => (i === axis ? along : i === u ? across : up));
    const coreAt = (side: number, [a, b]: readonly number[]): Vector => {
      const signs = inPlane(side, a, b);
      return perAxis((i) => signs[i] * half[i]);
    };
    if (radius === 0)
      return QUADRANTS.map((corner) =>
        [1, -1].map((side) => surfacePoint(collider, coreAt(side, corner), [0, 0, 0])),
      );
    return (half[axis] > 0 ? [1, -1] : [0]).map((side) => {
      const ring = QUADRANTS.flatMap((corner, quadrant) =>
        Array.from({ length: STEPS + 1 }, (_, step) => {
          const turn = (Math.PI / 2) * (quadrant + step / STEPS);
          return surfacePoint(
            collider,
            coreAt(side, corner),
            inPlane(0, Math.cos(turn), Math.sin(turn)),
          );
        }),
      );
      return [...ring, ring[0]];
    });
  });
}
