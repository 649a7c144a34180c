import { readFileSync } from 'node:fs';

import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { afterAll, describe, expect, test } from 'vitest';

import { SimdEvaluator } from '../../src/shared/field/simd-evaluator';
import { affineOf, mapPoint } from '../../src/shared/geometry/affine';
import { cross, dot, normalized, subtract } from '../../src/shared/geometry/vector';
import { cutBorders } from '../../src/shared/mesh/finish/cut-borders';
import { MaterialField } from '../../src/shared/mesh/finish/material-field';
import { mergeFlats } from '../../src/shared/mesh/finish/merge-flats';
import { simplify } from '../../src/shared/mesh/finish/simplify';
import { Surface } from '../../src/shared/mesh/finish/surface';
import { trianglesByPoint } from '../../src/shared/mesh/join';
import { separate } from '../../src/shared/mesh/separate';
import { Refusal } from '../../src/shared/refusal';
import { seeded, shapeList } from '../support/arbitrary';
import { bake } from '../support/bake';
import { exporterIn, finished } from '../support/exporting';
import { farthestFrom } from '../support/farthest';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);
const evaluator = new SimdEvaluator();

function finish(cell, shapes, baked = bake(cell, shapes)) {
  const surface = new Surface(baked.solid);
  finished(cutBorders(surface, new MaterialField({ ...baked, cell }, evaluator)));
  const cut = surface.toSolid();
  finished(mergeFlats(surface, cell));
  return { lattice: baked.solid, cut, solid: surface.toSolid() };
}

function trianglesOf({ positions, indices, materials }) {
  return Array.from({ length: indices.length / 3 }, (_, t) => {
    const vertices = [...indices.subarray(3 * t, 3 * t + 3)];
    const corners = vertices.map((v) => [...positions.subarray(3 * v, 3 * v + 3)]);
    return { vertices, corners, material: materials?.[vertices[0]] };
  });
}

/** Its corners, the middles of its edges, and its centre. */
const placesOn = ({ corners: [a, b, c] }) =>
  [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 0],
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 1],
  ].map(([u, v, w]) => a.map((_, i) => (u * a[i] + v * b[i] + w * c[i]) / (u + v + w)));

const farthest = (from, to) =>
  farthestFrom(to, Float32Array.from(trianglesOf(from).flatMap(placesOn).flat()));

const BOX = { shape: 'box', size: [1, 2, 1.5] };

describe('merging', () => {
  test.each([[[0, 0, 0]], [[0, 30, 0]], [[10, 20, 30]], [[45, 45, 0]]])(
    'leaves 12 triangles of a box turned by %j, each shaded flat',
    (rotation) => {
      const { solid } = finish(0.1, [{ ...BOX, rotation }]);
      expect(measure(solid)).toMatchObject({
        faults: [],
        triangles: 12,
        volume: expect.closeTo(3, 2),
      });
      for (const {
        vertices,
        corners: [a, b, c],
      } of trianglesOf(solid)) {
        const face = normalized(cross(subtract(b, a), subtract(c, a)));
        for (const v of vertices)
          expect(dot(face, solid.normals.subarray(3 * v, 3 * v + 3))).toBeCloseTo(1, 5);
      }
    },
  );

  test("costs a rounded wall the same at twice the length, and leaves a ball's lattice alone", () => {
    const [short, long] = [1, 2].map(
      (length) => finish(0.04, [{ shape: 'box', size: [2 * length, 1, 0.4], round: 0.1 }]).solid,
    );
    expect(long.indices.length).toBeLessThan(1.05 * short.indices.length);
    expect(long.indices.length / 3).toBeLessThan(1000);
    const { lattice, solid } = finish(0.1, [{ shape: 'sphere', radius: 0.5 }]);
    expect(solid.indices.length).toBe(lattice.indices.length);
  });
});

