import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';

import { triangleCount } from '../../src/shared/mesh/chunk';
import { join } from '../../src/shared/mesh/join';
import { HANDFUL } from '../../src/shared/mesh/levels/coarsen';
import { buildHierarchy, levelsOf } from '../../src/shared/mesh/levels/hierarchy';
import { packPiece, unpackPiece } from '../../src/shared/mesh/levels/piece';
import { mergePlanar } from '../../src/shared/mesh/levels/planar';
import { levelWork } from '../../src/shared/mesh/levels/work';
import { seeded, shapeList } from '../support/arbitrary';
import { bake } from '../support/bake';
import { seeded as randomFrom } from '../support/editing';
import { farthestFrom } from '../support/farthest';
import { creationOf, digestOf, soloBakery } from '../support/live';
import { simplifiedThrough } from '../support/exporting';
import { measure } from '../support/measure';
import { cornersOf, crackedEdges, together } from '../support/surface';

const CELL = 0.025;
const box = { shape: 'box', size: [2, 1.2, 1.6], material: 'stone' };
const SOLIDS = {
  'a ball': [{ shape: 'sphere', radius: 1 }],
  'a drilled and painted block': [
    { ...box, rotation: [0, 20, 0] },
    { shape: 'cylinder', radius: 0.3, height: 3, blend: 'subtract', material: 'brass' },
    { shape: 'sphere', radius: 0.6, position: [1, 0.6, 0], blend: 'paint', material: 'red' },
  ],
  'a thin ring': [{ shape: 'torus', radius: 1.5, tube: 0.08, rotation: [30, 0, 10] }],
  'scattered beads': [
    {
      shape: 'sphere',
      radius: 0.12,
      modifiers: [{ op: 'repeat', spacing: [0.9, 1.1, 0.7], count: [5, 2, 3] }],
    },
  ],
  'a hollow bowl': [
    {
      shape: 'sphere',
      radius: 0.7,
      position: [3, 3, 3],
      modifiers: [{ op: 'onion', thickness: 0.08 }],
    },
    { shape: 'box', size: [2, 1, 2], position: [3, 3.7, 3], blend: 'subtract' },
  ],
};

/** On each triangle: its corners, the middles of its edges, and a random point. */
function pointsOn({ positions, indices }, random) {
  const points = [];
  for (let i = 0; i < indices.length; i += 3) {
    const [u, v] = [random(), random()].sort();
    for (const weights of [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
      [0.5, 0.5, 0],
      [0, 0.5, 0.5],
      [0.5, 0, 0.5],
      [u, v - u, 1 - v],
    ])
      for (let axis = 0; axis < 3; axis++)
        points.push(
          weights.reduce((sum, w, k) => sum + w * positions[3 * indices[i + k] + axis], 0),
        );
  }
  return Float32Array.from(points);
}

function distanceBetween(a, b) {
  const random = randomFrom(1);
  return Math.max(farthestFrom(a, pointsOn(b, random)), farthestFrom(b, pointsOn(a, random)));
}

/** Goes down from the top, and stops at each node with this chance. */
function randomCut(nodes, chance, random) {
  const isOpened = [];
  const cut = [];
  for (let i = nodes.length - 1; i >= 0; i--) {
    const { parent, level } = nodes[i];
    if (parent !== undefined && !isOpened[parent]) continue;
    const hasSiblings = nodes.some((node, j) => j !== i && node.parent === parent);
    if (level === 0 || (hasSiblings && random() < chance)) cut.push(nodes[i]);
    else isOpened[i] = true;
  }
  return cut;
}

const meshOf = (nodes) => together(nodes.map(({ piece }) => unpackPiece(piece)));

