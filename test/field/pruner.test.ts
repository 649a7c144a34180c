import fc from 'fast-check';
import { expect, test } from 'vitest';

import { flatten } from '../../src/shared/field/flatten';
import { Pruner } from '../../src/shared/field/pruner';
import { add, scaled } from '../../src/shared/geometry/vector';
import { between, pointWithin, samplePoints, seeded, shapeList } from '../support/arbitrary';
import { evaluate, evaluator, programFor, wholeTape } from '../support/field';

const BAND = 0.02;
const pruner = new Pruner(evaluator, 1.05 * BAND, programFor([]).tie);
const offsets = samplePoints(400, 0.57);
const limited = ({ distance }) => Math.min(Math.max(distance, -BAND), BAND);

/** Through smaller and smaller balls, as the octree does. */
function prunedFor(tape, centre, radius) {
  for (const factor of [16, 4, 1]) {
    const ball = { radius: factor * radius, surfaceRadius: factor * radius };
    tape &&= pruner.prune(tape, { centres: [centre], ...ball, complete: factor === 1 })[0];
  }
  return tape;
}

/** A point near the surface, where pruning has something to get wrong. */
function nearSurface(tape, point) {
  for (let step = 0; step < 3; step++) {
    const [{ distance, gradient }] = evaluate(tape, [point], 'gradient');
    point = add(point, scaled(gradient, -Math.min(distance, 2)));
  }
  return point;
}

function expectSameWithinBand(program, start, radius) {
  const whole = wholeTape(program);
  const centre = nearSurface(whole, start);
  const points = offsets.map((offset) => add(centre, scaled(offset, radius)));
  const wanted = evaluate(whole, points, 'tags');
  // With every copy pending, however few.
  const short = prunedFor(flatten(program, 0), centre, radius);
  if (!short) {
    expect(new Set(wanted.map(({ distance }) => distance < 0)).size).toBe(1);
    return 0;
  }
  const got = evaluate(short, points, 'tags');
  expect(got.map(limited)).toEqual(wanted.map(limited));
  const tagsInBand = (answers) =>
    answers.filter(({ distance }) => Math.abs(distance) < BAND).map(({ tag }) => tag);
  expect(tagsInBand(got)).toEqual(tagsInBand(wanted));
  return short.length;
}

test('a pruned tape gives the same bits and materials within the band, and the same side beyond it', () => {
  let kept = 0;
  fc.assert(
    fc.property(shapeList, pointWithin(1), between(0.02, 0.3), (shapes, start, radius) => {
      kept += Number(expectSameWithinBand(programFor(shapes), start, radius) > 0);
    }),
    seeded(500),
  );
  expect(kept).toBeGreaterThan(250);
});

test('a long smooth chain keeps its bits, and loses most of its shapes', () => {
  const dabs = samplePoints(600, 1.5).map((position, i) => ({
    shape: 'sphere',
    radius: 0.2 + (i % 5) / 25,
    position,
    smooth: 0.1,
    blend: i % 2 ? 'subtract' : 'union',
  }));
  const program = programFor(dabs);
  const lengths = samplePoints(60, 1.4).map((start) => expectSameWithinBand(program, start, 0.05));
  expect(Math.max(...lengths)).toBeLessThan(wholeTape(program).length / 10);
});

test('of a billion copies it lists only those that reach the region', () => {
  const modifiers = [{ op: 'repeat', spacing: [1, 1, 1], count: [1000, 1000, 1000] }];
  const tape = prunedFor(
    flatten(programFor([{ shape: 'sphere', radius: 0.6, modifiers }])),
    [500.5, 700.3, 20],
    0.05,
  );
  expect(tape.map((step) => step.kind)).toEqual(['shape', 'shape', 'blend']);
});

test('far from a twist, only its bounds can drop it', () => {
  const screw = { shape: 'box', size: [0.2, 1, 0.1], modifiers: [{ op: 'twist', rate: 3000 }] };
  const tape = prunedFor(
    flatten(programFor([screw, { shape: 'sphere', radius: 1, position: [20, 0, 0] }])),
    [19, 0, 0],
    0.1,
  );
  expect(tape.map((step) => step.kind)).toEqual(['shape']);
});
