/** Holds the 64-bit interpreter to the BigInt reference, bit for bit. */
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';

import { assemble } from '../../scripts/generate/interpreter';
import { GREATEST } from '../../src/shared/field/fixed-numbers';
import { IntegerEvaluator } from '../../src/shared/field/integer-evaluator';
import { ARENA_START, RECORD, REGISTER_BYTES } from '../../src/shared/field/integer-memory';
import { HEADER_WORDS, KERNELS, MODES } from '../../src/shared/field/kernels';
import { calculate, fixedPointInterpreter } from '../../src/shared/field/lower/fixed-point';
import { apply, literal, Scalar } from '../../src/shared/field/maths/scalar';
import { namesOf, SHAPES } from '../../src/shared/field/registry';
import { EDGES } from '../../src/shared/field/seams';
import { eachWithOuter, unscaled } from '../../src/shared/field/unscaled';
import { toRawPoint } from '../../src/shared/query/answers';
import { pointWithin, samplePoints, seeded, shapeNamed } from '../support/arbitrary';
import { programFor, wholeTape } from '../support/field';
import { SUBJECTS } from '../support/subjects';
import { encoded } from '../support/targets';

const MORE = Number(process.env.KILN_CONFORMANCE ?? 1);

/** An operation, the unit of its result, and those of its arguments. */
const OPERATIONS = [
  ...['add', 'subtract', 'min', 'max'].flatMap((name) => [1, 2].map((u) => [name, u, [u, u]])),
  ...['negate', 'abs', 'floor', 'powerOfTwo', 'exponent'].map((name) => [name, 0, [0]]),
  ...[
    [0, 0],
    [1, 0],
    [1, 1],
    [1, -1],
    [2, -1],
  ].map(([a, b]) => ['multiply', a + b, [a, b]]),
  ...[
    [0, 0],
    [1, 1],
    [2, 1],
    [0, 1],
    [1, -1],
  ].map(([a, b]) => ['divide', a - b, [a, b]]),
  ['dot', 1, [0, 1, 0, 1, 0, 1]],
  ['dot', 2, [1, 1, 1, 1]],
  ['dot', 0, [0, 0, 0, 0, 0, 0, 0, 0]],
  ['length', 1, [1, 1, 1]],
  ['length', 0, [0, 0]],
  ['sqrt', 1, [2]],
  ['sqrt', 0, [0]],
  ['selectBelow', 1, [0, 0, 1, 1]],
];

/** Each has a path of its own, by the zeros that it ends in and by its size. */
const FACTORS = [1, -1, 0.5, 4, 2531, Math.PI, 2 ** -12, 0];

const wordsIn = (units) =>
  units.map((unit, i) => new Scalar({ from: 'word', offset: HEADER_WORDS + i }, unit));
const kernelOf = (output, i) => ({
  name: `case${i}`,
  fields: [],
  table: { stride: 0 },
  outputs: () => [output],
});

let inWasm;
beforeAll(async () => {
  const outputs = [
    ...OPERATIONS.map(([name, unit, units]) => apply(name, unit, ...wordsIn(units))),
    ...FACTORS.map((factor) => wordsIn([1])[0].times(literal(factor))),
  ];
  const { instance } = await WebAssembly.instantiate(
    await assemble(outputs.map(kernelOf), 'integer'),
  );
  const memory = new DataView(instance.exports.memory.buffer);
  const [list, record] = [ARENA_START, ARENA_START + 8];
  memory.setInt32(list, record, true);
  memory.setInt32(record + RECORD.lift, REGISTER_BYTES, true);
  inWasm = (opcode, args) => {
    memory.setInt32(record + RECORD.kernel, opcode * MODES.length, true);
    args.forEach((raw, i) => memory.setBigInt64(record + 8 * (HEADER_WORDS + i), raw, true));
    instance.exports.run(0, list, 0, 0, 0, 0);
    return memory.getBigInt64(REGISTER_BYTES, true);
  };
});

/** Around every power of two, and around where each width of sum leaves its quick path. */
const EDGES = [
  ...Array.from({ length: 64 }, (_, n) => 1n << BigInt(n)),
  ...[1, 2, 3, 4].map((count) => BigInt(Math.floor(Math.sqrt((0.99 * 2 ** 63) / count)))),
].flatMap((edge) =>
  [edge - 1n, edge, edge + 1n, -edge - 1n, -edge, 1n - edge].map((raw) => BigInt.asIntN(64, raw)),
);

let state = 1n;
const random = () =>
  (state = BigInt.asIntN(64, state * 6364136223846793005n + 1442695040888963407n));
const below = (count) => Number(BigInt.asUintN(64, random()) >> 40n) % count;
const anyRaw = () => (below(2) ? EDGES[below(EDGES.length)] : random() >> BigInt(below(64)));

