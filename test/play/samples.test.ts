import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { SAMPLE_WORLD } from '../../src/main/paths';
import { readWorld } from '../../src/shared/document/read';
import { inputOf } from '../../src/shared/sim/input';
import { Simulation } from '../../src/shared/sim/simulation';

const worldAt = (path) => readWorld(path, readFileSync(path, 'utf8'));

/** Gives the player's feet after each tick. */
function walk(world, start, forward, ticks) {
  const simulation = new Simulation(world, { start });
  return Array.from({ length: ticks }, () => {
    simulation.step([inputOf({ forward })]);
    return simulation.snapshot().characters[0].position;
  });
}

const playground = worldAt('resources/templates/playground.world.json');

test.each([
  ['the stairs', [0, 0, 0], 0, 1, 90, 1.6],
  ['the gentle slope', [-3, 0, 2.2], 90, 1, 130, 2],
  ['the middling slope', [-5.5, 0, 0], 90, 1, 90, 2],
  ['the lift', [8, 0.2, -5.2], 0, 0, 310, 5],
  ['the teleport', [7, 0, 2.8], -50, 1, 30, 5],
])('in the playground, %s leads up', (_name, position, heading, forward, ticks, height) => {
  const heights = walk(playground, { position, heading }, forward, ticks).map(([, y]) => y);
  expect(Math.max(...heights)).toBeCloseTo(height, 1);
});

test('in the playground, the steep slope does not', () => {
  const [x, y] = walk(playground, { position: [-6.5, 0, -2.2], heading: 90 }, 1, 90).at(-1);
  expect(x).toBeLessThan(-7);
  expect(y).toBeLessThan(0.5);
});

test("a player stands at the sample's spawn point", () => {
  const world = worldAt(SAMPLE_WORLD);
  const feet = walk(world, undefined, 0, 20).at(-1);
  world.spawns.gate.position.forEach((value, i) =>
    expect(Math.abs(feet[i] - value)).toBeLessThan(0.1),
  );
});

const village = worldAt('resources/worlds/village.world.json');

/** Gives the feet of a player who has walked from the first of a house's own [x, z] through the rest. */
function walkThrough({ position: [x, , z], rotation: [, degrees] }, places) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  const [first, ...goals] = places.map(([u, v]) => [x + cos * u + sin * v, z - sin * u + cos * v]);
  const start = { position: [first[0], 0, first[1]], heading: 0 };
  const simulation = new Simulation({ ...village, characters: {} }, { start });
  let feet = start.position;
  for (let tick = 0; tick < 600 && goals.length > 0; tick++) {
    const [east, south] = [goals[0][0] - feet[0], goals[0][1] - feet[2]];
    if (Math.hypot(east, south) < 0.15) goals.shift();
    simulation.step([
      inputOf({ forward: 1, heading: (Math.atan2(-east, -south) * 180) / Math.PI }),
    ]);
    feet = simulation.snapshot().characters[0].position;
  }
  expect(goals).toEqual([]);
  return feet;
}

test.each([
  [
    'cottage',
    [
      [-1.3, 4.5],
      [-1.3, 1],
    ],
    0.12,
  ],
  [
    'cabin',
    [
      [-1.1, 4.5],
      [-1.1, 1],
    ],
    0.12,
  ],
  [
    'inn',
    [
      [0, 5],
      [0, 2.5],
      [-2.9, 2.5],
      [-2.9, -2.55],
      [-1.7, -2.55],
      [-1.7, 0],
    ],
    2.81,
  ],
])('in the village, the %s can be walked into, up to its top floor', (name, places, floor) => {
  const house = village.placements.find(({ creation }) => creation === name);
  expect(walkThrough(house, places)[1]).toBeCloseTo(floor, 1);
});
