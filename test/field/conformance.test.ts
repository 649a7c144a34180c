/**
 * What must hold for every entry of the registry, and for every program made of them.
 * `KILN_CONFORMANCE=10` tries ten times as many of each.
 */
import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';

import { boundsOf, lipschitzOf } from '../../src/shared/field/analysis';
import { depthOf } from '../../src/shared/field/depth';
import { KERNELS } from '../../src/shared/field/kernels';
import { Pruner } from '../../src/shared/field/pruner';
import { MODIFIERS, SHAPES } from '../../src/shared/field/registry';
import { add, dot, magnitude, perAxis, subtract } from '../../src/shared/geometry/vector';
import { between, MODIFIER_PARAMETERS, samplePoints, seeded } from '../support/arbitrary';
import { SHAPE_PARAMETERS } from '../support/arbitrary-shapes';
import { bake } from '../support/bake';
import { evaluate, programFor, wholeTape } from '../support/field';
import { digestOf } from '../support/live';
import { SUBJECTS } from '../support/subjects';
import { inFixedPoint, wgslRunner } from '../support/targets';

const MORE = Number(process.env.KILN_CONFORMANCE ?? 1);

const points = [0.3, 1, 2.5].flatMap((reach) => samplePoints(150, reach));
const everyNth = (n) => points.filter((_, i) => i % n === 0);
const movedBy = (offsets) => points.map((point, i) => add(point, offsets[i % offsets.length]));
const nearby = movedBy(samplePoints(points.length, 0.01));

const STEP = 2e-4;
const eitherSide = [0, 1, 2].map((axis) =>
  [STEP, -STEP].map((by) => movedBy([perAxis((i) => (i === axis ? by : 0))])),
);

function isWithin({ state, box, within }, point) {
  if (state === 'unbounded')
    return within.every(({ normal, offset }) => dot(normal, point) <= offset + 1e-4);
  return (
    state === 'bounded' && point.every((x, i) => x >= box.min[i] - 1e-4 && x <= box.max[i] + 1e-4)
  );
}

const differ = (a, b, share) => !(magnitude(subtract(a, b)) < share * (1 + magnitude(b)));

let inWgsl;
beforeAll(async () => {
  inWgsl = await wgslRunner(KERNELS);
});

test.each([
  ['shape', SHAPES, SHAPE_PARAMETERS],
  ['modifier', MODIFIERS, MODIFIER_PARAMETERS],
])('every %s has random parameters', (_kind, definitions, parameters) => {
  expect(Object.keys(parameters).sort()).toEqual(definitions.map(({ name }) => name).sort());
});

test('an opcode with no kernel is an error on each target', async () => {
  const [first, second, union] = wholeTape(programFor([{ shape: 'plane' }, { shape: 'plane' }]));
  const tape = [first, second, { ...union, opcode: KERNELS.length }];
  expect(() => evaluate(tape, points)).toThrow(WebAssembly.RuntimeError);
  expect(() => inFixedPoint(KERNELS, tape, points)).toThrow(/no kernel/);
  expect((await inWgsl(tape, [[0, 0, 0]]))[0].distance).toBe(NaN);
});