const fixed = (raw, unit) => ({ raw, bits: BigInt(unit > 0 ? 16 * unit : 30) });

function argumentsFor(name, units) {
  const lists = [
    ...EDGES.map((edge) => units.map(() => edge)),
    ...Array.from({ length: 2500 * MORE }, () => units.map(anyRaw)),
  ];
  // A root rounds up just past r² + r, which random numbers never find.
  for (let bits = 1n; bits < 32n; bits++) {
    const r = (random() >> (64n - bits)) + ((1n << bits) >> 1n);
    for (const off of [-1n, 0n, 1n]) {
      if (name === 'sqrt') lists.push([r * r + r + off], [r * r + off]);
      if (name === 'length') lists.push(units.map((_, i) => [r * r, r + off, 0n][i]));
    }
  }
  return lists;
}

test.each(OPERATIONS.map((each, opcode) => [...each, opcode]))(
  '%s to m^%i of %j is exact up to the limits of 64 bits',
  (name, unit, units, opcode) => {
    const wrong = argumentsFor(name, units).filter(
      (args) =>
        inWasm(opcode, args) !==
        calculate(
          name,
          args.map((raw, i) => fixed(raw, units[i])),
          unit,
        ),
    );
    expect(wrong.slice(0, 3)).toEqual([]);
  },
);

test.each(FACTORS.map((factor, i) => [factor, OPERATIONS.length + i]))(
  'so is a product with %d',
  (factor, opcode) => {
    const other = fixed(BigInt(Math.round(factor * 2 ** 30)), 0);
    const wrong = EDGES.filter(
      (raw) => inWasm(opcode, [raw]) !== calculate('multiply', [fixed(raw, 1), other], 1),
    );
    expect(wrong).toEqual([]);
  },
);

test('the reference rounds to the nearest, and saturates', () => {
  const of = (name, unit, ...args) =>
    calculate(
      name,
      args.map(([raw, own]) => fixed(raw, own)),
      unit,
    );
  expect(of('divide', 1, [7n, 2], [2n, 1])).toBe(4n);
  expect(of('divide', 1, [-7n, 2], [2n, 1])).toBe(-4n);
  expect([12n, 13n].map((square) => of('sqrt', 1, [square, 2]))).toEqual([3n, 4n]);
  expect(of('multiply', 2, [1n << 32n, 1], [-1n << 32n, 1])).toBe(-GREATEST);
  expect(of('add', 2, [GREATEST, 2], [1n, 2])).toBe(GREATEST);
  expect(of('length', 1, [3n << 40n, 1], [4n << 40n, 1])).toBe(5n << 40n);
});

const evaluator = new IntegerEvaluator();
const references = MODES.map((mode) => fixedPointInterpreter(KERNELS, mode));
const points = [...samplePoints(2, 0.8), [0, 0, 0], [9000.3, -10_000, 7000.7]];

function expectSameBits(shapes, at) {
  const tape = wholeTape(programFor(shapes));
  const plain = [];
  eachWithOuter(tape, (step, outer) =>
    plain.push({ ...step, data: unscaled(step, KERNELS[step.opcode], 1, outer) }),
  );
  const { words, heap } = encoded(plain, Float64Array);
  for (const point of at) {
    references.forEach((reference, mode) => {
      const wanted = reference(words, point, heap).map(Number);
      evaluator.run(mode, evaluator.load(tape), ...toRawPoint(point));
      expect([...evaluator.answer.subarray(0, wanted.length)]).toEqual(wanted);
    });
  }
}

test.each(SUBJECTS)('%s gives the same bits in every mode, near and far', (_name, shapesOf) => {
  for (const shapes of fc.sample(shapesOf, seeded(MORE))) expectSameBits(shapes, points);
});

test.each(namesOf(SHAPES.filter(({ ball }) => ball)))(
  'passing over a %s by its ball changes no bit',
  (name) => {
    const entrant = fc.record({
      position: pointWithin(1),
      rotation: pointWithin(180),
      scale: fc.constantFrom(0.5, 1, 2, [0.4, 3, 1]),
      blend: fc.constantFrom('union', 'subtract'),
      smooth: fc.constantFrom(0, 0.1, 0.4),
      edge: fc.constantFrom(...namesOf(EDGES)),
      material: fc.constantFrom('red', 'blue'),
    });
    const shapes = fc.sample(fc.noBias(fc.tuple(shapeNamed(name), entrant)), seeded(6 * MORE));
    expectSameBits(
      [{ shape: 'plane' }, ...shapes.map(([shape, keys]) => ({ ...shape, ...keys }))],
      samplePoints(20, 1.5),
    );
  },
);
