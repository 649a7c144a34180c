import fc from 'fast-check';
import { expect, test } from 'vitest';

import { namesOf, SHAPES } from '../../src/shared/field/registry';
import { supportOf } from '../../src/shared/field/support';
import { add, dot, normalized, scaled } from '../../src/shared/geometry/vector';
import { samplePoints, seeded, shapeNamed } from '../support/arbitrary';
import { evaluate, programFor, wholeTape } from '../support/field';

const directions = samplePoints(40, 1)
  .filter((point) => dot(point, point) > 0.01)
  .map(normalized);

// Seen from afar, the nearest point of a solid is its outermost. A superellipsoid's value is mitred,
// so shapes.test.ts holds its support against its surface instead, as test/assets does for samples.
const INEXACT = ['plane', 'superellipsoid', 'mesh', 'heightmap'];
test.each(namesOf(SHAPES).filter((name) => !INEXACT.includes(name)))(
  '%s reaches as far as its distance says',
  (name) => {
    const FAR = 300;
    fc.assert(
      fc.property(shapeNamed(name), (shape) => {
        const program = programFor([
          { ...shape, rotation: [20, 30, 40], position: [0.1, 0.2, 0.3], scale: 1.5 },
        ]);
        const afar = directions.map((direction) => add([0.1, 0.2, 0.3], scaled(direction, FAR)));
        evaluate(wholeTape(program), afar).forEach(({ distance }, i) => {
          const reach = dot(afar[i], directions[i]) - distance;
          expect(Math.abs(supportOf(program.root, directions[i]) - reach)).toBeLessThan(0.01);
        });
      }),
      seeded(15),
    );
  },
);

const ball = { shape: 'sphere', radius: 1 };
test.each([
  ['an uneven scale', [{ ...ball, scale: [3, 1, 1], rotation: [0, 0, 45] }], Math.sqrt(5)],
  [
    'a mirror',
    [{ shapes: [{ ...ball, position: [0, -4, 0] }], modifiers: [{ op: 'mirror', axis: 'y' }] }],
    5,
  ],
  [
    'a plane that confines',
    [ball, { shape: 'plane', blend: 'intersect', position: [0, 0.25, 0] }],
    0.25,
  ],
  ['a cut', [ball, { ...ball, blend: 'subtract', position: [0, 1.5, 0] }], 1],
  ['a plane on its side', [{ shape: 'plane', rotation: [0, 0, 90] }], Infinity],
])('the top of a solid with %s', (_name, shapes, top) => {
  expect(supportOf(programFor(shapes).root, [0, 1, 0])).toBeCloseTo(top, 9);
});
