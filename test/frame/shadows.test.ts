import { expect, test } from 'vitest';

import { orbited } from '../../src/shared/geometry/pose';
import { nodeOf, sumCounters } from '../../src/shared/protocol/measures';
import {
  ball,
  block,
  FLOOR,
  pictureOf,
  redrawnBy,
  setLights,
  sharesOf,
  sun,
  yard,
} from '../support/shadows';
import { colorAt, differingPixels, openView, town } from '../support/view';

const PLAIN = block([-400, -1, -400], [400, 0, 400]);
const SUN = sun([1, -1, 0], { illuminance: 1000 });
const DOWNWARD = { position: [0, 8, 0], target: [0, 0, 0], fov: 40 };
const lamp = (position, rest?) => ({ type: 'point', position, intensity: 100, ...rest });
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('two lights each have their own shadow, and a third that asks is named', async () => {
  const third = lamp([0, 3, 3], { intensity: 1, shadows: true });
  const second = lamp([3, 3, 0], { shadows: true });
  const view = await openView(yard([FLOOR, ball([0, 1.5, 0], 0.4)], [SUN, second], DOWNWARD));
  // The shadows lie at x = 1.5 and x = -3, and a metre is 11 pixels.
  const picture = await pictureOf(view, 'shadow');
  expect([64, 15, 85].map((x) => colorAt(picture, x, 32))).toEqual([
    [0, 102, 255],
    [255, 153, 0],
    [255, 255, 255],
  ]);

  const nits = async () => [
    (await view.viewer.probe(64, 32)).luminance,
    (await view.viewer.probe(15, 32)).luminance,
  ];
  const both = await nits();
  await setLights(view, { ...second, shadows: false });
  const [ofLamp] = await nits();
  await setLights(view, { ...SUN, shadows: false });
  const [, ofSun] = await nits();
  expect([both[0] / ofLamp, both[1] / ofSun]).toEqual([expect.closeTo(1), expect.closeTo(1)]);
  expect((await view.run('world.shadows')).reason).toBe('no light casts any');

  await setLights(view, third, second, SUN);
  expect(await view.run('world.shadows')).toMatchObject({
    lights: [{ light: '/lights/2' }, { light: '/lights/1', type: 'point' }],
    refused: ['/lights/0'],
  });
});

test('a lamp casts shadows all round, with no seam between its maps, and none of its own bulb', async () => {
  const roof = block([-8, 3, -8], [8, 4, 8]);
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => ball([0.6 * x, 0.6, 0.6 * z], 0.25)));
  const bulb = ball([0, 1.2, 0], 0.1);
  const camera = { position: [0, 2.9, 0], target: [0, 0, 0], fov: 80 };
  const world = yard([FLOOR, roof, bulb, ...corners], [], camera);
  const view = await openView(world, { width: 64, height: 64 });
  const at = (shares, x, z) => shares[64 * Math.floor(32 + 13.15 * z) + Math.floor(32 + 13.15 * x)];
  for (const light of [
    lamp([0, 1.2, 0]),
    lamp([0, 1.2, 0], { type: 'spot', direction: [0, -1, 0], angle: 85 }),
  ]) {
    await setLights(view, light);
    const shares = await sharesOf(view);
    // Three faces of the cube meet in the middle of each ball's shadow.
    for (const [x, z] of [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ])
      expect([at(shares, 1.2 * x, 1.2 * z), at(shares, 1.4 * x, 1.4 * z)]).toEqual([0, 0]);
    for (let along = 0.4; along < 2.3; along += 0.07)
      expect([at(shares, along, 0), at(shares, 0, -along)]).toEqual([1, 1]);
  }
});

test('a rail casts an unbroken shadow through every cascade, until `distance` ends it', async () => {
  const rail = block([-6, 4, -400], [-2, 4.1, 5]);
  const camera = { position: [0, 3, 0], target: [0, 0, -6], fov: 60 };
  const view = await openView(yard([PLAIN, rail], [SUN], camera), { width: 33, height: 128 });
  view.viewer.change({ quality: 'medium' });
  const column = async () => (await sharesOf(view)).filter((_, i) => i % 33 === 16);
  expect((await view.run('world.shadows')).lights[0].maps.length).toBeGreaterThan(1);
  // Row 12 is 104 m away, row 15 is 58 m, and row 36 is 14 m.
  expect(new Set((await column()).slice(12))).toEqual(new Set([0]));
  await view.run('world.set "" render {"shadows": {"distance": 20}}');
  const ended = await column();
  expect([ended[15], Math.max(...ended.slice(36))]).toEqual([1, 0]);
});

