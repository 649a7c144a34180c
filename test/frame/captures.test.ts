import { readFileSync } from 'node:fs';

import { decode } from 'fast-png';
import { expect, test } from 'vitest';

import { changeBetween } from '../../src/main/view/picture-change';
import { differingPixels, openView, town } from '../support/view';

const SIZE = { width: 64, height: 40 };

function pictureAt(path) {
  const { width, height, data } = decode(readFileSync(path));
  return { width, height, rgba: Uint8Array.from(data) };
}

async function openTown() {
  const view = await openView(town(4), SIZE);
  const path = view.scratch.path('a.png');
  return { ...view, path, shoot: (rest = '') => view.run(`world.screenshot '${path}' ${rest}`) };
}

function nudge(viewer, metres = 0.05) {
  const { pose } = viewer.state();
  viewer.change({ pose: { ...pose, position: pose.position.with(0, pose.position[0] + metres) } });
}

test.each(['view.grid on', 'world.cadence off', 'world.render-scale 0.7', 'world.temporal off'])(
  "a still scene's burst does not flicker, after %s",
  async (command) => {
    const { viewer, run, shoot } = await openTown();
    await run(command);
    const [first, ...rest] = await shoot('presented 6');
    expect(first.meanLuma).toBeGreaterThan(20);
    for (const frame of rest)
      expect(frame).toMatchObject({ changedPixels: 0, luma: 0, meanLuma: first.meanLuma });
    expect(viewer.history().frames.at(-1).shaded).toBe(command === 'world.cadence off');
  },
);

test('a burst after a move settles on the captured picture, and then no frame is wanted', async () => {
  const { viewer, run, shoot } = await openTown();
  await shoot();
  nudge(viewer);
  const frames = await shoot('presented 8');
  expect(frames[1].changedPixels).toBeGreaterThan(0);
  expect(frames[2]).toMatchObject(
    changeBetween(pictureAt(frames[1].path), pictureAt(frames[2].path)),
  );
  expect(frames.at(-1)).toMatchObject({
    path: expect.stringMatching(/a-008\.png$/),
    changedPixels: 0,
  });
  expect(viewer.isRestless).toBe(false);
  expect(differingPixels(pictureAt(frames.at(-1).path), await viewer.capture())).toBe(0);
  await run('world.cadence off');
  expect(viewer.isRestless).toBe(true);
});

test('a change is counted in pixels, and measured in levels', () => {
  const picture = (...rgba) => ({ width: 2, height: 1, rgba: Uint8Array.from(rgba) });
  const before = picture(50, 50, 50, 255, 9, 9, 9, 255);
  const after = picture(40, 40, 40, 255, 9, 9, 9, 255);
  expect(changeBetween(before, after)).toEqual({ changedPixels: 1, luma: 5, largest: 10 });
  expect(changeBetween(before, { ...after, width: 1, height: 2 })).toBeUndefined();
});

test('a settled still is the same in another run, whatever was drawn before it', async () => {
  const [fresh, used] = [await openTown(), await openTown()];
  const { pose } = used.viewer.state();
  for (const metres of [3, 0.1, 0.1, -3]) {
    nudge(used.viewer, metres);
    await used.viewer.captureNext();
  }
  used.viewer.change({ pose });
  await Promise.all([fresh.shoot(), used.shoot()]);
  expect(changeBetween(pictureAt(fresh.path), pictureAt(used.path)).largest).toBeLessThanOrEqual(1);
});

test('where two surfaces have exactly one depth, a still does not depend on which is drawn first', async () => {
  const twins = [
    { id: 1, creation: 'block', color: '#f00' },
    { id: 17, creation: 'block', color: '#00f' },
  ];
  const stills = [];
  for (const placements of [twins, twins.toReversed()]) {
    const creations = { block: { cell: 0.2, shapes: [{ shape: 'box', size: [1, 1, 1] }] } };
    const render = {
      shadows: { enabled: false },
      ao: { enabled: false },
      temporal: { enabled: false },
    };
    const { viewer, run } = await openView({ creations, placements, render }, SIZE);
    await run('world.quality medium');
    stills.push(await viewer.capture());
    expect([1, 17]).toContain((await viewer.probe(32, 20)).hit.id);
  }
  expect(differingPixels(...stills)).toBe(0);
});

test('a still of another size is what a view of that size shows, and leaves this one at rest', async () => {
  const { viewer, path, shoot } = await openTown();
  await viewer.rest();
  expect(await shoot('300x21')).toMatchObject({ width: 300, height: 21 });
  expect(viewer.isRestless).toBe(false);
  viewer.change({ width: 300, height: 21 });
  expect(differingPixels(pictureAt(path), await viewer.capture())).toBe(0);
  expect(await shoot('8192x1')).toMatchObject({ width: 8192, height: 1 });
  for (const size of ['8193x10', '0x10', 'large'])
    await expect(shoot(size)).rejects.toThrow('with sides up to 8192');
  await expect(shoot('32x32 4')).rejects.toThrow('needs "presented"');
});

test("world.pixel answers for the ray through a pixel's centre, at any render scale", async () => {
  const { run } = await openView(
    {
      materials: { glow: { color: '#fff', emission: 1234, specular: 0 } },
      creations: {
        wall: { cell: 0.25, shapes: [{ shape: 'box', size: [2, 2, 1], material: 'glow' }] },
      },
      placements: [{ id: 0, creation: 'wall', position: [0, 0, -0.5] }],
      sky: { type: 'uniform', luminance: 0 },
      cameras: { main: { position: [0, 0, 4], target: [0, 0, 0], fov: 90 } },
    },
    { width: 35, height: 35 },
  );
  // The wall's edge crosses pixel 21, just beyond its centre.
  for (const command of ['view.grid on', 'world.render-scale 0.3', 'world.temporal off']) {
    const { id, depth, luminance } = await run(`${command}; world.pixel 21 17`);
    expect(id).toBe(0);
    expect(depth).toBeCloseTo(4 * Math.hypot(1, 8 / 35), 3);
    expect(luminance / 1234).toBeCloseTo(1, 3);
    expect(await run('world.pixel 22 17')).toEqual({ id: null, depth: null, luminance: 0 });
  }
});
