import { describe, expect, test } from 'vitest';

import { sampleMesh } from '../../src/shared/assets/brick/sample-mesh';
import { lipschitzOf } from '../../src/shared/field/analysis';
import { supportOf } from '../../src/shared/field/support';
import { add, dot, magnitude, normalized, scaled } from '../../src/shared/geometry/vector';
import { samplePoints } from '../support/arbitrary';
import { baked } from '../support/bake';
import { distances, evaluate, programFor, wholeTape } from '../support/field';
import { boxFacets, facetsOf, ringFacets, soupOfFacets, volumeOf } from '../support/mesh-files';
import { TEST_FILES } from '../support/test-files';

/** Of the samples, at the tests' cell. */
const SPACING = 1 / 32;

let meshes = 0;
function meshOf(facets) {
  TEST_FILES[`${++meshes}.stl`] = facets;
  return [{ shape: 'mesh', file: `${meshes}.stl` }];
}

const ring = ringFacets(0.5, 0.2, 48);
const toRing = ([x, y, z]) => Math.hypot(Math.hypot(x, z) - 0.5, y) - 0.2;
const points = samplePoints(3000, 0.8);
const flipped = (facet) => facet.toReversed();

test('a sound mesh has its true distance near its surface, and never much more farther out', () => {
  const all = [...points, ...samplePoints(500, 3)];
  const errors = distances(meshOf(ring), all).map((value, i) => [
    toRing(all[i]),
    value - toRing(all[i]),
  ]);
  const worst = (list) => Math.max(...list.map(([, error]) => Math.abs(error)));
  expect(worst(errors.filter(([exact]) => Math.abs(exact) < SPACING))).toBeLessThan(0.1 * SPACING);
  expect(worst(errors.filter(([exact]) => exact > 0 && exact < 0.2))).toBeLessThan(0.5 * SPACING);
  expect(Math.max(...errors.filter(([exact]) => exact > 0).map(([, error]) => error))).toBeLessThan(
    SPACING,
  );
});

describe('the solid is the same', () => {
  // A bake at this cell loses a share of any ring, so the measure is a bake too.
  const exact = baked(0.05, [{ shape: 'torus', radius: 0.5, tube: 0.2 }]).volume;
  const volume = (exact * volumeOf(ring)) / (2 * Math.PI ** 2 * 0.5 * 0.2 ** 2);
  test.each([
    ['as it is', ring],
    ['with a few holes', ring.filter((_, i) => i % 401 > 1)],
    ['with one triangle in eleven missing', ring.filter((_, i) => i % 11 > 0)],
    ['with every third triangle flipped', ring.map((facet, i) => (i % 3 ? facet : flipped(facet)))],
    ['inside out', ring.map(flipped)],
    ['with every triangle twice', [...ring, ...ring]],
    [
      'with cracks between all triangles',
      ring.map((facet, i) => facet.map((point) => add(point, scaled(points[i % 3000], 1e-3)))),
    ],
  ])('%s', (_, facets) => {
    const solid = baked(0.05, meshOf(facets));
    expect([solid.faults, solid.shells, solid.genus]).toEqual([[], 1, 1]);
    expect(Math.abs(solid.volume / volume - 1)).toBeLessThan(0.01);
    expect(Math.max(...solid.points.map((point) => Math.abs(toRing(point))))).toBeLessThan(0.015);
  });
});

test('parts that overlap are one solid, with no wall inside', () => {
  const shapes = meshOf([
    ...boxFacets([-0.6, -0.3, -0.3], [0.1, 0.3, 0.3]),
    ...boxFacets([-0.1, -0.3, -0.3], [0.6, 0.3, 0.3]),
  ]);
  const solid = baked(0.05, shapes);
  expect([solid.faults, solid.shells, solid.thin]).toEqual([[], 1, []]);
  expect(solid.volume).toBeCloseTo(1.2 * 0.36, 2);
  expect(distances(shapes, [[0.1, 0, 0]])[0]).toBeLessThan(-0.2);
});

test('a box with no lid is closed at its rim, and a void stays a void', () => {
  const open = boxFacets([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]).filter((facet) =>
    facet.some(([, y]) => y < 0),
  );
  const solid = baked(
    0.05,
    meshOf([...open, ...boxFacets([-0.2, -0.3, -0.2], [0.2, 0.1, 0.2]).map(flipped)]),
  );
  expect([solid.faults, solid.shells]).toEqual([[], 2]);
  expect(Math.abs(solid.volume - (1 - 0.4 ** 3))).toBeLessThan(0.02);
});

test.each(['ring.stl', 'broken.stl'])(
  'the Lipschitz factor of %s is reached nearly, and never passed',
  (file) => {
    const program = programFor([{ shape: 'mesh', file }]);
    const near = baked(0.06, [{ shape: 'mesh', file }]).points;
    const tried = [0.02, 0.06, 0.1].flatMap((reach) =>
      near.slice(0, 4000).map((point, i) => add(point, scaled(points[i % 3000], reach))),
    );
    const steepest = Math.max(
      ...[0, 1, 2].flatMap((part) =>
        evaluate(
          wholeTape(program),
          tried.filter((_, i) => i % 3 === part),
          'gradient',
        ).map(({ gradient }) => magnitude(gradient)),
      ),
    );
    expect(steepest).toBeLessThanOrEqual(lipschitzOf(program.root));
    expect(lipschitzOf(program.root)).toBeLessThan(2 * steepest);
  },
);

test('a bake of a bake keeps its volume, its handles and its reach', () => {
  const first = baked(0.06, [
    { shape: 'box', size: [1, 0.6, 0.8], rotation: [10, 20, 30] },
    { shape: 'cylinder', radius: 0.2, height: 3, blend: 'subtract', smooth: 0.05 },
  ]);
  const shapes = meshOf(facetsOf(first.solid));
  const second = baked(0.06, shapes);
  expect([second.faults, second.genus]).toEqual([[], 1]);
  expect(Math.abs(second.volume / first.volume - 1)).toBeLessThan(0.01);
  for (const direction of points.slice(1, 20).map(normalized)) {
    const reach = Math.max(...second.points.map((point) => dot(point, direction)));
    expect(Math.abs(supportOf(programFor(shapes).root, direction) - reach)).toBeLessThan(SPACING);
  }
});

test('samples keep to their budget, and the user hears what that costs', () => {
  const { table, spacing, notes } = sampleMesh(soupOfFacets(ring), 1e-5, 200_000);
  expect(table.length).toBeLessThanOrEqual(200_000);
  expect(table.length).toBeGreaterThan(100_000);
  expect(spacing).toBeLessThan(SPACING);
  expect(notes).toEqual([expect.stringContaining('too large to sample as finely')]);
});

test('a wall that falls between the samples is reported, and a bare sheet is refused', () => {
  const wall = boxFacets([0, 0, 0], [1, 1, 0.001]);
  const { notes } = sampleMesh(
    soupOfFacets([...wall, ...boxFacets([0, 0, 0], [0.2, 0.2, 0.2])]),
    SPACING,
  );
  expect(notes).toEqual([expect.stringContaining('thinner than its samples')]);
  expect(() => sampleMesh(soupOfFacets(wall.slice(8, 10)), SPACING)).toThrow('encloses nothing');
});
