import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { divisionsOf } from '../../src/shared/document/bake-groups';
import { valueAt } from '../../src/shared/document/json';
import { readWorld } from '../../src/shared/document/read';
import { bendable } from '../../src/shared/motion/bendable';
import { skinWeights } from '../../src/shared/motion/skin-weights';
import { seeded } from '../support/editing';
import { arm, worldOf } from '../support/rigs';

const divided = (creation) => divisionsOf(worldOf({ creations: { it: creation } }).creations.it);

/** Beads along X, each on a slot of its own. */
function beads(count, spacing = 0.3) {
  const shapes = Array.from({ length: count }, (_, i) => ({
    shape: 'sphere',
    radius: 0.2,
    position: [spacing * i, 0, 0],
    slot: `s${i}`,
  }));
  return {
    slots: Object.fromEntries(shapes.map(({ slot }) => [slot, {}])),
    shapes: [{ skin: { width: 0.3 }, shapes }],
  };
}

/** For each point, its weight by member. */
function weighed(skin, points) {
  const { members, weights } = skinWeights(skin, Float32Array.from(points.flat()));
  return points.map((_, i) => {
    const all = skin.members.map(() => 0);
    for (let k = 4 * i; k < 4 * i + 4; k++) all[members[k]] += weights[k];
    return all;
  });
}

test('a node with a slot is a solid of its own, unless it is a member of a skin', () => {
  const ball = { shape: 'sphere', radius: 0.1 };
  const creation = arm({ slot: 'elbow' });
  creation.shapes[0].shapes.unshift({
    slot: 'elbow',
    shapes: [{ ...ball, name: 'eye', bake: {} }, ball],
  });
  creation.shapes.push({ ...ball, name: 'knob', slot: 'elbow' }, ball);
  const divisions = divided(creation);
  expect(
    divisions.map(({ group, slot, skin }) => [group, slot, skin?.members.map((each) => each.slot)]),
  ).toEqual([
    [undefined, undefined, undefined],
    ['flesh', 'elbow', [undefined, 'elbow']],
    ['eye', 'elbow', undefined],
    ['knob', 'elbow', undefined],
  ]);
  expect(valueAt(creation, divisions[1].pathOf(['shapes', 0, 'shapes', 0]))).toBe(ball);
});

test('a point goes with the nearest member, and is shared evenly where two tie', () => {
  const [{ skin }] = divided(arm({ position: [0, 3, 0], scale: 2 }));
  const [left, middle, right] = weighed(skin, [
    [-1.5, 3.4, 0],
    [0, 3.4, 0],
    [1.5, 3.4, 0],
  ]);
  expect([left, right]).toEqual([
    [1, 0],
    [0, 1],
  ]);
  expect(middle).toEqual([expect.closeTo(0.5, 4), expect.closeTo(0.5, 4)]);
});

test('weights add up to 1 and never jump, even among more than four members', () => {
  const [{ skin }] = divided(beads(12, 0.08));
  const all = weighed(
    skin,
    Array.from({ length: 1200 }, (_, i) => [0.001 * i - 0.1, 0.2, 0]),
  );
  for (const [i, weights] of all.entries()) {
    expect(weights.reduce((sum, each) => sum + each)).toBeCloseTo(1, 5);
    expect(
      Math.max(...weights.map((each, k) => Math.abs(each - (all[i - 1] ?? weights)[k]))),
    ).toBeLessThan(0.02);
  }
});

test("a point's weights do not depend on the points that come with it", () => {
  const creation = beads(255);
  creation.shapes[0].shapes[3] = {
    shape: 'ellipsoid',
    radii: [0.1, 2, 0.1],
    position: [1, 0, 0],
    slot: 's3',
  };
  creation.shapes[0].shapes[5].modifiers = [
    { op: 'repeat', spacing: [0, 0.3, 0.3], count: [1, 20, 20] },
  ];
  const [{ skin }] = divided(creation);
  const random = seeded(2);
  const points = [
    ...Array.from({ length: 60 }, () => [3 * random(), 2 * random(), random()]),
    [0.3 * 254, 0.2, 0],
  ];
  const together = weighed(skin, points);
  expect(points.map((point) => weighed(skin, [point])[0])).toEqual(together);
  expect(together.at(-1)[254]).toBeGreaterThan(0.5);
});

test('a flat face gets vertices where it bends, the same along a shared edge, and covers what it did', () => {
  const [{ skin }] = divided(arm());
  const corners = [
    [-0.9, -0.1, 0.2],
    [0.9, -0.1, 0.2],
    [0.9, 0.1, 0.2],
    [-0.9, 0.1, 0.2],
  ];
  const halves = [
    [0, 1, 2],
    [2, 3, 0],
  ].map((indices) =>
    bendable(
      {
        positions: Float32Array.from(corners.flat()),
        normals: Float32Array.from(corners.flatMap(() => [0, 0, 1])),
        materials: new Uint16Array(4),
        indices: Uint32Array.from(indices),
      },
      skin,
    ),
  );
  const diagonals = halves.map(({ positions, indices }) => {
    const points = [...indices].map((vertex) => [
      ...positions.subarray(3 * vertex, 3 * vertex + 3),
    ]);
    const weights = weighed(skin, points).map(([left]) => left);
    let area = 0;
    for (let i = 0; i < points.length; i += 3) {
      const [a, b, c] = points.slice(i, i + 3);
      area += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
      expect(
        Math.max(...weights.slice(i, i + 3)) - Math.min(...weights.slice(i, i + 3)),
      ).toBeLessThan(0.25);
    }
    expect(area).toBeCloseTo(0.18, 6);
    expect(points.length / 3).toBeLessThan(200);
    return [...new Set(points.filter(([x, y]) => Math.abs(x - 9 * y) < 1e-5).map(String))].sort();
  });
  expect(diagonals[0].length).toBeGreaterThan(5);
  expect(diagonals[0]).toEqual(diagonals[1]);
});

test('a skin of 256 members is refused', () => {
  expect(() => divided(beads(256))).toThrow(/shapes\/255\/slot.*a skin has at most 255 members/s);
});

test('any triangle across a skin of many members is divided into a bounded number', () => {
  const fox = readWorld('fox', readFileSync('resources/worlds/fox.world.json', 'utf8'));
  const { skin } = divisionsOf(fox.creations.fox).find((division) => division.skin);
  const random = seeded(3);
  for (let round = 0; round < 60; round++) {
    const corner = () => [0.4 * random() - 0.2, 0.6 + 0.4 * random(), 0.4 * random() - 0.2];
    const { indices } = bendable(
      {
        positions: Float32Array.from([corner(), corner(), corner()].flat()),
        normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
        materials: new Uint16Array(3),
        indices: Uint32Array.of(0, 1, 2),
      },
      skin,
    );
    expect(indices.length / 3).toBeLessThan(1000);
  }
});
