/** Profiles with holes, rounded corners and curves, and what a long one costs. */
import { describe, expect, test } from 'vitest';

import { boundsOf } from '../../src/shared/field/analysis';
import { Pruner } from '../../src/shared/field/pruner';
import { add, scaled } from '../../src/shared/geometry/vector';
import { samplePoints } from '../support/arbitrary';
import { baked } from '../support/bake';
import {
  distanceAt,
  distances,
  evaluate,
  evaluator,
  programFor,
  wholeTape,
} from '../support/field';
import { greatestGap } from '../support/targets';

const points = samplePoints(1000, 1.2);
const rectangle = (left, bottom, right, top, ...radius) => [
  [left, bottom, ...radius],
  [right, bottom, ...radius],
  [right, top, ...radius],
  [left, top, ...radius],
];
const ring = (count, radiusAt) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radiusAt(angle) * Math.cos(angle), radiusAt(angle) * Math.sin(angle)];
  });
const extrude = (profile, rest) => ({ shape: 'extrude', profile, depth: 1, ...rest });
const revolve = (profile, rest) => ({ shape: 'revolve', profile, ...rest });
const disc = { shape: 'cylinder', radius: 0.5, height: 1, rotation: [90, 0, 0] };

// prettier-ignore
test.each([
  ['rounded corners', extrude(rectangle(-0.7, -0.4, 0.7, 0.4, 0.2), { round: 0.2 }), { shape: 'box', size: [1.4, 0.8, 1], round: 0.2 }],
  ['radii too large to fit', extrude(rectangle(-0.5, -0.5, 0.5, 0.5, 7).reverse()), disc],
  ['a curve through points of a circle', extrude([...ring(5, () => 0.5), [0.5, 0]], { curve: true }), disc],
  ['a curve through uneven points of one', extrude([[0.5, 0], [0.4, 0.3], [0, 0.5], [-0.5, 0], [-0.3, -0.4], [0.3, -0.4]], { curve: true }), disc],
  ['a curve that meets the axis', revolve([[0, -0.6], [0.6, 0], [0, 0.6]], { curve: true }), { shape: 'sphere', radius: 0.6 }],
  ['a curve between two corners', revolve([[0, -0.4, 0], [0.2, 0], [0, 0.4, 0]], { curve: true }), { shape: 'lens', radius: 0.2, thickness: 0.8 }],
  ['a curve of corners alone', revolve(rectangle(0, -0.5, 0.5, 0.5, 0.1), { curve: true }), { shape: 'cylinder', radius: 0.5, height: 1, round: 0.1 }],
  ['a round hole in a round ring', revolve(rectangle(0.4, -0.3, 1, 0.3, 1), { holes: [rectangle(0.6, -0.1, 0.8, 0.1, 1)] }), { shape: 'torus', radius: 0.7, tube: 0.2, modifiers: [{ op: 'onion', thickness: 0.2 }] }],
])('a profile with %s is the shape that it draws', (_name, drawn, same) => {
  expect(greatestGap(distances([drawn], points), distances([same], points))).toBeLessThan(3e-4);
});

describe('holes', () => {
  const plate = (...holes) => extrude(rectangle(-1, -0.5, 1, 0.5), { depth: 0.2, holes });

  // prettier-ignore
  test.each([
    ['apart', [rectangle(-0.7, -0.2, -0.3, 0.2), rectangle(0.3, -0.2, 0.7, 0.2, 0.2)], 0.16 + 0.04 * Math.PI, 2],
    ['that overlap, of either winding', [rectangle(-0.5, -0.2, 0.2, 0.2), rectangle(-0.2, -0.2, 0.5, 0.2).reverse()], 0.4, 1],
    ['one within another', [rectangle(-0.5, -0.3, 0.5, 0.3), rectangle(-0.1, -0.1, 0.1, 0.1)], 0.6, 1],
    ['across the outline, and beside it', [rectangle(0.5, -0.2, 3, 0.2), rectangle(4, 0, 5, 1)], 0.2, 0],
  ])('%s take their area, and leave no wall between', (_name, holes, area, genus) => {
    const mesh = baked(0.04, [plate(...holes)]);
    expect(mesh).toMatchObject({ faults: [], shells: 1, genus });
    expect(mesh.volume).toBeCloseTo(0.2 * (2 - area), 3);
  });

  test('that overlap have the distance of their union', () => {
    const joined = plate(rectangle(-0.5, -0.3, 0.1, 0.3), rectangle(-0.1, -0.3, 0.5, 0.3));
    expect(distanceAt([joined], [0.1, 0, 0])).toBeCloseTo(0.3, 6);
  });

  test('that take everything leave an empty solid', () => {
    expect(boundsOf(programFor([plate(rectangle(-2, -2, 2, 2))]).root).state).toBe('empty');
  });

  test('are refused when they enclose nothing, have too many points, or are a tangle', () => {
    const refusing = (...holes) => expect(() => programFor([plate(...holes)]));
    refusing(rectangle(0, 0, 1, 0)).toThrow('encloses nothing');
    refusing(...new Array(2501).fill(rectangle(0, 0, 1, 1))).toThrow('points in all');
    refusing(samplePoints(5000, 1).map(([x, y]) => [x, y])).toThrow('cross more than');
  });
});

describe('a profile of thousands of edges', () => {
  const BAND = 0.02;
  const pruner = new Pruner(evaluator, 1.05 * BAND, 1e-4);
  const flower = ring(4000, (angle) => 0.7 + 0.2 * Math.sin(23 * angle));
  const limited = ({ distance }) => Math.min(Math.max(distance, -BAND), BAND);
  const offsets = samplePoints(100, 0.57);

  // prettier-ignore
  test.each([
    ['extruded', [extrude(flower, { round: 0.05, holes: [ring(500, () => 0.2)], rotation: [20, 30, 0], scale: [1, -1.3, 0.8] })]],
    ['turned', [revolve(flower.map(([x, y]) => [0.5 + x / 2, y]))]],
    ['twisted, and blended', [extrude(flower, { modifiers: [{ op: 'twist', rate: 40 }] }), { shape: 'sphere', radius: 0.6, smooth: 0.05 }]],
  ])('%s, keeps its bits with a small share of them in each place', (_name, shapes) => {
    const whole = wholeTape(programFor(shapes));
    const rows = samplePoints(150, 1).flatMap((centre) => {
      let tape = whole;
      for (const radius of [0.5, 0.15, 0.04])
        tape &&= pruner.prune(tape, { centres: [centre], radius, surfaceRadius: radius, complete: true })[0];
      if (!tape) return [];
      const within = offsets.map((offset) => add(centre, scaled(offset, 0.04)));
      expect(evaluate(tape, within).map(limited)).toEqual(evaluate(whole, within).map(limited));
      return tape.reduce((total, step) => total + step.rows, 0);
    });
    expect(rows.length).toBeGreaterThan(15);
    expect(rows.reduce((a, b) => a + b) / rows.length).toBeLessThan(4000 / 20);
  });
});
