import { expect, test } from 'vitest';

import { floor, MATT, nitsOf, openLit, passesOf, setLights, withThing } from '../support/lit';
import { colorAt } from '../support/view';

const SIZE = { width: 64, height: 64 };

/** Seen from above, 8 m across, with a search that spans it. */
function yard(shapes, scale = 1, ao = { radius: 4 }) {
  const world = withThing(floor(MATT), shapes);
  for (const placement of world.placements) {
    placement.scale = scale;
    placement.position = placement.position?.map((value) => value * scale);
  }
  world.sky.luminance = 100;
  world.render.ao = ao;
  world.cameras.main = { position: [0, 15 * scale, 0], fov: 30 };
  return world;
}

/** It rises to the right from a crease down the middle of the picture, at 60°. */
const BANK = {
  shape: 'box',
  size: [6, 2, 20],
  rotation: [0, 0, 60],
  position: [Math.sin(Math.PI / 3), -0.5, 0],
};

/** The open share of the sky, along the picture's middle row. */
async function opennessOf({ viewer }) {
  viewer.change({ debugView: 'ao' });
  const picture = await viewer.capture();
  viewer.change({ debugView: 'off' });
  const row = Array.from({ length: SIZE.width }, (_, x) => colorAt(picture, x, 32)[0] / 255);
  return { row, least: Math.min(...picture.rgba) / 255 };
}

test.each(['low', 'high'])(
  'a crease hides the share of the sky that its angle says, at quality %s',
  async (quality) => {
    const view = await openLit(yard([BANK]), SIZE);
    view.viewer.change({ quality });
    const { row } = await opennessOf(view);
    expect(Math.abs(row[31] - (1 + Math.cos(Math.PI / 3)) / 2)).toBeLessThan(0.1);
    expect(row[24]).toBeGreaterThan(row[31]);
    expect(row[0]).toBe(1);
  },
);

test('without a radius, a world a hundred times smaller is occluded alike', async () => {
  const rowAt = async (scale) =>
    (await opennessOf(await openLit(yard([BANK], scale, {}), SIZE))).row;
  const row = await rowAt(1);
  expect(row[31]).toBeLessThan(0.95);
  expect(await rowAt(0.01)).toEqual(row.map((share) => expect.closeTo(share, 2)));
});

test('a flat floor is open everywhere, even at a grazing angle', async () => {
  const world = floor(MATT);
  world.cameras.main = { position: [0, 0.4, 19], target: [3, 0, 0], fov: 60 };
  expect((await opennessOf(await openLit(world, SIZE))).least).toBe(1);
});

test('what floats far above a crease takes none of its darkness', async () => {
  const plank = { shape: 'box', size: [2, 0.5, 1], position: [-1.28, 7, 0] };
  const view = await openLit(yard([BANK, plank]), SIZE);
  const { row } = await opennessOf(view);
  const onPlank = [];
  for (const x of [27, 28]) onPlank.push((await view.viewer.probe(x, 32)).hit.distance < 9);
  expect(onPlank).toEqual([true, false]);
  expect(row.slice(0, 28)).toEqual(Array(28).fill(1));
  expect(row[28]).toBeLessThan(0.95);
});

test('it dims the sky alone, follows its radius and strength, and costs nothing when off', async () => {
  const view = await openLit(yard([BANK]), SIZE);
  const inCrease = () => nitsOf(view, 29, 32);
  const usual = await inCrease();
  expect(usual).toBeLessThan(97);
  await view.run('world.set /render/ao strength 3');
  expect(await inCrease()).toBeLessThan(usual - 3);
  await view.run('world.set /render/ao radius 0.1');
  expect(await inCrease()).toBeCloseTo(100, 2);

  await view.run('world.undo; world.set /sky luminance 0');
  await view.run('world.set /materials/floor emission 5');
  await setLights(view, { type: 'sun', direction: [0, -1, 0], illuminance: 10 * Math.PI });
  expect(await inCrease()).toBeCloseTo(15, 2);

  expect(await passesOf(view, 'ao')).toHaveLength(3);
  expect(await view.run('world.ao off')).toMatchObject({ running: false, bytes: 0 });
  expect(await passesOf(view, 'ao')).toEqual([]);
});
