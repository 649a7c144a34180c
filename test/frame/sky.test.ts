import { expect, test } from 'vitest';

import { colorAt, differingPixels, openView } from '../support/view';

const SIZE = { width: 33, height: 33 };
const WHITES = { zenithColor: '#fff', horizonColor: '#fff', groundColor: '#fff' };

/** A white matt ball, seen from above. */
function ballUnder(sky) {
  return {
    materials: { white: { color: '#fff', roughness: 1, specular: 0 } },
    creations: {
      ball: { cell: 0.08, shapes: [{ shape: 'sphere', radius: 1, material: 'white' }] },
    },
    sky,
    cameras: { main: { position: [0, 8, 0.01], target: [0, 0, 0], fov: 18 } },
  };
}

const nitsAt = async ({ viewer }, x = 16, y = 16) => (await viewer.probe(x, y)).luminance;

/** From beside the ball. */
function lookAlong({ viewer }, [x, y, z], fov = 20) {
  viewer.change({ pose: { position: [0, 5, 0], target: [x, 5 + y, z], fov } });
}

test('a white ball matches an even sky that has a map, by day and by night', async () => {
  const view = await openView(ballUnder({ type: 'uniform', luminance: 0 }), SIZE);
  for (const nits of [1e5, 1e-4]) {
    const sky = { type: 'gradient', zenith: nits, horizon: nits, ground: nits, ...WHITES };
    await view.run(`world.set "" sky ${JSON.stringify(sky)}`);
    // The pixels across the ball also cross an edge of the map's cube.
    for (const x of [0, 4, 5, 6, 7, 8, 16])
      expect((await nitsAt(view, x)) / nits).toBeCloseTo(1, 1.5);
  }
});

test('a gradient lights by the cosine, and a mirror shows it as it is seen', async () => {
  const sky = { type: 'gradient', zenith: 100, horizon: 2100, ground: 0, ...WHITES };
  const world = ballUnder(sky);
  world.creations.ball.shapes = [{ shape: 'box', size: [1, 1, 1], material: 'white' }];
  const view = await openView(world, SIZE);
  // The horizon's share is (1 - rise)³, whose mean under the cosine is a tenth.
  expect((await nitsAt(view)) / 300).toBeCloseTo(1, 1.3);
  await view.run('world.set /materials/white metallic 1; world.set /materials/white roughness 0');
  expect((await nitsAt(view)) / 100).toBeCloseTo(1, 1.3);
  await view.run('world.set /materials/white roughness 0.7');
  expect(await nitsAt(view)).toBeGreaterThan(130);
  lookAlong(view, [Math.sqrt(0.75), 0.5, 0]);
  expect((await nitsAt(view)) / 350).toBeCloseTo(1, 2);
});

test("the sun's disc stands where its light comes from, and its nits sum to its lux", async () => {
  const view = await openView(ballUnder({ type: 'physical', time: 15 }), SIZE);
  const { sun } = await view.run('world.time');
  // It is under one pixel wide, and then over two.
  for (const fov of [30, 7]) {
    lookAlong(
      view,
      sun.direction.map((value) => -value),
      fov,
    );
    let nits = 0;
    for (let y = 14; y <= 18; y++) for (let x = 14; x <= 18; x++) nits += await nitsAt(view, x, y);
    const steradians = ((2 * Math.tan((fov * Math.PI) / 360)) / SIZE.height) ** 2;
    expect((nits * steradians) / sun.illuminance).toBeCloseTo(1, 1);
  }
});

test('the light of a day is as measured outdoors, under a blue noon and a red sunset', async () => {
  const view = await openView(ballUnder(undefined), SIZE);
  const luxAt = async (time) => {
    const { sun, moon } = await view.run(`world.time ${time}`);
    const direct = -sun.illuminance * sun.direction[1] - moon.illuminance * moon.direction[1];
    return { direct, fromSky: Math.PI * (await nitsAt(view)) - direct };
  };
  for (const [time, least, most] of [
    ['12', 8000, 25_000],
    ['18:00', 300, 1200],
    ['18:31', 1.5, 10],
    ['0', 0.01, 0.1],
  ]) {
    const { fromSky } = await luxAt(time);
    expect(fromSky, time).toBeGreaterThan(least);
    expect(fromSky, time).toBeLessThan(most);
  }
  const blueness = async (time, direction) => {
    await view.run(`world.time ${time}`);
    lookAlong(view, direction);
    const [red, , blue] = colorAt(await view.viewer.capture(), 16, 16);
    return blue / red;
  };
  expect(await blueness(12, [0, 1, -1])).toBeGreaterThan(1.4);
  expect(await blueness(18.1, [-1, 0.03, 0])).toBeLessThan(0.8);
});

test('a closed layer of clouds hides the sun and the stars, and still lights the world', async () => {
  const layers = { clouds: { cover: 0 }, stars: { brightness: 1000 } };
  const view = await openView(ballUnder({ type: 'physical', time: 12, moon: 0, ...layers }), SIZE);
  const { viewer, run } = view;
  const [clear, { sun }] = [await nitsAt(view), await run('world.time')];
  await run('world.set /sky clouds/cover 1');
  const overcast = await nitsAt(view);
  expect(overcast / clear).toBeGreaterThan(0.1);
  expect(overcast / clear).toBeLessThan(0.6);
  lookAlong(
    view,
    sun.direction.map((value) => -value),
  );
  expect(await nitsAt(view)).toBeLessThan(3 * overcast);

  const starlight = async () => {
    const starry = await viewer.capture();
    await run('world.set /sky stars/seed 1');
    const moved = differingPixels(starry, await viewer.capture());
    await run('world.undo');
    return moved;
  };
  await run('world.time 0');
  expect(await starlight()).toBe(0);
  await run('world.set /sky clouds/cover 0');
  expect(await starlight()).toBeGreaterThan(100);
});

test('its tables are drawn only when they would differ, and a plain sky or none has no cost', async () => {
  const view = await openView(ballUnder({ type: 'physical', time: 12 }), SIZE);
  const { viewer, run } = view;
  const drawsAfter = async (command) => {
    await run(command);
    await nitsAt(view);
    return (await run('world.sky')).draws;
  };
  const first = await drawsAfter('world.time');
  lookAlong(view, [1, 1, 0]);
  expect(await drawsAfter('world.set /materials/white roughness 0.5')).toBe(first);
  expect(await drawsAfter('world.time 13')).toBe(first + 1);

  const cost = async () => {
    const [{ passes }] = await viewer.measure(1);
    const own = passes.map(({ label }) => label).filter((label) => label.includes('sky'));
    return [(await run('world.sky')).bytes, own];
  };
  expect(await cost()).toEqual([expect.toSatisfy((bytes) => bytes > 0), ['view/sky/seen']]);
  await run('world.sky off');
  expect([await cost(), await nitsAt(view)]).toEqual([[0, []], 0]);
  await run('world.sky auto; world.set "" sky {"type": "uniform", "luminance": 5}');
  expect(await cost()).toEqual([0, []]);

  expect(await run('world.time')).toEqual({ time: null });
  await expect(run('world.time 9')).rejects.toThrow('a uniform sky has no time of day');
  for (const wrong of ['24:01', '9:60', '-1', 'noon'])
    await expect(run(`world.time ${wrong}`)).rejects.toThrow('hours from 0 to 24');
});
