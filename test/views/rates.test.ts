import { expect, test } from 'vitest';

import { sumCounters } from '../../src/shared/protocol/measures';
import { ball, block, sun, yard } from '../support/shadows';
import { differingPixels, openView } from '../support/view';

const rolling = (position, radius) => ({
  ...ball(position, radius),
  motion: { keys: [{ time: 0 }, { time: 10, position: [10, 0, 0] }] },
});

const openRange = () =>
  openView(
    yard(
      [block([-200, -1, -200], [200, 0, 200]), rolling([0, 1, 0], 1), rolling([0, 0.3, -150], 0.3)],
      [sun([1, -2, -1])],
      { position: [0, 2, 6], target: [0, 1, 0] },
    ),
    { width: 48, height: 32 },
  );

test('the far cascade follows what moves at half the rate, and has caught up at rest', async () => {
  const { viewer, run } = await openRange();
  const drawsOf = async (rates) => {
    const counts = { far: 0, near: 0 };
    for (let frame = 0; frame < 10; frame++) {
      viewer.change({ rates, preview: { time: frame / 60 } });
      await viewer.captureNext();
      const labels = viewer
        .history()
        .frames.at(-1)
        .passes.map(({ label }) => label);
      counts.far += Number(frame > 1 && labels.includes('shadow/raster'));
      counts.near += Number(frame > 1 && labels.includes('shadow/near-1/raster'));
    }
    return counts;
  };
  expect([await drawsOf(false), await drawsOf(true)]).toEqual([
    { far: 8, near: 8 },
    { far: 4, near: 8 },
  ]);
  expect((await run('world.rates')).items.find(({ kind }) => kind === 'cascade').tier).toBe(30);

  const rested = async (rates) => {
    for (const time of [0, 4, 8]) {
      viewer.change({ rates, preview: { time } });
      await viewer.captureNext();
    }
    while (viewer.isRestless) await viewer.captureNext();
    return viewer.captureNext();
  };
  viewer.change({ pose: { position: [8, 6, -120], target: [8, 0, -124], fov: 20 } });
  const exact = await rested(false);
  for (let phase = 0; phase < 2; phase++) {
    expect(differingPixels(await rested(true), exact)).toBe(0);
    await viewer.captureNext();
  }
  expect(sumCounters(viewer.history().frames.at(-1).passes).draws).toBeUndefined();
});

const openLamplit = (more, height = 32) =>
  openView(
    {
      ...yard(
        [block([-4, -1, -4], [4, 0, 4]), rolling([0, 1, 0], 0.5)],
        [{ type: 'spot', position: [0, 5, 0], direction: [0, -1, 0], angle: 50, intensity: 9000 }],
        { position: [0, 2, 6], target: [0, 1, 0] },
      ),
      render: { exposure: { ev: 9, local: 0 } },
      ...more,
    },
    { width: 1.5 * height, height },
  );

test("whichever view comes first in a frame draws what has moved into a lamp's maps", async () => {
  const { viewer } = await openLamplit(
    {
      openings: { glass: { type: 'mirror', size: [0.7, 0.7], position: [2, 1.5, -1] } },
    },
    80,
  );
  const drawers = [];
  for (let frame = 0; frame < 12; frame++) {
    // A change of the grid makes the main view declare its passes anew, in frames of both kinds.
    viewer.change({ rates: true, grid: frame % 6 < 3, preview: { time: frame / 60 } });
    await viewer.captureNext();
    const { passes } = viewer.history().frames.at(-1);
    drawers.push(passes.flatMap(({ label }) => label.match(/.*shadow\/raster/) ?? []).join());
  }
  expect(new Set(drawers)).toEqual(new Set(['mirror:glass/shadow/raster', 'shadow/raster']));
});

test("a view does not keep a lamp's maps that another had no room to draw whole", async () => {
  const panes = [
    { type: 'seat', rect: [0, 0, 0.5, 1] },
    { type: 'camera', camera: 'main', rect: [0.5, 0, 0.5, 1] },
  ];
  const { viewer, run } = await openLamplit({ layouts: { pair: { panes, seconds: 0 } } });
  const rested = async () => {
    do await viewer.captureNext();
    while (viewer.isRestless);
    return viewer.captureNext();
  };
  await run('world.temporal off; view.layout pair');
  const whole = await rested();
  viewer.renderer.views.invalidate();
  viewer.renderer.frame.passes.cull.sizes = { candidates: 64, clusters: 64, triangles: 4 };
  expect(differingPixels(await rested(), whole)).toBe(0);
});

test('a far body moves 15 times a second, a near one in every frame, and a still has both at its tick', async () => {
  const { viewer, run } = await openRange();
  await viewer.capture();
  const { device } = viewer;
  const target = device.createTexture({
    size: [48, 32],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.STORAGE_BINDING,
  });
  const placeOf = (id) => viewer.renderer.content.posing.posed.get(id).frame.origin[0];
  const places = [new Set(), new Set()];
  viewer.setPoses({ tick: 0, time: 0, glide: 0, driven: [] });
  viewer.setPoses({ tick: 1, time: 9, glide: 1e4, driven: [] });
  for (let frame = 0; frame < 16; frame++) {
    await viewer.draw(target, 1 / 60);
    if (frame >= 4) places.forEach((seen, i) => seen.add(placeOf(i + 1)));
  }
  target.destroy();
  expect(places.map(({ size }) => size)).toEqual([12, 3]);
  const bodies = (await run('world.rates')).items.filter(({ kind }) => kind === 'body');
  expect([bodies.map(({ tier }) => tier), placeOf(1), placeOf(2)]).toEqual([['full', 15], 9, 9]);
});
