/** `cave`'s dabs leave many gaps that are narrower than a character, and phantoms beside them. */
import { expect, it } from 'vitest';

import { cave, uniformFrom } from '../../bench/worlds';
import { subtract } from '../../src/shared/geometry/vector';
import { toRaw, toRawPoint } from '../../src/shared/query/answers';
import { SolidWorld } from '../../src/shared/query/solid-world';
import { levelLength } from '../../src/shared/sim/directions';
import type { CharacterPose } from '../../src/shared/sim/snapshot';
import { block, FLOOR, Game, worldOf } from '../support/game';

/** It reaches 10 m from the origin. */
const { shapes } = cave(2500);

it('a sphere feels nearly every surface that is well within it', () => {
  const [world, between, radius] = [
    new SolidWorld(worldOf({ shapes })),
    uniformFrom(3),
    toRaw(0.3),
  ];
  const errors: number[] = [];
  while (errors.length < 2000) {
    const point = toRawPoint([between(-9, 9), between(-0.5, 0.8), between(-9, 9)]);
    const [nearest] = world.contacts(point, toRaw(0.22));
    if (!nearest || nearest.distance < toRaw(0.1)) continue;
    errors.push((world.feel(point, radius).contacts[0]?.distance ?? radius) - nearest.distance);
  }
  expect(errors.filter((error) => error > toRaw(0.08)).length).toBeLessThan(0.02 * errors.length);
});

it('no crevice holds a character for good', () => {
  const between = uniformFrom(7);
  const place = (): number[] => [between(-9, 9), 1.2, between(-9, 9)];
  const walkers = Array.from({ length: 32 }, (_, i): [string, object] => [
    `walker ${i}`,
    { position: place(), route: Array.from({ length: 8 }, place) },
  ]);
  const game = new Game({ shapes, characters: Object.fromEntries(walkers) }).play(25);
  const poses = (): readonly CharacterPose[] => game.simulation.snapshot().characters;
  const held = new Map(poses().map(({ name, position }) => [name, position]));
  game.play(20, {}, () => {
    for (const { name, position } of poses())
      if (levelLength(subtract(position, held.get(name) ?? position)) > 0.6) held.delete(name);
  });
  expect([...held.keys()]).toEqual([]);
});

it('one that two walls pinch comes out, though it is not buried', () => {
  const walls = [block([-3, 0, -3], [-0.2, 1, 3]), block([0.2, 0, -3], [3, 1, 3])];
  const game = new Game({ shapes: [FLOOR, ...walls] }, [0, 0, 0]);
  expect(game.player.position[1]).toBeCloseTo(0, 2);
  expect(game.play(1).player.position[1]).toBeGreaterThan(0.7);
});