test('shadows stay where they are in the world while the camera moves and maps are redrawn', async () => {
  const [width, pixel] = [96, 0.0037];
  const fov = (360 / Math.PI) * Math.atan((pixel * 32) / 8);
  const poseAt = (x) => ({ position: [x, 8, 0], target: [x, 0, 0], fov, ortho: true });
  const world = yard(
    [PLAIN, ball([-1, 1, -0.3], 0.08)],
    [sun([1, -1, 0.3], { size: 0 })],
    DOWNWARD,
  );
  const view = await openView(world);
  const seenFrom = async (shift) => {
    view.viewer.change({ pose: poseAt(shift * pixel) });
    const shares = await sharesOf(view);
    return shares.filter((_, i) => (i % width) + shift >= 13 && (i % width) + shift < 83);
  };
  const first = await seenFrom(0);
  expect(first.filter((share) => share > 0 && share < 1).length).toBeGreaterThan(20);
  for (const shift of [1, -7, 13]) {
    const moved = await seenFrom(shift);
    expect(Math.max(...moved.map((share, i) => Math.abs(share - first[i])))).toBeLessThan(0.02);
  }
});

test('a map is redrawn only when it would differ, and is then as if drawn afresh', async () => {
  const spot = lamp([0, 4, 0], { type: 'spot', direction: [0, -1, 0], range: 9 });
  const things = [FLOOR, ball([0, 1, 0], 0.5), ball([5, 1, 5], 0.5), ball([-7, 3, -7], 0.5)];
  const view = await openView(yard(things, [SUN, spot], { ...DOWNWARD, position: [0, 8, 8] }));
  const { viewer, run } = view;
  viewer.change({ debugView: 'shadow' });
  const after = async (commands) => {
    await run(commands);
    const redrawn = await redrawnBy(view);
    const kept = await viewer.captureNext();
    await run('world.shadows off');
    await viewer.captureNext();
    await run('world.shadows on');
    expect(differingPixels(kept, await viewer.captureNext())).toBe(0);
    return redrawn;
  };
  await viewer.capture();
  viewer.change({ pose: orbited(viewer.state().pose, 30, 0) });
  expect(await redrawnBy(view)).toEqual([]);
  expect(
    await after('world.set /materials/chalk color "#f00"; world.set /lights/1 intensity 5'),
  ).toEqual([]);
  expect(await after('world.set /placements/2 position/0 4')).toEqual(['shadow']);
  expect(await after('world.set /lights/0 direction/2 0.4')).toEqual(['shadow']);
  expect(await after('world.set /lights/1 position/0 0.4')).toEqual(['shadow/second']);
  for (const commands of [
    'world.set /placements/1 position [3, 1, -5]',
    'world.undo',
    'world.set /creations/ball/shapes/0 radius 0.7',
    'scene.show ball off',
  ])
    expect(await after(commands), commands).toEqual(['shadow', 'shadow/second']);
});

test('an edit redraws only its patch of each map, and leaves the shadows as if all were redrawn', async () => {
  const world = { ...town(36), lights: [sun([1, -1.5, 0.4]), lamp([1, 5, -9], { range: 14 })] };
  world.creations.ground = {
    cell: 2,
    shapes: [{ shape: 'box', size: [41, 5, 49], position: [0, -2.5, -8] }],
  };
  world.placements.push({ id: 99, creation: 'ground' });
  world.cameras.main = { position: [0, 9, -3], target: [0, 0, -9], fov: 60 };
  const { viewer, run } = await openView(world);
  viewer.change({ debugView: 'shadow' });
  const placementsDrawn = () =>
    sumCounters(
      viewer
        .history()
        .frames.at(-1)
        .passes.filter((pass) => nodeOf(pass) === 'shadow'),
    )['placements.drawn'];
  let before = await viewer.captureNext();
  for (const command of [
    'world.set /placements/14 position [-1, 1, -6.5]',
    'world.hide 15',
    'world.undo',
  ]) {
    await run(command);
    const [patched, few] = [await viewer.captureNext(), placementsDrawn()];
    await run('world.shadows off');
    await viewer.captureNext();
    await run('world.shadows on');
    expect(differingPixels(patched, await viewer.captureNext())).toBe(0);
    expect(few).toBeLessThan(placementsDrawn() / 2);
    expect(differingPixels(patched, before)).toBeGreaterThan(20);
    before = patched;
  }
});

