import fc from 'fast-check';
import { expect, test } from 'vitest';

import { projectedUvs, TEXTURE } from '../../src/main/export/projected-uvs';
import { atlasOf } from '../../src/main/export/textures/atlas';
import { Facets } from '../../src/shared/mesh/atlas/facets';
import { LEAST_FACING } from '../../src/shared/mesh/atlas/regions';
import { Refusal } from '../../src/shared/refusal';
import { seeded, shapeList } from '../support/arbitrary';
import { bake } from '../support/bake';
import { coverOf } from '../support/exporting';

const SIDE = 256;
const WISH = { density: 30, size: SIDE, fills: true, gutters: [4, 2, 1] };

async function expectSoundAtlas(whole) {
  const { solid, uvs, layout, coverage } = await atlasOf(
    whole,
    [...new Set(whole.materials)],
    WISH,
    'none',
  );
  const { width, height, density, berths } = layout;
  const positionsOf = ({ indices, positions }) =>
    Float32Array.from(
      { length: 3 * indices.length },
      (_, i) => positions[3 * indices[Math.floor(i / 3)] + (i % 3)],
    );
  expect(
    Buffer.from(positionsOf(solid).buffer).equals(Buffer.from(positionsOf(whole).buffer)),
  ).toBe(true);

  const corners = Float32Array.from(
    { length: 2 * solid.indices.length },
    (_, i) => uvs[0][2 * solid.indices[i >> 1] + (i & 1)],
  );
  expect(coverOf(corners, 2 * SIDE).more).toBe(0);
  const { areas } = new Facets(solid);
  const faults = new Set();
  let charted = 0;
  for (const { chart } of berths) {
    const own = new Set(chart.triangles);
    charted += own.size;
    for (const triangle of own) {
      const [ax, ay, bx, by, cx, cy] = corners
        .subarray(6 * triangle, 6 * triangle + 6)
        .map((value, i) => value * (i & 1 ? height : width));
      // V runs down, so a triangle that is not mirrored turns clockwise.
      const area = ((cx - ax) * (by - ay) - (bx - ax) * (cy - ay)) / 2;
      if (area < LEAST_FACING * areas[triangle] * density ** 2 - 1e-3) faults.add('squashed');
      for (const [dx, dy] of [
        [-0.5, -0.5],
        [0.5, -0.5],
        [-0.5, 0.5],
        [0.5, 0.5],
      ]) {
        const texel = Math.floor(ay + dy) * width + Math.floor(ax + dx);
        const source = coverage.sources[texel];
        if (coverage.texels[source] !== texel)
          faults.add('a sample reaches a texel that is not evaluated');
        if (!own.has(coverage.triangles[source]))
          faults.add("a sample reaches another chart's texel");
      }
    }
  }
  expect([charted, ...faults]).toEqual([areas.length]);
}

test('no chart of any solid overlaps, is mirrored or squashed, or bleeds into another', () =>
  fc.assert(
    fc.asyncProperty(shapeList, async (shapes) => {
      let solid;
      try {
        ({ solid } = bake(0.12, shapes));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      fc.pre(solid?.indices.length > 0 && solid.indices.length < 30_000);
      await expectSoundAtlas(solid);
    }),
    seeded(15),
  ));

test('a ramp that winds over itself, facing up all the way, is cut apart', () => {
  const ramp = { shape: 'box', size: [2, 1.5, 0.9], modifiers: [{ op: 'twist', rate: 500 }] };
  return expectSoundAtlas(bake(0.05, [ramp]).solid);
});

test("projected UVs for an engine's own textures fill a good share of the unit square, once", async () => {
  const { solid } = bake(0.04, [{ shape: 'torus', radius: 0.6, tube: 0.25 }]);
  const [uvs] = await projectedUvs(solid, [TEXTURE]);
  const { once, more } = coverOf(uvs, 200);
  expect([uvs.every((value) => value >= 0 && value <= 1), once > 0.4 * 200 ** 2, more]).toEqual([
    true,
    true,
    0,
  ]);
});
