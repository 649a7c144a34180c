import { expect, test } from 'vitest';

import { floor, MATT, nitsOf, openLit, passesOf, setLights, withThing } from '../support/lit';
import { colorAt, differingPixels } from '../support/view';

const sunFrom = (cosine, nits = 100) => ({
  type: 'sun',
  direction: [Math.sqrt(1 - cosine ** 2), -cosine, 0],
  illuminance: nits * Math.PI,
});

function inToon(world, settings = {}) {
  const toon = { enabled: true, rim: 0, ...settings };
  return { ...world, render: { ...world.render, ao: { enabled: false }, toon } };
}

test('a surface has one tone for each band of cosines, and none when it faces away', async () => {
  const view = await openLit(inToon(floor(MATT)));
  const tones = [];
  for (const cosine of [-0.02, 0.1, 0.45, 0.55, 1]) {
    await setLights(view, sunFrom(cosine));
    tones.push(await nitsOf(view));
  }
  expect(tones).toEqual([0, 37.5, 37.5, 87.5, 87.5].map((tone) => expect.closeTo(tone, 2)));

  await setLights(view, sunFrom(0.45));
  expect(await passesOf(view, 'toon')).toHaveLength(1);
  await view.run('world.set /render/toon outline {"width": 0}');
  expect(await passesOf(view, 'toon')).toEqual([]);
  await view.run('world.undo');
  expect(await view.run('world.toon off')).toMatchObject({ running: false, bytes: 0 });
  expect(await passesOf(view, 'toon')).toEqual([]);
  expect(await nitsOf(view)).toBeCloseTo(45, 1);
});

test("a lamp's light falls in rings, and still ends at its range", async () => {
  const view = await openLit(inToon(floor(MATT)));
  const nits = [];
  for (const height of [0.9, 1.1, 1.6, 20.01]) {
    await setLights(view, {
      type: 'point',
      position: [0, height, 0],
      intensity: 100 * Math.PI,
      range: 20,
    });
    nits.push(await nitsOf(view));
  }
  expect(nits).toEqual([87.5, 87.5, 87.5 / 2 ** 1.5, 0].map((tone) => expect.closeTo(tone, 2)));
});

/** From above, a roof 5 m up, with its ridge down the middle of the picture and its eaves at pixels 8 and 24. */
function roof() {
  const prism = { shape: 'box', size: [Math.SQRT2, Math.SQRT2, 9], rotation: [0, 0, 45] };
  const world = withThing(floor(MATT), [{ ...prism, position: [0, 5, 0] }], 0.1);
  const fov = (360 / Math.PI) * Math.atan(33 / 17 / 25);
  return { ...world, lights: [sunFrom(1)], cameras: { main: { position: [0, 30, 0], fov } } };
}

test('lines lie on the near side of a step and astride a fold, by day and by night', async () => {
  const view = await openLit(inToon(roof(), { outline: { color: '#000' } }));
  const isInked = async (x, nits) => (await nitsOf(view, x)) < 0.6 * nits;
  const inked = [];
  for (const x of [7, 8, 10, 16, 22, 24, 25]) if (await isInked(x, 100)) inked.push(x);
  expect(inked).toEqual([8, 16, 24]);

  await view.run('world.set /render/toon outline {"color": "#808080", "crease": 100}');
  expect(await isInked(16, 100)).toBe(false);
  const byDay = await nitsOf(view, 8);
  await setLights(view, sunFrom(1, 1e-4));
  expect((1e6 * (await nitsOf(view, 8))) / byDay).toBeCloseTo(1, 3);
  await view.run('world.set /render/toon/outline distance 20');
  expect(await isInked(8, 1e-4)).toBe(false);
});

test('a floor at a grazing angle has no rim, and no lines short of its far edge', async () => {
  const world = inToon({ ...floor(MATT), lights: [sunFrom(1)] }, { rim: 1 });
  world.cameras.main = { position: [0, 0.4, 19], target: [0, 0.4, 0], fov: 30 };
  const view = await openLit(world);
  expect(await nitsOf(view, 16, 17)).toBeLessThan(20);
  for (const y of [18, 19, 32]) expect(await nitsOf(view, 16, y)).toBeCloseTo(87.5, 2);
});

test('a glossy ball has a spot and a rim, and each has its own setting', async () => {
  const world = withThing(
    floor({ color: '#fff', roughness: 0.3 }),
    [{ shape: 'sphere', radius: 1 }],
    0.1,
  );
  world.placements.shift();
  world.cameras.main.fov = (360 / Math.PI) * Math.atan(16.5 / 15.5 / 30);
  world.lights = [sunFrom(1)];
  const view = await openLit(inToon(world, { bands: 1, highlight: 0, outline: { width: 0 } }));
  const across = async () => [
    await nitsOf(view, 16),
    await nitsOf(view, 24),
    await nitsOf(view, 31),
  ];
  const [plain, brighter] = [expect.closeTo(75, 2), expect.toSatisfy((nits) => nits > 100)];
  await view.run('world.set /render/toon rim 1');
  expect(await across()).toEqual([plain, plain, brighter]);
  await view.run('world.set /render/toon rim 0; world.set /render/toon highlight 1');
  expect(await across()).toEqual([brighter, plain, plain]);
});

test('the sky and emission are neither banded nor inked', async () => {
  const world = inToon(roof(), { rim: 1 });
  world.placements.shift();
  world.materials.floor = { ...MATT, emission: 50 };
  world.lights = [];
  const view = await openLit(world);
  const glowing = await view.viewer.capture();
  expect(colorAt(glowing, 8, 16)[0]).toBeGreaterThan(50);
  await view.run('world.toon off');
  expect(differingPixels(glowing, await view.viewer.capture())).toBe(0);

  await view.run('world.set "" sky {"type": "gradient"}');
  const beside = async () => [await nitsOf(view, 0), await nitsOf(view, 7)];
  const plain = await beside();
  expect(plain[1]).toBeGreaterThan(0);
  await view.run('world.toon on');
  expect(await beside()).toEqual(plain);
});