describe.each(Object.entries(SOLIDS))('the levels of %s', (_name, shapes) => {
  let chunks, solid, nodes, levels;
  beforeAll(async () => {
    ({ chunks, solid } = bake(CELL, shapes));
    nodes = await buildHierarchy(chunks, CELL, levelWork);
    levels = levelsOf(nodes);
  });

  test('form one tree, with parents after and around their children, and never nearer', () => {
    expect(nodes.filter(({ parent }) => parent === undefined)).toEqual([nodes.at(-1)]);
    nodes.slice(0, -1).forEach((node, i) => {
      const parent = nodes[node.parent];
      expect(node.parent).toBeGreaterThan(i);
      expect(parent.level).toBe(node.level + 1);
      expect(parent.distance).toBeGreaterThanOrEqual(node.distance);
      expect(parent.error).toBeGreaterThanOrEqual(Math.max(node.error, parent.distance));
      expect(node.bounds.min.every((low, axis) => parent.bounds.min[axis] <= low)).toBe(true);
      expect(node.bounds.max.every((high, axis) => parent.bounds.max[axis] >= high)).toBe(true);
    });
  });

  test('have no crack in any cut', () => {
    const random = randomFrom(7);
    for (const chance of [0, 0.2, 0.4, 0.5, 0.6, 0.8, 1])
      expect(crackedEdges(meshOf(randomCut(nodes, chance, random)))).toBe(0);
  });

  test('lie within their distances of the chunks, and not far within', () => {
    levels.forEach(({ distance }, level) => {
      const mesh = meshOf(nodes.filter((node) => node.level === level));
      const measured = distanceBetween(solid, mesh);
      expect(measured, `level ${level}`).toBeLessThanOrEqual(distance + 1e-3 * CELL);
      expect(measured, `level ${level}`).toBeGreaterThanOrEqual(distance / 4);
    });
  });

  test('shrink to a handful of triangles', () => {
    const counts = levels.map(({ triangles }) => triangles);
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(counts.at(-1)).toBeGreaterThanOrEqual(4);
    expect(counts.at(-1)).toBeLessThanOrEqual(1.5 * HANDFUL);
  });

  test('each export watertight and smaller than the last, with every shell and handle', () => {
    const { shells, genus } = measure(solid);
    let last = Infinity;
    for (const level of simplifiedThrough(solid, CELL, levels.slice(1))) {
      const coarse = measure(level);
      expect(coarse).toMatchObject({ faults: [], shells, genus });
      expect(coarse.volume).toBeGreaterThan(0);
      expect(coarse.triangles).toBeLessThanOrEqual(last);
      last = coarse.triangles;
    }
    expect(last).toBeLessThan(solid.indices.length / 3 / 20);
  });

  test('begin with merged chunks that cover the same surface, shaded alike', () => {
    for (const chunk of chunks) {
      const merged = mergePlanar(chunk, CELL);
      expect(distanceBetween(chunk, merged)).toBeLessThan(1e-3 * CELL);
      const original = new Set(cornersOf(chunk));
      expect(cornersOf(merged).filter((corner) => !original.has(corner))).toEqual([]);
      expect(areasOf(merged)).toEqual(areasOf(chunk).map((area) => expect.closeTo(area, 5)));
    }
  });
});

/** For each material: its area, and the sum of its shading normals over that area. */
function areasOf({ positions, normals, materials, indices }) {
  const sums = new Array(16).fill(0);
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
    const [u, v] = [b, c].map((corner) => [0, 1, 2].map((axis) => corner[axis] - a[axis]));
    const area =
      Math.hypot(...[0, 1, 2].map((k) => u[k] * v[(k + 1) % 3] - v[k] * u[(k + 1) % 3])) / 2;
    const at = 4 * materials[indices[i]];
    sums[at + 3] += area;
    for (let k = 0; k < 9; k++)
      sums[at + (k % 3)] += (area * normals[3 * indices[i + Math.floor(k / 3)] + (k % 3)]) / 3;
  }
  return sums;
}

test.each([[[0, 0, 0]], [[10, 20, 30]]])(
  'merging takes most triangles from a box turned by %j',
  async (rotation) => {
    const { chunks } = bake(CELL, [{ ...box, rotation }]);
    const [{ triangles }] = levelsOf(await buildHierarchy(chunks, CELL, levelWork));
    expect(triangles).toBeLessThan(triangleCount(chunks) / 4);
  },
);

test('random solids have no crack in a cut, and export watertight', () =>
  fc.assert(
    fc.asyncProperty(shapeList, async (shapes) => {
      const baked = await soloBake(shapes);
      if (baked.state !== 'baked') return;
      const { nodes } = baked.levels;
      expect(crackedEdges(meshOf(randomCut(nodes, 0.5, randomFrom(3))))).toBe(0);
      for (const solid of simplifiedThrough(join(baked.chunks), 0.04, levelsOf(nodes).slice(1)))
        expect(measure(solid).faults).toEqual([]);
    }),
    seeded(8),
  ));

const solo = soloBakery();
async function soloBake(shapes, bakery = solo) {
  const baked = await bakery.cold(creationOf(0.04, shapes));
  await baked.refine();
  return baked;
}

test('the levels have the same bytes on any number of threads', async () => {
  const shapes = Object.values(SOLIDS).slice(1).flat();
  const bakes = [
    await soloBake(shapes),
    await soloBake(shapes, soloBakery({ threads: 1 })),
    await soloBake(shapes, soloBakery({ threads: 3 })),
  ];
  const [first, ...others] = bakes.map(({ levels }) => digestOf(levels.nodes));
  expect(others).toEqual([first, first]);
});

test.each([
  ['a chunk', () => bake(CELL, SOLIDS['a drilled and painted block']).chunks[3]],
  ['more vertices than 16 bits can number', () => bake(0.012, SOLIDS['a ball']).solid],
])('a piece of %s unpacks to its mesh', (_name, make) => {
  const mesh = make();
  const piece = packPiece(mesh);
  const unpacked = unpackPiece(piece);
  const atCorners = ({ indices }, values, width) =>
    Float32Array.from(
      { length: width * indices.length },
      (_, i) => values[width * indices[Math.floor(i / width)] + (i % width)],
    );
  for (const [key, width, tolerance] of [
    ['positions', 3, 0],
    ['materials', 1, 0],
    ['normals', 3, 1e-4],
  ]) {
    const [got, wanted] = [unpacked, mesh].map((each) => atCorners(each, each[key], width));
    expect(got.length).toBe(wanted.length);
    expect(got.findIndex((value, i) => !(Math.abs(value - wanted[i]) <= tolerance))).toBe(-1);
  }
  const { min, max } = measure(mesh);
  expect(piece.bounds).toEqual({ min, max });
});