describe.each(SUBJECTS)('%s', (_name, shapesOf, share) => {
  const holds = (runs, law, ...more) =>
    fc.assert(
      fc.asyncProperty(shapesOf, ...more, async (shapes, ...rest) => {
        const program = programFor(shapes);
        await law({ shapes, root: program.root, tape: wholeTape(program) }, ...rest);
      }),
      seeded(runs * share * MORE),
    );

  test('is the same field in SIMD, WGSL and fixed point', () =>
    holds(2, async ({ tape }) => {
      const some = everyNth(10);
      const [simd, wgsl] = [evaluate(tape, some, 'gradient'), await inWgsl(tape, some)];
      // An error in a point moves the value by the slope.
      const misses = (values, tolerance) =>
        values.filter((value, i) => {
          const { distance, gradient } = simd[i];
          return !(
            Math.abs(value - distance) <=
            tolerance * (1 + magnitude(gradient) + Math.abs(distance))
          );
        });
      expect(
        misses(
          wgsl.map(({ distance }) => distance),
          2e-6,
        ),
      ).toEqual([]);
      expect(misses(inFixedPoint(KERNELS, tape, some.slice(0, 2000 / tape.length)), 1e-4)).toEqual(
        [],
      );
      // On a kink either side's gradient is right.
      const turned = wgsl.filter(({ gradient }, i) => differ(gradient, simd[i].gradient, 1e-3));
      expect(turned.length).toBeLessThanOrEqual(1);
    }));

  test('has gradients that match differences, and are finite at the centre and on the axes', () =>
    holds(8, ({ tape }) => {
      const sides = eitherSide.map((both) => both.map((moved) => evaluate(tape, moved)));
      const wrong = evaluate(tape, points, 'gradient').filter(({ gradient }, i) => {
        const measured = sides.map(
          ([ahead, behind]) => (ahead[i].distance - behind[i].distance) / (2 * STEP),
        );
        return differ(measured, gradient, 0.02);
      });
      // A point within a step of a kink has no one gradient.
      expect(wrong.length).toBeLessThan(0.02 * points.length);

      const onAxes = [0, 0.1, -2].flatMap((x) =>
        [0, 1, 2].map((axis) => perAxis((i) => (i === axis ? x : 0))),
      );
      const gradients = evaluate(tape, onAxes, 'gradient').flatMap(({ gradient }) => gradient);
      expect(gradients.filter((slope) => !Number.isFinite(slope))).toEqual([]);
    }));

  test('is above any level outside its bounds for that level, and never below its depth', () =>
    holds(
      20,
      ({ root, tape }, level) => {
        const bounds = boundsOf(root, level);
        const values = evaluate(tape, points).map(({ distance }) => distance);
        expect(points.filter((point, i) => values[i] <= level && !isWithin(bounds, point))).toEqual(
          [],
        );
        expect(-Math.min(...values)).toBeLessThanOrEqual(depthOf(root) + 1e-6);
      },
      fc.oneof(fc.constant(0), between(0, 0.4)),
    ));

  test('is no steeper than its Lipschitz factor', () =>
    holds(12, ({ root, tape }) => {
      // A warp's factor is stated within its own bounds. warps.test.ts holds it in any region.
      const warps = tape.filter((step) => step.kind === 'enter').length;
      const there = evaluate(tape, nearby);
      const slopes = evaluate(tape, points).flatMap(({ distance }, i) => {
        const isStated =
          warps === 0 || (tape.length === 3 && Math.max(distance, there[i].distance) < 0);
        const rise = Math.abs(there[i].distance - distance) - 2e-6;
        return isStated ? rise / magnitude(subtract(nearby[i], points[i])) : [];
      });
      expect(Math.max(...slopes)).toBeLessThanOrEqual(lipschitzOf(root));
    }));

  test('has the same mesh with and without pruning', () =>
    holds(1, ({ shapes, root, tape }) => {
      const { state } = boundsOf(root);
      if (state === 'empty') return;
      const rest = state === 'bounded' ? {} : { bounds: { min: [-1, -1, -1], max: [1, 1, 1] } };
      const cell = tape.length > 12 ? 0.14 : 0.07;
      const pruned = bake(cell, shapes, rest);
      const whole = wholeTape(pruned.program);
      const prune = vi
        .spyOn(Pruner.prototype, 'prune')
        .mockImplementation((_tape, { centres }) => centres.map(() => whole));
      try {
        expect(digestOf(bake(cell, shapes, rest).chunks)).toEqual(digestOf(pruned.chunks));
        expect(prune).toHaveBeenCalled();
      } finally {
        prune.mockRestore();
      }
    }));
});
