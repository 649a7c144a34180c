/** What must hold for every entry of the registry, and for every program made of them. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { boundsOf, lipschitzOf } from '../../src/shared/field/analysis';
import { MODIFIERS, namesOf, SHAPES } from '../../src/shared/field/registry';
import { add, magnitude, perAxis, subtract } from '../../src/shared/geometry/vector';
import {
  between,
  modifierNamed,
  samplePoints,
  seeded,
  shapeList,
  shapeNamed,
  transform,
} from '../support/arbitrary';
import { evaluate, programFor, wholeTape } from '../support/field';

const points = [0.3, 1, 2.5].flatMap((reach) => samplePoints(250, reach));
const isWithin = ({ min, max }, point) =>
  point.every((x, i) => x >= min[i] - 1e-4 && x <= max[i] + 1e-4);

const subjects = [
  ...namesOf(SHAPES).map((name) => [name, shapeNamed(name).map((shape) => [shape])]),
  ...namesOf(MODIFIERS).map((name) => [
    name,
    fc
      .tuple(shapeNamed('box'), transform, modifierNamed(name))
      .map(([box, placed, modifier]) => [
        { shapes: [{ ...box, ...placed }], modifiers: [modifier] },
      ]),
  ]),
  ['random programs', shapeList],
];

describe.each(subjects)('%s', (_name, shapesOf) => {
  const holds = (law, ...more) =>
    fc.assert(
      fc.property(shapesOf, ...more, (shapes, ...rest) => {
        const program = programFor(shapes);
        law(program, wholeTape(program), ...rest);
      }),
      seeded(25),
    );

  test('has gradients that match differences', () =>
    holds((_program, tape) => {
      const step = 2e-4;
      const moved = (axis, by) =>
        evaluate(
          tape,
          points.map((p) =>
            add(
              p,
              perAxis((i) => (i === axis ? by : 0)),
            ),
          ),
        );
      const sides = [0, 1, 2].map((axis) => [moved(axis, step), moved(axis, -step)]);
      const wrong = evaluate(tape, points, 'gradient').filter(({ gradient }, i) => {
        const measured = sides.map(
          ([ahead, behind]) => (ahead[i].distance - behind[i].distance) / (2 * step),
        );
        return !(magnitude(subtract(measured, gradient)) < 0.02 * (1 + magnitude(gradient)));
      });
      // A point within a step of a kink has no one gradient.
      expect(wrong.length).toBeLessThan(0.02 * points.length);
    }));

  test('has finite gradients at the centre and on the axes', () =>
    holds((_program, tape) => {
      const onAxes = [0, 0.1, -2].flatMap((x) => [
        [x, 0, 0],
        [0, x, 0],
        [0, 0, x],
      ]);
      expect(
        evaluate(tape, onAxes, 'gradient')
          .flatMap(({ gradient }) => gradient)
          .every(Number.isFinite),
      ).toBe(true);
    }));

  test('is above any level outside its bounds for that level', () =>
    holds(
      (program, tape, level) => {
        const bounds = boundsOf(program.root, level);
        if (bounds.state === 'unbounded') return expect(bounds.within[0].offset).toBe(level);
        const answers = evaluate(tape, points);
        const escaped = points.filter(
          (p, i) => answers[i].distance <= level && !(bounds.box && isWithin(bounds.box, p)),
        );
        expect(escaped).toEqual([]);
      },
      between(0, 0.4),
    ));

  test('is no steeper than its Lipschitz factor, near its surface', () =>
    holds((program, tape) => {
      const hasWarp = tape.some((step) => step.kind === 'enter');
      const offsets = samplePoints(points.length, 0.01);
      const here = evaluate(tape, points);
      const there = evaluate(
        tape,
        points.map((p, i) => add(p, offsets[i])),
      );
      // A warp's factor is stated within its own bounds, which hold the solid.
      const slopes = here.flatMap(({ distance }, i) =>
        hasWarp && (tape.length > 3 || distance > 0)
          ? []
          : (Math.abs(there[i].distance - distance) - 2e-6) / magnitude(offsets[i]),
      );
      expect(Math.max(...slopes)).toBeLessThanOrEqual(lipschitzOf(program.root));
    }));
});
