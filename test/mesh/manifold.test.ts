import fc from 'fast-check';
import { expect, test } from 'vitest';

import { boundsOf } from '../../src/shared/field/analysis';
import { SLOTS } from '../../src/shared/mesh/chunk';
import { AMBIGUOUS_FACES, topologyOf } from '../../src/shared/mesh/contour/cell-topology';
import { trianglesByPoint } from '../../src/shared/mesh/join';
import { separate } from '../../src/shared/mesh/separate';
import { cellFor, creationKeys, samplePoints, seeded } from '../support/arbitrary';
import { bake } from '../support/bake';
import { programFor } from '../support/field';
import { measure } from '../support/measure';

function expectWatertight({ chunks, solid }) {
  // Where chunks meet, each has its own copy of a vertex. All must be at the joined one's place.
  const places = new Set(
    Array.from(solid.pointOf, (_, v) => solid.positions.subarray(3 * v, 3 * v + 3).join()),
  );
  const strays = chunks.flatMap(({ positions, keys }) =>
    [...keys.keys()].filter((v) => !places.has(positions.subarray(3 * v, 3 * v + 3).join())),
  );
  expect(strays).toEqual([]);

  const [positions, indices] = [solid.points, trianglesByPoint(solid)];
  expect(separate(positions, indices)).toBe(true);
  const { faults, volume } = measure({ positions, indices });
  expect(faults).toEqual([]);
  if (indices.length > 600) expect(volume).toBeGreaterThan(0);
}

const PROGRAMS = Number(process.env.KILN_RANDOM_PROGRAMS ?? 60);

test(
  'random programs give closed, manifold, outward meshes whose chunks meet exactly',
  { timeout: 5000 * PROGRAMS },
  () => {
    const solidOnes = creationKeys.filter(
      ({ shapes, ...rest }) => boundsOf(programFor(shapes, rest).root).state === 'bounded',
    );
    // A long run should name every program that fails, and not only the first.
    const failures = fc
      .sample(solidOnes, seeded(PROGRAMS))
      .flatMap(({ shapes, ...rest }, number) => {
        try {
          // Coarse for its detail, which is where a mesher goes wrong.
          expectWatertight(bake(cellFor(0.07, 30, shapes, rest), shapes, rest));
          return [];
        } catch (error) {
          return `${number}: ${error.message}: ${JSON.stringify({ shapes, ...rest })}`;
        }
      });
    expect(failures).toEqual([]);
  },
);

test('a froth of balls smaller than the cell is manifold, with its doubled edges split', () => {
  const froth = samplePoints(1500, 0.8).map((position, i) => ({
    shape: 'sphere',
    radius: 0.08,
    position,
    blend: i % 3 ? 'union' : 'xor',
  }));
  const result = bake(0.1, froth);
  const middles = result.chunks.flatMap(({ keys }) => [...keys].filter((key) => key % SLOTS >= 4));
  expect(middles.length).toBeGreaterThan(50);
  expectWatertight(result);
});

test('every crossed edge of a cell is in one sheet, of at least three edges', () => {
  for (let inside = 1; inside < 255; inside++) {
    const crossed = [1, 2, 4].flatMap((step) =>
      [0, 1, 2, 3, 4, 5, 6, 7].filter(
        (c) => !(c & step) && ((inside >> c) ^ (inside >> (c + step))) & 1,
      ),
    );
    for (let centres = 0; centres < 64; centres++) {
      const { sheets } = topologyOf(inside, centres & AMBIGUOUS_FACES[inside]);
      expect(new Set(sheets.flatMap((edges) => [...edges])).size).toBe(crossed.length);
      expect(sheets.length <= 4 && sheets.every((edges) => edges.length >= 3)).toBe(true);
    }
  }
});

test('separating parts coincident points and gives a flat triangle area, by a few float steps', () => {
  const before = Float32Array.of(100, 0, 0, 101, 0, 0, 102, 0, 0, 101, -0, 0);
  const positions = before.slice();
  const indices = Uint32Array.of(0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3);
  expect(measure({ positions, indices }).faults).toContain('no area');
  expect(separate(positions, indices)).toBe(true);
  expect(measure({ positions, indices }).faults).toEqual([]);
  expect(Math.max(...positions.map((x, i) => Math.abs(x - before[i])))).toBeLessThan(1e-4);
});
