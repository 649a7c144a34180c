import { perAxis } from '../../geometry/vector';
import { defineWarp } from '../definition';
import { LENGTH, type Scalar } from '../maths/scalar';
import { margin, triple } from '../parameters';

function closed(coordinate: Scalar, half: Scalar): Scalar {
  // Not by a clamp, whose slope at the middle would be zero even with no length to close.
  const beyond = coordinate.below(0).choose(coordinate.plus(half), coordinate.minus(half));
  return coordinate.abs().below(half).choose(0, beyond);
}

export const elongate = defineWarp({
  name: 'elongate',
  summary:
    'Parts the solid at its origin and draws the cut out straight. Its ends keep their form.',
  parameters: {
    length: triple(margin).describe('What is added along each axis, half to each side.'),
  },
  fields: { halfX: LENGTH, halfY: LENGTH, halfZ: LENGTH },
  pack: ({ length: [x, y, z] }) => ({ halfX: x / 2, halfY: y / 2, halfZ: z / 2 }),
  warp: ([x, y, z], { halfX, halfY, halfZ }) => [
    closed(x, halfX),
    closed(y, halfY),
    closed(z, halfZ),
  ],
  bounds({ halfX, halfY, halfZ }, { min, max }) {
    const half = [halfX, halfY, halfZ];
    return {
      min: perAxis((i) => min[i] + (min[i] > 0 ? half[i] : -half[i])),
      max: perAxis((i) => max[i] + (max[i] < 0 ? -half[i] : half[i])),
    };
  },
  lipschitz: () => 1,
});
