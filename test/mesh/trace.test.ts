import fc from 'fast-check';
import { expect, test } from 'vitest';

import { affineOf, compose, IDENTITY, mapPoint } from '../../src/shared/geometry/affine';
import { cross, dot, magnitude, subtract } from '../../src/shared/geometry/vector';
import { ItemTree, orderOf } from '../../src/shared/mesh/trace/item-tree';
import { PlacedSolid } from '../../src/shared/mesh/trace/placed-solid';
import { SolidTree } from '../../src/shared/mesh/trace/solid-tree';
import { WorldTree } from '../../src/shared/mesh/trace/world-tree';
import { toTriangle } from '../../src/shared/mesh/triangle-tree';
import { finished } from '../../src/shared/work';
import { pointWithin, samplePoints, seeded } from '../support/arbitrary-numbers';
import { bake } from '../support/bake';

const lump = bake(0.15, [
  { shape: 'sphere', radius: 0.5 },
  { shape: 'box', size: [1.6, 0.4, 0.5], rotation: [0, 20, 30] },
]).chunks;

const placed = (chunks, frame, placement = 0, cell = 0.15) =>
  new PlacedSolid(finished(SolidTree.of(chunks)), { placement, group: undefined, cell, frame });

const FRAMES = [
  affineOf({ scale: [4, 0.2, 1], rotation: [10, 40, 70], position: [1, 0, 0] }),
  affineOf({ scale: [-1, 1, 2], position: [-2, 1, 0] }),
  // Sheared.
  compose(
    affineOf({ scale: [5, 1, 0.3], position: [0, -2, 1] }),
    affineOf({ rotation: [30, 45, 40] }),
  ),
  affineOf({ scale: 0.5, position: [0, 2, -2] }),
  affineOf({ position: [2, 2, 2] }),
];
const world = finished(WorldTree.of(FRAMES.map((frame, id) => placed(lump, frame, id))));

const triangles = FRAMES.flatMap((frame) =>
  lump.flatMap(({ positions, indices }) =>
    Array.from({ length: indices.length / 3 }, (_, triangle) =>
      [...indices.subarray(3 * triangle, 3 * triangle + 3)].map((vertex) =>
        mapPoint(frame, [...positions.subarray(3 * vertex, 3 * vertex + 3)]),
      ),
    ),
  ),
);

test('the nearest surface is that of a search through every triangle, under uneven scale and shear', () => {
  const corners = Float64Array.from(triangles.flat(2));
  for (const point of samplePoints(150, 4)) {
    let least = Infinity;
    for (let at = 0; at < corners.length / 3; at += 3)
      least = Math.min(least, toTriangle(corners, at, at + 1, at + 2, ...point));
    const hit = world.nearest(point);
    expect(hit.distance).toBeCloseTo(Math.sqrt(least), 9);
    expect(magnitude(subtract(hit.position, point))).toBeCloseTo(hit.distance, 9);
    expect(world.nearest(point, 0.999 * hit.distance)).toBeUndefined();
  }
});

test('a point on a corner or an edge is at no distance, even with no reach to spare', () => {
  for (const [a, b] of triangles.filter((_, i) => i % 97 === 0)) {
    for (const point of [a, a.map((value, i) => (value + b[i]) / 2)])
      expect(world.nearest(point, 1e-12).distance).toBeLessThan(1e-12);
  }
});