describe('a painted border', () => {
  const CELL = 0.1;
  const paint = (node) => ({ ...node, blend: 'paint', material: 'red' });

  /** In cells: how far any triangle reaches to the wrong side of the paint's own surface. */
  const spill = (mesh, distance) =>
    Math.max(
      ...trianglesOf(mesh).flatMap((triangle) =>
        placesOn(triangle).map((place) => ((triangle.material ? 1 : -1) * distance(place)) / CELL),
      ),
    );

  test('follows a circle on a ball, where the lattice is a staircase', () => {
    const { lattice, solid } = finish(CELL, [
      { shape: 'sphere', radius: 1 },
      paint({ shape: 'sphere', radius: 0.6, position: [0.7, 0.7, 0] }),
    ]);
    const distance = ([x, y, z]) => Math.hypot(x - 0.7, y - 0.7, z) - 0.6;
    expect(spill(lattice, distance)).toBeGreaterThan(0.5);
    expect(spill(solid, distance)).toBeLessThan(0.06);
    expect(measure(solid)).toMatchObject({ faults: [], genus: 0 });
  });

  test('keeps the corners of a turned square, in few triangles', () => {
    const { solid } = finish(CELL, [
      BOX,
      paint({ shape: 'box', size: [0.6, 0.6, 3], rotation: [0, 0, 20] }),
    ]);
    const back = affineOf({ rotation: [0, 0, -20] });
    const distance = (place) => Math.max(...mapPoint(back, place).slice(0, 2).map(Math.abs)) - 0.3;
    expect(spill(solid, distance)).toBeLessThan(0.1);
    const red = trianglesOf(solid).filter(({ material }) => material);
    const { area } = measure({ ...solid, indices: red.flatMap(({ vertices }) => vertices) });
    expect(area).toBeCloseTo(2 * 0.36, 2);
    expect(measure(solid).faults).toEqual([]);
    expect(solid.indices.length / 3).toBeLessThan(70);
  });

  test('needs no cut where two materials meet on a crease', () => {
    const peg = { shape: 'cylinder', radius: 0.3, height: 3, material: 'red' };
    const { lattice, cut } = finish(CELL, [BOX, peg]);
    expect(cut.indices.length).toBe(lattice.indices.length);
  });
});

/** As a file has it. */
function parted(solid) {
  const [positions, indices] = [solid.points.slice(), trianglesByPoint(solid)];
  separate(positions, indices);
  return measure({ positions, indices });
}

