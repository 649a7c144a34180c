/** What each warp and each pattern tells the pruner holds in any region, however far from the solid. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { MODIFIERS } from '../../src/shared/field/registry';
import { mapPoint } from '../../src/shared/geometry/affine';
import { grown, pointBox } from '../../src/shared/geometry/box';
import { add, magnitude, scaled, subtract } from '../../src/shared/geometry/vector';
import { between, modifierNamed, pointWithin, samplePoints, seeded } from '../support/arbitrary';
import { evaluate, programFor, wholeTape } from '../support/field';

const offsets = samplePoints(300, 1);
const namesOfKind = (kind) =>
  MODIFIERS.filter((each) => each.kind === kind).map(({ name }) => name);
const tapeOf = (modifier) =>
  wholeTape(programFor([{ shape: 'sphere', radius: 1, modifiers: [modifier] }]));

describe.each(namesOfKind('warp'))('%s', (name) => {
  /** @param law Is given the warp's node, and the warp itself in its own axes. */
  const holds = (law) =>
    fc.assert(
      fc.property(
        fc.noBias(modifierNamed(name)),
        pointWithin(1.2),
        between(0.01, 0.8),
        (modifier, centre, reach) => {
          const [enter] = tapeOf(modifier);
          const { node, frame } = enter.detail;
          const inNode = (point) => mapPoint(frame.affine, point);
          // Alone on a tape, it leaves the warped point where a result would be.
          const warped = (points) =>
            evaluate([enter], points.map(inNode)).map(({ distance, gradient }) => [
              distance,
              gradient[0],
              gradient[1],
            ]);
          law(node, warped, centre, reach);
        },
      ),
      seeded(120),
    );

  test('stretches no length by more than its factor there, and moves no point too far', () =>
    holds(({ definition, fields }, warped, centre, reach) => {
      const points = offsets.map((offset) => add(centre, scaled(offset, 0.9 * reach)));
      const others = points.map((point, i) => add(point, scaled(offsets.at(-1 - i), 0.1 * reach)));
      const [here, there] = [warped(points), warped(others)];
      const stretches = points.map(
        (point, i) =>
          (magnitude(subtract(here[i], there[i])) - 1e-5) / magnitude(subtract(point, others[i])),
      );
      expect(Math.max(...stretches)).toBeLessThanOrEqual(
        definition.lipschitz(fields, grown(pointBox(centre), reach)),
      );
      const moves = points.map((point, i) => magnitude(subtract(here[i], point)));
      expect(Math.max(...moves)).toBeLessThanOrEqual(definition.farthest?.(fields) ?? Infinity);
    }));

  test('takes no point into a box from outside its bounds for that box', () =>
    holds(({ definition, fields }, warped, centre, reach) => {
      const points = offsets.slice(0, 60).map((offset) => add(centre, scaled(offset, reach)));
      const escaped = warped(points).filter((image, i) => {
        const { min, max } = definition.bounds(fields, grown(pointBox(image), 1e-4));
        return points[i].some((x, axis) => x < min[axis] || x > max[axis]);
      });
      expect(escaped).toEqual([]);
    }));
});

test.each(namesOfKind('displacement'))(
  'the pattern of %s stays in its range, and fills much of it',
  (name) => {
    const points = samplePoints(2000, 20);
    fc.assert(
      fc.property(fc.noBias(modifierNamed(name)), (modifier) => {
        const [, pattern, sum] = tapeOf(modifier);
        const { low, high } = sum.detail.fields;
        const values = evaluate([pattern], points).map(({ distance }) => distance);
        const [least, most] = [Math.min(...values), Math.max(...values)];
        expect(least).toBeGreaterThanOrEqual(low);
        expect(most).toBeLessThanOrEqual(high);
        expect(most - least).toBeGreaterThan(0.5 * (high - low));
      }),
      seeded(20),
    );
  },
);
