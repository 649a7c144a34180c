import { expect, test } from 'vitest';

import { randomFrom } from '../../src/shared/geometry/scramble';
import { errorOf, floor, MATT, nitsOf, passesOf, withThing } from '../support/lit';
import { colorAt, differingPixels, openView } from '../support/view';

const open = (world, spacing, more = {}) =>
  openView(
    { ...world, render: { ...world.render, indirect: { spacing } } },
    { width: 33, height: 33, bounces: true, ...more },
  );

test('rays meet turned, stretched and mirrored copies where they are, 10 km out and on two pages', async () => {
  const [far, random] = [10_000, randomFrom(3)];
  const balls = [
    [0.7, 0.7, 0.7],
    [-1.2, 0.5, 0.8],
    [0.6, 1.1, -0.9],
  ].map((scale, id) => ({
    ...{ id, creation: id ? 'ball' : 'orb', scale, rotation: [0, 90 * id, 0] },
    position: [far + 1.9 * id - 2, 0.3 * id, 0.4 * id],
  }));
  const ball = (cell) => ({ cell, shapes: [{ shape: 'sphere', radius: 1 }] });
  const view = await open(
    {
      creations: { ball: ball(0.05), orb: ball(0.06) },
      placements: balls,
      lights: [],
      sky: { type: 'uniform', luminance: 1 },
    },
    3,
    { pageBytes: 2 ** 19 },
  );
  expect(view.viewer.renderer.content.geometries.pages).toHaveLength(2);
  /** Below 1 within a ball. */
  const depthOf = (point) =>
    Math.min(
      ...balls.map(({ id, position, scale: [x, y, z] }) =>
        Math.hypot(
          ...(id === 1 ? [z, y, x] : [x, y, z]).map((side, i) => (point[i] - position[i]) / side),
        ),
      ),
    );
  let met = 0;
  for (let i = 0; i < 12; i++) {
    const point = [far + 5 * random() - 2.5, 2 * random() - 0.5, 2 * random() - 0.6];
    const { levels } = await view.run(`world.probe ${JSON.stringify(point)}`);
    const end = point.with(1, point[1] + 0.02 * 3);
    for (const { position, obstacle } of levels[0].probes.filter(
      (each) => depthOf(each.position) > 1.05,
    )) {
      const length = Math.hypot(...end.map((each, axis) => each - position[axis]));
      const at = (way) => position.map((each, axis) => each + ((end[axis] - each) * way) / length);
      const before = Array.from({ length: 100 }, (_, step) =>
        depthOf(at((step * (obstacle ?? length)) / 100)),
      );
      expect(Math.min(...before)).toBeGreaterThan(0.98);
      if (obstacle !== null) expect(Math.abs(depthOf(at(obstacle)) - 1)).toBeLessThan(0.02);
      met += Number(obstacle !== null);
    }
  }
  expect(met).toBeGreaterThan(10);
});

/** A black roof 2 m over the middle of a white floor, under an even sky. */
function shelter() {
  const roof = { shape: 'box', size: [7, 0.5, 7], position: [0, 2.25, 0], material: 'roof' };
  const world = withThing(floor(MATT), [roof]);
  world.creations.floor.shapes[0].size = [10, 4, 10];
  world.materials.roof = { ...MATT, color: '#000' };
  world.sky.luminance = 100;
  world.render.ao = { enabled: false };
  world.cameras.main = { position: [0.9, 1.5, 1], target: [0.9, 0, 0.9], fov: 1 };
  return world;
}

test('it follows what a view hides, what moves and what is recoloured, and holds nothing when off', async () => {
  const view = await open(shelter(), 4);
  const { run } = view;
  const shaded = await nitsOf(view);
  expect(shaded).toBeLessThan(20);
  await run('scene.show thing off');
  expect(errorOf(await nitsOf(view), 100)).toBeLessThan(0.01);
  await run('scene.show thing on; world.set 2 color "#ffffff"');
  expect(await nitsOf(view)).toBeGreaterThan(1.2 * shaded);
  await run(
    'world.set 2 motion {"keys": [{"time": 0}, {"time": 1, "position": [0, 0.1, 0]}]}; world.preview 0.5',
  );
  expect(errorOf(await nitsOf(view), 100)).toBeLessThan(0.01);

  await run('world.reference on');
  await expect(view.viewer.capture()).rejects.toThrow('because the world is in motion');
  await run('world.reference auto');
  expect(await run('world.indirect')).toMatchObject({
    isSettled: true,
    waiting: 0,
    raysEach: 1024,
  });
  expect(await passesOf(view, 'indirect')).toEqual([]);
  expect(await run('world.indirect off')).toMatchObject({ running: false, bytes: 0 });
  await expect(run('world.probe [0,0,0]')).rejects.toThrow('because it is switched off');
});

test('under lockstep, the first frame after an edit has its settled light', async () => {
  const view = await open(shelter(), 4);
  await view.run('world.lockstep on; world.wait 1; world.remove 2; world.wait 1');
  const { raysCast, isSettled } = await view.run('world.indirect');
  expect(isSettled).toBe(true);
  expect(errorOf(await nitsOf(view), 100)).toBeLessThan(0.01);
  expect(await view.run('world.indirect')).toMatchObject({ raysCast });
});

test('the probes view shows a ball where the report has a probe', async () => {
  const world = floor({ ...MATT, color: '#f00' });
  world.sky.luminance = 100;
  const view = await open(world, 14);
  const { levels } = await view.run('world.probe [1,0,1]');
  const { position } = levels[0].probes.find(({ weight }) => weight > 0.3);
  view.viewer.change({
    debugView: 'probes',
    pose: { position: position.with(1, 12), target: position, fov: 60 },
  });
  const picture = await view.viewer.capture();
  const isGrey = ([red, green]) => green > 0.9 * red && red > 100;
  expect([colorAt(picture, 16, 16), colorAt(picture, 3, 3)].map(isGrey)).toEqual([true, false]);
});

test('a still owes nothing to the frames and edits before it', async () => {
  const { run, viewer } = await open(shelter(), 4);
  await run('view.camera set [0, 1, 8] [0, 0, 0] 50');
  const first = await viewer.capture();
  await run('world.move 2 [2,0,0]');
  for (let frame = 0; frame < 6; frame++) await viewer.captureNext();
  await run('world.undo');
  expect(differingPixels(await viewer.capture(), first)).toBe(0);
});

test('the old probes are shown until those of another spacing are lit', async () => {
  const { run, viewer } = await open(shelter(), 4);
  await run('world.set /render exposure {"ev": 7}');
  const [shaded] = colorAt(await viewer.capture(), 16, 16);
  await run('world.set /render/indirect spacing 3.9');
  const [next] = colorAt(await viewer.captureNext(), 16, 16);
  await run('world.indirect off');
  const [unshaded] = colorAt(await viewer.capture(), 16, 16);
  expect(Math.abs(next - shaded)).toBeLessThan((unshaded - shaded) / 10);
});
