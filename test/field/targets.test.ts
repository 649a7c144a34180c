import { beforeAll, describe, expect, test } from 'vitest';

import { assemble } from '../../scripts/generate/interpreter';
import { KERNELS, shapeKernel } from '../../src/shared/field/kernels';
import { atan2, cos, exp, log, sin } from '../../src/shared/field/maths/functions';
import { LENGTH, literal, RATIO } from '../../src/shared/field/maths/scalar';
import { SimdEvaluator } from '../../src/shared/field/simd-evaluator';
import { TABLE_ALIGNMENT, TableHeap } from '../../src/shared/field/table-heap';
import { samplePoints } from '../support/arbitrary';
import { evaluate, programFor, wholeTape } from '../support/field';
import { greatestGap, inFixedPoint, wgslRunner } from '../support/targets';

const points = samplePoints(200, 1.5);
const distancesOf = (answers) => answers.map((answer) => answer.distance);
const gradientsOf = (answers) => answers.map((answer) => answer.gradient);

describe("the interface's own functions match the maths library on every target", () => {
  const metre = literal(1, LENGTH);
  const TURN = 2 * Math.PI;
  const ROWS = [0.25, -0.5, 0.75];
  const FUNCTIONS = [
    ['sin', (x) => sin(x), (x) => Math.sin(TURN * x)],
    ['cos', (x) => cos(x), (x) => Math.cos(TURN * x)],
    ['atan2', (x, y) => atan2(y, x), (x, y) => Math.atan2(y, x) / TURN],
    ['exp', (x) => exp(x), (x) => Math.exp(x)],
    ['log', (x) => log(x.abs().plus(0.2)), (x) => Math.log(Math.abs(x) + 0.2)],
    [
      'an indexed load',
      (x, _y, table) => table.at(x.times(3).floor()).value,
      (x) => ROWS[Math.min(Math.max(Math.floor(3 * x), 0), 2)],
    ],
  ];
  const kernels = FUNCTIONS.map(([, traced], i) =>
    shapeKernel({
      name: `function${i}`,
      fields: {},
      columns: { value: RATIO },
      distance: ([x, y], _fields, table) =>
        traced(x.over(metre), y.over(metre), table).times(metre),
    }),
  );
  let simd, inWgsl;
  beforeAll(async () => {
    simd = new SimdEvaluator(await assemble(kernels));
    inWgsl = await wgslRunner(kernels);
  });

  test.each(FUNCTIONS.map(([name, , exact], opcode) => [name, exact, opcode]))(
    '%s',
    async (_name, exact, opcode) => {
      const [plane] = wholeTape(programFor([{ shape: 'plane' }]));
      const tape = [{ ...plane, opcode, data: [...plane.data, ...ROWS], rows: ROWS.length }];
      const wanted = points.map(([x, y]) => exact(x, y));
      const slopes = points.map(([x, y]) => (exact(x + 1e-7, y) - exact(x - 1e-7, y)) / 2e-7);
      for (const answers of [
        evaluate(tape, points, 'gradient', simd),
        await inWgsl(tape, points),
      ]) {
        expect(greatestGap(distancesOf(answers), wanted)).toBeLessThan(1.5e-6);
        expect(
          greatestGap(
            gradientsOf(answers).map(([x]) => x),
            slopes,
          ),
        ).toBeLessThan(1e-4);
      }
      expect(greatestGap(inFixedPoint(kernels, tape, points), wanted)).toBeLessThan(1e-4);
    },
  );
});

test('stored tables are read on every target, each at its own address', async () => {
  const metre = literal(1, LENGTH);
  const kernels = [
    shapeKernel({
      name: 'stored',
      fields: {},
      columns: { unused: LENGTH, value: LENGTH },
      storesRows: true,
      distance: ([x], _fields, table) => table.at(x.over(metre).floor()).value,
    }),
    KERNELS.find(({ name }) => name === 'union_sharp'),
  ];
  const [plane, , union] = wholeTape(programFor([{ shape: 'plane' }, { shape: 'plane' }]));
  const reading = (...values) => ({
    ...plane,
    opcode: 0,
    data: [...plane.data, 0],
    rows: values.length,
    piece: { stored: Float32Array.from(values.flatMap((value) => [9, value])) },
  });
  const tape = [reading(1, 5, 3), reading(4, 2, 6), { ...union, opcode: 1 }];
  const along = [0.5, 1.5, 7].map((x) => [x, 0, 0]);
  const simd = new SimdEvaluator(await assemble(kernels));
  expect(distancesOf(evaluate(tape, along, 'distance', simd))).toEqual([1, 2, 3]);
  expect(distancesOf(await (await wgslRunner(kernels))(tape, along))).toEqual([1, 2, 3]);
  expect(inFixedPoint(kernels, tape, along)).toEqual([1, 2, 3]);
});

test('a full heap starts again, and refuses what can never fit', () => {
  const heap = new TableHeap(new Float32Array(32));
  const [a, b, c] = [1, 2, 3].map((value) => new Float32Array(10).fill(value));
  heap.hold([a, b, a]);
  heap.hold([b, c]);
  expect([b, c].map((table) => heap.words[TABLE_ALIGNMENT * heap.addressOf(table)])).toEqual([
    2, 3,
  ]);
  expect(heap.generation).toBe(1);
  expect(() => heap.hold([a, b, c])).toThrow(/Sample them more coarsely/);
});

test('mixing units is an error when a definition is traced', () => {
  const side = literal(2, LENGTH);
  expect(() => side.plus(side.times(side))).toThrow('m^2 used as m^1');
  expect(() => sin(side)).toThrow('m^1 used as m^0');
});
