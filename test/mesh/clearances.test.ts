import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { thinWarnings } from '../../src/main/bake/thin-warnings';
import { between, pointWithin, seeded } from '../support/arbitrary';
import { baked } from '../support/bake';

const CELL = 0.1;
const through = (feature) => [
  { shape: 'box', size: [1.2, 1.2, 1.2] },
  { ...feature, name: 'feature', blend: 'subtract' },
];
const posed = (size, runs, check) =>
  fc.assert(
    fc.property(
      size,
      fc.oneof(pointWithin(180), fc.constant([0, 0, 0])),
      pointWithin(0.1),
      (t, rotation, position) =>
        check(t, (shapes) => baked(CELL, [{ shapes, rotation, position }])),
    ),
    seeded(runs),
  );
const ball = (radius, x = 0) => ({ shape: 'sphere', radius, position: [x, 0, 0] });
const post = (radius, x = 0) => ({ shape: 'cylinder', radius, height: 1.5, position: [x, 0, 0] });
const ring = { shape: 'torus', radius: 0.6, tube: 0.2 };
const cube = { shape: 'box', size: [0.8, 0.8, 0.8] };
const warningsOf = ({ thin, program }) => thinWarnings(thin, program.sources, CELL);

describe.each([
  ['two balls', (gap) => [ball(0.5), ball(0.4, 0.9 + gap)]],
  ['parallel posts', (gap) => [post(0.3), post(0.3, 0.6 + gap)]],
  ['linked rings', (gap) => [ring, { ...ring, rotation: [90, 0, 0], position: [0.8 - gap, 0, 0] }]],
  ['a ball in a ring', (gap) => [ring, ball(0.4 - gap)]],
  [
    'boxes edge to edge',
    (gap) => [cube, { ...cube, position: [0.8 + gap * Math.SQRT1_2, 0.8 + gap * Math.SQRT1_2, 0] }],
  ],
  [
    'an edge beside a face',
    (gap) => [
      cube,
      { ...cube, rotation: [0, 0, 45], position: [0.4 + 0.4 * Math.SQRT2 + gap, 0, 0] },
    ],
  ],
])('%s', (_name, shapesOf) => {
  test('with a clearance stay apart, or are warned of with its width', () =>
    posed(between(0.01, 0.08), 20, (gap, bakeOf) => {
      const { shells, thin } = bakeOf(shapesOf(gap));
      if (shells === 2) return;
      expect(thin).toContainEqual(
        expect.objectContaining({ kind: 'gap', source: 2, thickness: expect.closeTo(gap, 2) }),
      );
    }));

  test('that touch or overlap get no warning', () =>
    posed(fc.oneof(fc.constant(0), between(0, 0.15)), 10, (depth, bakeOf) => {
      expect(bakeOf(shapesOf(-depth))).toMatchObject({ thin: [], faults: [] });
    }));
});

test('a cut is warned of however narrow it is', () =>
  posed(fc.constantFrom(0.002, 0.0001), 10, (width, bakeOf) => {
    const mesh = bakeOf(through({ shape: 'box', size: [3, width, 3] }));
    expect(warningsOf(mesh)).toContainEqual(
      expect.stringMatching(/"feature".* gap .*Make it 0\.2 m/),
    );
  }));

test.each([
  ['a rod', (radius) => [post(radius)]],
  ['a bent rod', (tube) => [{ ...ring, tube }]],
  ['a bead', (radius) => [ball(radius)]],
  ['a hole', (radius) => through(post(radius))],
])('%s of about two cells or less is told to be three, which is enough', (_name, shapesOf) =>
  posed(between(0.02, 0.11), 10, (radius, bakeOf) => {
    expect(warningsOf(bakeOf(shapesOf(radius)))).toContainEqual(
      expect.stringContaining('Make it 0.3 m'),
    );
    expect(bakeOf(shapesOf(0.15)).thin).toEqual([]);
  }),
);

test('a rod of three cells keeps nine tenths of its volume', () =>
  posed(fc.constant(0.15), 10, (radius, bakeOf) => {
    expect(bakeOf([post(radius)]).volume).toBeGreaterThan(0.9 * Math.PI * radius ** 2 * 1.5);
  }));

test('a tightly rounded edge is no rod', () =>
  posed(between(0.05, 0.11), 10, (round, bakeOf) => {
    expect(bakeOf([{ shape: 'box', size: [1, 0.22, 1], round }]).thin).toEqual([]);
  }));