test('casters are culled for each map, at a level that suits its texel', async () => {
  const world = { ...town(144), lights: [SUN] };
  world.cameras.main = { position: [0, 4, -15], target: [0, 1, -20], fov: 40 };
  const view = await openView(world, { width: 48, height: 32 });
  const count = async () => {
    const { rows } = await view.run('world.counters gpu node shadow');
    return ['shadow/near-1', 'shadow'].map((map) => ({
      ...rows[`${map}/placements`],
      ...rows[`${map}/raster`],
    }));
  };
  const [near, far] = await count();
  expect(near['placements.drawn']).toBeLessThan(far['placements.drawn'] / 4);
  expect(near['placements.outside'] + near['placements.drawn']).toBe(144);
  await view.run('world.detail 0');
  const [finestNear, finestFar] = await count();
  expect(near['triangles.drawn'] / finestNear['triangles.drawn']).toBeGreaterThan(0.9);
  expect(far['triangles.drawn'] / finestFar['triangles.drawn']).toBeLessThan(0.5);
});

test('what a section cuts away casts no shadow, and what it leaves does', async () => {
  const [roof, pillar] = [block([-8, 3, -8], [8, 3.2, 8]), block([-1, 0, -1], [0, 3, 1])];
  const view = await openView(
    yard([FLOOR, roof, pillar], [SUN], { ...DOWNWARD, position: [0, 2.9, 0], fov: 90 }),
  );
  expect(mean(await sharesOf(view))).toBe(0);
  await view.run('view.section [0, 2, 0] [0, 1, 0]');
  const row = (await sharesOf(view)).slice(32 * 96);
  // The stump's shadow reaches from x = 0 to 2.
  expect([0.3, 1, 1.7, 2.4].map((x) => row[Math.floor(48 + 11 * x)])).toEqual([0, 0, 0, 1]);
});

test("glass's highlight is shadowed where the glass is, and not where what lies behind it is", async () => {
  const pane = { ...block([-1, 2, -1], [1, 2.1, 1]), creation: 'pane' };
  const camera = { position: [3, 5.1, 0], target: [0, 2.1, 0], fov: 10 };
  const world = yard([pane, block([-3, 4, -1], [-1, 4.1, 1])], [SUN], camera);
  world.materials.glass = { roughness: 0.4, glass: {} };
  world.creations.pane = {
    cell: 0.23,
    shapes: [{ shape: 'box', size: [1, 1, 1], material: 'glass' }],
  };
  const { viewer, run } = await openView(world);
  expect((await viewer.probe(48, 32)).luminance).toBe(0);
  await run('world.set /placements/1 position/2 3');
  expect((await viewer.probe(48, 32)).luminance).toBeGreaterThan(10);
});

test('switched off in the view or the world, shadows hold no memory and have no pass', async () => {
  const view = await openView(yard([FLOOR, ball([0, 1.5, 0], 0.4)], [SUN], DOWNWARD));
  const standing = async (commands) => {
    await view.run(commands);
    const [{ passes }] = await view.viewer.measure(1, { cold: true });
    return {
      isDark: (await view.viewer.probe(64, 32)).luminance === 0,
      holdsMemory: (await view.run('world.shadows')).bytes > 0,
      hasPasses: passes.some(({ label }) => label.includes('shadow')),
    };
  };
  const all = (value) => ({ isDark: value, holdsMemory: value, hasPasses: value });
  expect(await standing('world.shadows off')).toEqual(all(false));
  expect(await standing('world.shadows auto')).toEqual(all(true));
  expect(await standing('world.set "" render {"shadows": {"enabled": false}}')).toEqual(all(false));
  expect(await standing('world.shadows on')).toEqual(all(true));
});