test('a ray meets the first of all triangles, whose normal points out also under a mirror', () => {
  const meet = ({ origin, direction }, [a, b, c]) => {
    const sides = [a, b, c].map((from, i) =>
      dot(direction, cross(subtract(from, origin), subtract([b, c, a][i], origin))),
    );
    const face = cross(subtract(b, a), subtract(c, a));
    const t = dot(face, subtract(a, origin)) / dot(face, direction);
    return t > 0 && sides.every((side) => side * sides[0] > 0) ? t : Infinity;
  };
  const met = new Set();
  fc.sample(fc.tuple(pointWithin(5), pointWithin(2.5)), seeded(120)).forEach(([from, to]) => {
    const origin = [from[0], from[1], 9];
    const ray = { origin, direction: subtract(to, origin) };
    const first = triangles.reduce((least, each) => Math.min(least, meet(ray, each)), Infinity);
    const hit = world.firstHit(ray);
    expect(hit?.distance ?? Infinity).toBeCloseTo(first, 9);
    if (!hit) return;
    met.add(hit.solid.placing.placement);
    expect(dot(hit.normal, ray.direction)).toBeLessThan(0);
    expect(world.firstHit(ray, [0, 0.999 * first])).toBeUndefined();
  });
  expect(met.size).toBe(FRAMES.length);
});

test('no ray along an axis slips through a vertex of a flat face', () => {
  const { chunks } = bake(0.1, [{ shape: 'box', size: [1, 1, 1] }]);
  const box = placed(chunks, IDENTITY);
  const tops = chunks
    .flatMap(({ positions }) =>
      Array.from({ length: positions.length / 3 }, (_, i) => positions.subarray(3 * i)),
    )
    .filter(([x, y, z]) => y > 0.49 && Math.max(Math.abs(x), Math.abs(z)) < 0.49);
  expect(tops.length).toBeGreaterThan(50);
  for (const [x, , z] of tops)
    expect(
      box.firstHit({ origin: [x, 2, z], direction: [0, -1, -0] }, [0, 9]).distance,
    ).toBeCloseTo(1.5, 5);
});

test('it holds the chunks themselves, and an edit builds trees for the new ones alone', () => {
  const before = finished(SolidTree.of(lump));
  const edited = lump.with(1, { ...lump[1] });
  const work = SolidTree.of(edited);
  let [pauses, step] = [0, work.next()];
  for (; !step.done; step = work.next()) pauses++;
  expect(before.chunks).toBe(lump);
  expect(pauses).toBe(1);
  expect(step.value.trees.map((tree, i) => tree === before.trees[i])).toEqual(
    lump.map((_, i) => i !== 1),
  );
});

test('among many items a query visits few, and the build pauses on its way', () => {
  const boxes = Array.from({ length: 20_000 }, (_, i) => {
    const place = (i * 7919) % 20_000;
    const [x, z] = [place % 200, Math.floor(place / 200)];
    return { min: [x, 0, z], max: [x + 0.6, 1, z + 0.6] };
  });
  expect([...orderOf(boxes)].length).toBeGreaterThan(20);
  const tree = new ItemTree(boxes, finished(orderOf(boxes)));
  const { boxes: nodes, firstLeaf } = tree;
  let area = 0;
  for (let node = firstLeaf / 16; node < firstLeaf / 8; node++)
    if (nodes[6 * node] < Infinity)
      area += (nodes[6 * node + 3] - nodes[6 * node]) * (nodes[6 * node + 5] - nodes[6 * node + 2]);
  expect(area).toBeLessThan(1.5 * 20_000);
  const found = [];
  tree.eachLeafIn({ min: [50.1, 0, 50.1], max: [51.1, 1, 50.2] }, (leaf) =>
    found.push(boxes[tree.order[leaf]].min),
  );
  expect(found.sort()).toEqual([
    [50, 0, 50],
    [51, 0, 50],
  ]);
});

test('an empty world has no surface, and a budget is half the longest diagonal of a placed cell', () => {
  const empty = finished(WorldTree.of([]));
  expect(empty.nearest([0, 0, 0])).toBeUndefined();
  expect(empty.firstHit({ origin: [0, 0, 0], direction: [0, 0, 1] })).toBeUndefined();
  const frame = affineOf({ scale: [2, -3, 6], rotation: [10, 20, 30] });
  expect(placed(lump, frame, 0, 0.1).halfDiagonal).toBeCloseTo(0.35, 12);
});
