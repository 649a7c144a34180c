import { expect, test } from 'vitest';

import { bytesOfColor, linearOfStored } from '../../src/shared/document/color';
import { evOfNits, FALSE_COLORS, nitsOfEv } from '../../src/shared/protocol/display';
import { colorAt, differingPixels, openView } from '../support/view';

const SIZE = { width: 96, height: 48 };
const PLAIN = { local: 0, sharpen: 0, tone: 'none' };

/** A matt floor that fills the picture, under a sun straight above it. */
function floor(illuminance, { color = '#fff', exposure = {} } = {}) {
  return {
    materials: { matt: { color, roughness: 1, specular: 0 } },
    creations: {
      floor: { cell: 0.5, shapes: [{ shape: 'box', size: [12, 1, 12], material: 'matt' }] },
    },
    lights: [{ type: 'sun', direction: [0, -1, 0], illuminance }],
    sky: { type: 'uniform', luminance: 0 },
    render: { exposure: { ...PLAIN, ...exposure }, bloom: { enabled: false } },
    cameras: { main: { position: [0, 6, 0], fov: 30 } },
  };
}

/** Two glowing halves, which meet in the middle of the picture. */
function halves(left, right, exposure) {
  const half = (x, material) => ({ shape: 'box', size: [6, 1, 12], position: [x, 0, 0], material });
  const glow = (emission) => ({ color: '#fff', emission, specular: 0 });
  return {
    ...floor(0, { exposure }),
    materials: { left: glow(left), right: glow(right) },
    creations: {
      left: { cell: 0.5, shapes: [half(-3, 'left')] },
      right: { cell: 0.5, shapes: [half(3, 'right')] },
    },
  };
}

const shownAt = (picture, x, y = 24) => linearOfStored(colorAt(picture, x, y)[1] / 255);

test('the meter reads the light that falls on a floor, whatever its colour', async () => {
  const { viewer, run } = await openView(floor(100000, { color: '#bcbcbc' }), SIZE);
  for (const lux of [100000, 2000, 3e8]) {
    const { ev, metered } = await run(`world.set /lights/0 illuminance ${lux}; world.exposure`);
    expect(metered).toBeCloseTo(evOfNits(lux / Math.PI), 1);
    expect(ev).toBe(metered);
    expect(shownAt(await viewer.capture(), 48)).toBeCloseTo(0.5, 1);
  }
  const dark = await run('world.set /materials/matt color "#222"; world.exposure');
  expect(dark.metered).toBeCloseTo(evOfNits(3e8 / Math.PI), 1);
});

test('night stays dark by the share that `darkness` says, and compensation is in stops', async () => {
  const { run } = await openView(floor((100 * Math.PI) / 256), SIZE);
  const night = await run('world.exposure');
  expect(night.ev - night.metered).toBeCloseTo(0.25 * 8, 1);
  const lifted = await run('world.set /render/exposure compensation 1.5; world.exposure');
  expect(night.ev - lifted.ev).toBeCloseTo(1.5, 3);
});

test('a manual EV shows 1.2 × 2^EV nits as white, and a view can pin its own', async () => {
  const { viewer, run } = await openView(halves(nitsOfEv(5), nitsOfEv(6), { ev: 7 }), SIZE);
  const picture = await viewer.capture();
  expect(shownAt(picture, 20)).toBeCloseTo(1 / 4, 2);
  expect(shownAt(picture, 70)).toBeCloseTo(1 / 2, 2);
  expect(await run('world.exposure 8')).toMatchObject({ mode: 'manual', ev: expect.closeTo(8, 4) });
  expect(shownAt(await viewer.capture(), 70)).toBeCloseTo(1 / 4, 2);
  expect((await run('world.exposure on')).mode).toBe('metered');
  expect((await run('world.exposure auto')).ev).toBeCloseTo(7, 4);
  await expect(run('world.exposure 99')).rejects.toThrow(/or an EV/);
});

test('it adapts over time, faster to light than to dark, never overshoots, and comes to rest', async () => {
  const { viewer, run } = await openView(floor(1000, { exposure: { seconds: 0.1 } }), {
    width: 16,
    height: 8,
  });
  await viewer.capture();
  const framesTo = async (lux) => {
    await run(`world.set /lights/0 illuminance ${lux}`);
    const goal = evOfNits(lux / Math.PI);
    const gaps = [];
    do {
      await viewer.captureNext();
      gaps.push(Math.abs(viewer.featureFacts('exposure').details.ev - goal));
    } while (viewer.isRestless && gaps.length < 100);
    expect(gaps[0]).toBeGreaterThan(2);
    expect(gaps.at(-1)).toBeLessThan(0.02);
    gaps.slice(1, -1).forEach((gap, i) => expect(gap).toBeLessThan(gaps[i]));
    expect(differingPixels(await viewer.captureNext(), await viewer.captureNext())).toBe(0);
    return gaps.length;
  };
  const [brightening, darkening] = [await framesTo(16000), await framesTo(1000)];
  expect(brightening).toBeLessThan(darkening);
  expect(darkening).toBeLessThan(100);
});

