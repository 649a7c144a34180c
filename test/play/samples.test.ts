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
