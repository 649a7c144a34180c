import { expect, test } from 'vitest';

import { oneCreation } from '../support/kiln';
import { colorAt, openView } from '../support/view';

const BALL = oneCreation(0.02, { shape: 'sphere', radius: 1 });
const SIZE = { width: 65, height: 65 };
const from = (distance, fov = 40) => ({ position: [0, 0, distance], target: [0, 0, 0], fov });
const pixelsPerMetre = (distance) => SIZE.height / (2 * Math.tan(Math.PI / 9) * distance);

test('a level is never more than a pixel off, and farther is coarser', async () => {
  const { viewer } = await openView(BALL, SIZE);
  const levels = [];
  for (const distance of [1.3, 2, 4, 8, 16, 40]) {
    viewer.change({ pose: from(distance) });
    const { hit } = await viewer.probe(32, 32);
    expect(hit.error * pixelsPerMetre(hit.distance)).toBeLessThanOrEqual(1);
    expect(Math.abs(hit.distance - (distance - 1)) * pixelsPerMetre(hit.distance)).toBeLessThan(1);
    levels.push(hit.level);
  }
  expect(levels).toEqual(levels.toSorted((a, b) => a - b));
  expect([levels[0], new Set(levels).size > 3]).toEqual([0, true]);
});

test('a level is kept up to 1.1 pixels, so a wavering camera does not flip it', async () => {
  const { viewer } = await openView(BALL, SIZE);
  const hitFrom = async (distance) => {
    viewer.change({ pose: from(distance) });
    return viewer.pick(32, 32);
  };
  const afresh = async (distance) => {
    viewer.change({ pose: from(distance) });
    return (await viewer.probe(32, 32)).hit;
  };
  let [near, far] = [4, 16];
  const coarse = (await afresh(far)).level;
  while (far / near > 1.01) {
    const middle = (near + far) / 2;
    if ((await afresh(middle)).level === coarse) far = middle;
    else near = middle;
  }
  await afresh(far);
  const wavering = [];
  for (const distance of [near, far, 0.97 * near, 1.02 * far])
    wavering.push((await hitFrom(distance)).level);
  expect(wavering).toEqual([coarse, coarse, coarse, coarse]);

  for (let distance = far; distance > 0.6 * far; distance *= 0.98) {
    const hit = await hitFrom(distance);
    expect(hit.error * pixelsPerMetre(hit.distance)).toBeLessThanOrEqual(1.1);
  }
  expect((await hitFrom(0.6 * far)).level).toBeLessThan(coarse);
});

test('no sky shows through where levels meet', async () => {
  const hills = oneCreation(
    0.05,
    { shape: 'ellipsoid', radii: [7, 1, 7], position: [0, -1, 0] },
    { shape: 'torus', radius: 3, tube: 0.4, position: [0, -0.3, 0], smooth: 0.5 },
  );
  const { viewer } = await openView(hills, { width: 240, height: 120 });
  viewer.change({
    debugView: 'level',
    pose: { position: [0, 0.9, 5], target: [0, -0.9, 1.5], fov: 38 },
  });
  const picture = await viewer.capture();
  const levels = new Set();
  for (let y = 20; y < 120; y += 11) levels.add((await viewer.pick(120, y)).level);
  expect(levels.size).toBeGreaterThan(1);
  const sky = [];
  for (let y = 20; y < 120; y++)
    for (let x = 0; x < 240; x++)
      if (colorAt(picture, x, y).every((level) => level === 0)) sky.push([x, y]);
  expect(sky).toEqual([]);
});

test('world.detail fixes the level, and a creation with fewer shows its last', async () => {
  const { viewer, run } = await openView(BALL, SIZE);
  viewer.change({ pose: from(4) });
  const drawn = async (level) => {
    const { rows } = await run(
      `world.cull off; world.detail ${level}; world.counters gpu node view summary`,
    );
    return [(await run('world.pick 32 32')).level, rows.view['triangles.drawn']];
  };
  const [finest, second, last] = [await drawn(0), await drawn(2), await drawn(63)];
  expect([finest[0], second[0]]).toEqual([0, 2]);
  expect(second[1]).toBeLessThan(finest[1] / 8);
  expect(last[1]).toBeLessThanOrEqual(24);
});

test('paint on a flat face stays where it is, to within two pixels', async () => {
  const spot = (x, radius) => ({
    shape: 'sphere',
    radius,
    position: [x, 0, 0.15],
    blend: 'paint',
    material: 'blue',
  });
  const wall = oneCreation(
    0.04,
    { shape: 'box', size: [4, 2, 0.3] },
    spot(0, 0.3),
    spot(1.2, 0.15),
  );
  const { viewer } = await openView({ ...wall, materials: { blue: { color: '#00f' } } }, SIZE);
  for (const distance of [2, 4, 8]) {
    const pictures = [];
    for (const detail of [0, 'auto']) {
      viewer.change({ pose: from(distance), debugView: 'material-id', detail });
      pictures.push(await viewer.capture());
    }
    const [exact, shown] = pictures.map((picture) => (x, y) => colorAt(picture, x, y).join());
    expect(shown(32, 32)).not.toBe(shown(32, 39 + Math.round(20 / distance)));
    const steps = [-2, -1, 0, 1, 2];
    for (let y = 2; y < 63; y++)
      for (let x = 2; x < 63; x++)
        if (steps.every((a) => steps.every((b) => exact(x + a, y + b) === exact(x, y))))
          expect(shown(x, y)).toBe(exact(x, y));
  }
  expect((await viewer.pick(32, 32)).level).toBeGreaterThan(1);
});