test('random solids stay closed and keep their shape and topology through every step', () => {
  const CELL = 0.1;
  const dab = { shape: 'plane', rotation: [20, 0, 50], blend: 'paint', material: 'red' };
  fc.assert(
    fc.property(shapeList, (shapes) => {
      let baked;
      try {
        baked = bake(CELL, [...shapes, dab]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      fc.pre(baked?.solid.indices.length > 0 && baked.solid.indices.length < 12_000);
      const { lattice, cut, solid } = finish(CELL, shapes, baked);
      const goal = { error: CELL / 3 };
      const [coarse] = finished(simplify([{ solid: cut, cell: CELL, copies: 1, scale: 1 }], goal));
      const { shells, genus } = parted(lattice);
      for (const [mesh, most] of [
        [solid, 0.05 * CELL],
        [coarse.solid, goal.error],
      ]) {
        expect(parted(mesh)).toMatchObject({ faults: [], shells, genus });
        expect(Math.max(farthest(lattice, mesh), farthest(mesh, lattice))).toBeLessThan(most);
      }
    }),
    seeded(Number(process.env.KILN_RANDOM_EXPORTS ?? 6)),
  );
});

describe('simplifying', () => {
  const ring = oneCreation(0.04, { shape: 'torus', radius: 0.5, tube: 0.2 });
  const twice = {
    ...ring,
    placements: [{ creation: 'solid' }, { creation: 'solid', position: [9, 0, 0], scale: 2 }],
  };
  const stl = async (world, options) => {
    const report = await exported(world, 'a.stl', { units: 'm', up: 'y', ...options });
    return { report, mesh: readStl(scratch.read('a.stl')) };
  };

  test('to an error holds for the largest copy, and reports what it reached', async () => {
    const { mesh: fine } = await stl(twice);
    const { mesh, report } = await stl(twice, { error: 0.02 });
    const stray = Math.max(farthest(fine, mesh), farthest(mesh, fine));
    expect(report.error).toBeLessThanOrEqual(0.02);
    expect(stray).toBeLessThanOrEqual(report.error);
    expect(stray).toBeGreaterThan(0.8 * report.error);
    expect(measure(mesh)).toMatchObject({ faults: [], shells: 2, genus: 2 });
    expect(mesh.indices.length).toBeLessThan(fine.indices.length / 4);
  });

  test('to a count counts the triangles that the file holds, and warns if it cannot get there', async () => {
    expect(measure((await stl(twice, { triangles: 400 })).mesh)).toMatchObject({
      faults: [],
      triangles: 400,
    });
    expect(await exported(twice, 'a.glb', { triangles: 400 })).toMatchObject({
      triangles: 400,
      warnings: [],
    });
    const { mesh, report } = await stl(ring, { triangles: 4 });
    expect(measure(mesh)).toMatchObject({ faults: [], genus: 1 });
    expect(report.warnings).toEqual([expect.stringContaining('fewer would lose')]);
  });
});

test.each([[[0, 0, 0]], [[25, 0, 10]]])(
  'a 5 mm hole in a 30 mm part, turned by %j, measures 5 mm within 0.02',
  async (rotation) => {
    const world = parse(readFileSync('resources/templates/print.world.json', 'utf8'));
    const position = [0.0011, 0.005, -0.0007];
    const hole = { shape: 'cylinder', radius: 0.0025, height: 0.1, rotation, position };
    world.creations.part.shapes.push({ ...hole, blend: 'subtract' });
    await exported(world, 'part.stl', { up: 'y' });
    const mesh = readStl(scratch.read('part.stl'));
    expect(measure(mesh)).toMatchObject({ faults: [], genus: 1 });

    // A gauge across the hole at several depths, from face to face: at every edge, and every third degree.
    const frame = affineOf({ rotation, position: position.map((metres) => 1000 * metres) });
    const own = trianglesOf(mesh).map(({ corners }) =>
      corners.map((corner) =>
        [frame.x, frame.y, frame.z].map((axis) => dot(axis, subtract(corner, frame.origin))),
      ),
    );
    const wall = own.filter((corners) => corners.every(([x, , z]) => Math.hypot(x, z) < 2.6));
    const widths = [-3, -1.3, 0.1, 1.7, 3].flatMap((depth) => {
      const chords = wall.flatMap((corners) => {
        const ends = corners.flatMap((a, i) => {
          const b = corners[(i + 1) % 3];
          const share = (depth - a[1]) / (b[1] - a[1]);
          return a[1] < depth !== b[1] < depth
            ? [[0, 2].map((k) => a[k] + share * (b[k] - a[k]))]
            : [];
        });
        return ends.length === 2 ? [ends] : [];
      });
      const angles = chords.map(([[x, z]]) => Math.atan2(z, x));
      for (let degrees = 0; degrees < 180; degrees += 3) angles.push((degrees * Math.PI) / 180);
      return angles.map((angle) => {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const hits = chords.flatMap((ends) => {
          const [[u, v], [s, t]] = ends.map(([x, z]) => [x * cos + z * sin, z * cos - x * sin]);
          return v * t <= 1e-12 && v !== t ? u + ((s - u) * v) / (v - t) : [];
        });
        return Math.max(...hits) - Math.min(...hits);
      });
    });
    expect(Math.max(...widths.map((width) => Math.abs(width - 5)))).toBeLessThan(0.02);
  },
);