test('a small glare does not darken the picture, and no light at all is no error', async () => {
  const world = floor(1000);
  world.materials.lamp = { color: '#fff', emission: 1e9 };
  world.creations.lamp = {
    cell: 0.1,
    shapes: [{ shape: 'sphere', radius: 0.3, position: [0, 1, 0], material: 'lamp' }],
  };
  const { run } = await openView(world, SIZE);
  expect((await run('world.exposure')).metered).toBeCloseTo(evOfNits(1000 / Math.PI), 1);
  const dark = await run(
    'world.set /lights/0 illuminance 0; world.set /materials/lamp emission 0; world.exposure',
  );
  expect(dark.metered).toBeNull();
  expect(Number.isFinite(dark.ev)).toBe(true);
});

test('a prop looks the same from near and far, before the default backdrop', async () => {
  const { viewer, run } = await openView(
    { creations: { ball: { cell: 0.1, shapes: [{ shape: 'sphere', radius: 1 }] } } },
    SIZE,
  );
  const evs = [];
  for (const away of [2, 5, 30, 3000])
    evs.push(
      (await run(`view.camera set [${away}, ${away}, ${away}] [0, 0, 0]; world.exposure`)).ev,
    );
  expect(viewer.featureFacts('exposure').details.mode).toBe('metered');
  expect(Math.max(...evs) - Math.min(...evs)).toBeLessThan(0.5);
});

test('local adaptation lifts the shade, and keeps its order with the light', async () => {
  const { viewer, run } = await openView(halves(1000 / 32, 1000, { compensation: -0.5 }), SIZE);
  const flat = await viewer.capture();
  const lifted = await run('world.exposure on 0.5').then(() => viewer.capture());
  // Five stops down, less the one of ordinary shade, by a half.
  expect(Math.log2(shownAt(lifted, 5) / shownAt(flat, 5))).toBeCloseTo(2, 0);
  expect(shownAt(lifted, 90) / shownAt(flat, 90)).toBeCloseTo(1, 1);
  // A plain blur would leave the shade beside the edge more than a stop darker.
  expect(Math.log2(shownAt(lifted, 5) / shownAt(lifted, 44))).toBeLessThan(0.5);
  expect(shownAt(lifted, 44)).toBeLessThan(shownAt(lifted, 52));
});

test.each(['neutral', 'filmic'])('the %s curve rises all the way to white', async (tone) => {
  const { viewer, run } = await openView(halves(1, 1, { tone, ev: 0 }), { width: 8, height: 8 });
  const levels = [];
  for (const ev of [7, 4, 2, 1, 0, -1, -12]) {
    await run(`world.exposure ${ev}`);
    levels.push(colorAt(await viewer.capture(), 1, 4)[1]);
  }
  levels.slice(1).forEach((level, i) => expect(level).toBeGreaterThan(levels[i]));
  expect(levels.at(-1)).toBe(255);
});

test('sharpening steepens a soft edge, and adds no fringe to it', async () => {
  const world = halves(10, 60, { ev: 6 });
  world.cameras.main = { position: [0.02, 6, 0], target: [0.02, 0, 0], fov: 30 };
  const { viewer, run } = await openView(world, SIZE);
  const row = async () => {
    const picture = await viewer.capture();
    return Array.from({ length: 16 }, (_, x) => colorAt(picture, 40 + x, 24)[1]);
  };
  const steepest = (levels) => Math.max(...levels.slice(1).map((level, i) => level - levels[i]));
  const soft = await row();
  const sharp = await run('world.set /render/exposure sharpen 1').then(row);
  expect(steepest(sharp)).toBeGreaterThan(steepest(soft) + 3);
  expect(Math.min(...sharp)).toBeGreaterThanOrEqual(Math.min(...soft) - 1);
  expect(Math.max(...sharp)).toBeLessThanOrEqual(Math.max(...soft) + 1);
});

test('the grid and the outlines are the same by day and by night', async () => {
  const world = floor(1e5, { color: '#000', exposure: { local: 0.25 } });
  world.creations.floor.shapes[0] = { ...world.creations.floor.shapes[0], size: [1, 1, 1] };
  const { viewer, run } = await openView(
    { ...world, placements: [{ id: 1, creation: 'floor' }] },
    SIZE,
  );
  const marked = async () => {
    await viewer.capture();
    viewer.change({ grid: true, selected: [1] });
    for (let frames = 0; frames < 40 && viewer.isRestless; frames++) await viewer.captureNext();
    return viewer.captureNext();
  };
  const day = await marked();
  const night = await run('world.set /lights/0 illuminance 0.1').then(marked);
  expect(differingPixels(day, await viewer.capture())).toBeGreaterThan(200);
  expect(differingPixels(day, night)).toBe(0);
});

test('the luminance view gives each power of ten its colour, at any exposure', async () => {
  const { viewer, run } = await openView(halves(1, 1000, {}), SIZE);
  for (const exposure of ['3', 'off']) {
    await run(`world.debug-view luminance; world.exposure ${exposure}`);
    const picture = await viewer.capture();
    expect(colorAt(picture, 20, 24)).toEqual(bytesOfColor(FALSE_COLORS.colors[2]));
    expect(colorAt(picture, 70, 24)).toEqual(bytesOfColor(FALSE_COLORS.colors[5]));
  }
});

test('switched off, it holds nothing and has no pass', async () => {
  const { viewer, run } = await openView(floor(1000), SIZE);
  const passes = async () =>
    (await viewer.measure(1))[0].passes.filter(({ label }) => label.includes('exposure'));
  expect(await passes()).toHaveLength(3);
  expect(await run('world.exposure off')).toMatchObject({ running: false, bytes: 0 });
  expect(await passes()).toEqual([]);
  expect(shownAt(await viewer.capture(), 48)).toBeGreaterThan(0.9);
});
