import { expect, test } from 'vitest';

import { levelsOf } from '../../src/renderer/frame/bloom/levels';
import { addScatter } from '../../src/renderer/frame/bloom/pyramid';
import { readTexels } from '../../src/renderer/gpu/buffers';
import { GPUCommandGraph } from '../../src/renderer/gpu/graph/command-graph';
import { GraphPool } from '../../src/renderer/gpu/graph/pool';
import { linearOfStored } from '../../src/shared/document/color';
import { colorAt, differingPixels, openView } from '../support/view';

const mean = (values) => values.reduce((sum, each) => sum + each, 0) / values.length;
const reds = (values) => values.filter((_, i) => i % 4 === 0);

/** A ball that glows in the dark, at an exposure that is pinned, and with nothing between nits and levels. */
function lantern(bloom, rest = {}) {
  return {
    materials: { glow: { color: '#fff', emission: 100, specular: 0 } },
    creations: {
      ball: { cell: 0.1, shapes: [{ shape: 'sphere', radius: 0.5, material: 'glow' }] },
    },
    sky: { type: 'uniform', luminance: 0 },
    render: { exposure: { ev: 6.5, local: 0, sharpen: 0, tone: 'none' }, bloom },
    cameras: { main: { position: [0, 0, 4], fov: 40 } },
    ...rest,
  };
}

/** Scatters all of a picture's light with the frame's own passes, and places it at another size. */
async function openLens() {
  const { viewer } = await openView(lantern({}), { width: 8, height: 8 });
  const { kit } = viewer.renderer;
  const { device } = kit;
  const floats = ({ width, height }, usage) =>
    device.createTexture({ size: [width, height], format: 'rgba32float', usage });
  return async (size, lightAt, { placed = size, radius = 0.3 } = {}) => {
    const { TEXTURE_BINDING, COPY_DST, STORAGE_BINDING, COPY_SRC } = GPUTextureUsage;
    const [source, target] = [
      floats(size, TEXTURE_BINDING | COPY_DST),
      floats(placed, STORAGE_BINDING | COPY_SRC),
    ];
    const light = Float32Array.from({ length: 4 * size.width * size.height }, (_, i) =>
      lightAt((i >> 2) % size.width, Math.floor((i >> 2) / size.width)),
    );
    device.queue.writeTexture({ texture: source }, light, { bytesPerRow: 16 * size.width }, size);
    const pool = new GraphPool(device);
    const graph = new GPUCommandGraph(device, pool);
    const levels = levelsOf(size, radius, 'high');
    const { scattered } = addScatter(
      kit,
      graph,
      { ...size, texture: graph.importTexture(source) },
      levels,
      1,
    );
    // A step up the pyramid with no share of its own is a placement.
    const level = kit.uniform(graph, 'Level', {
      texels: [placed.width, placed.height],
      cells: [levels[0].width, levels[0].height],
      share: 0,
    });
    const named = {
      level,
      resampled: scattered,
      ownLevel: scattered,
      levelOut: graph.importTexture(target),
    };
    kit.compute(graph, 'place', 'bloom/up.wgsl', [{ named, workgroups: [32, 32] }]);
    const encoder = device.createCommandEncoder();
    graph.encode(encoder);
    device.queue.submit([encoder.finish()]);
    const { buffer } = await readTexels(device, { texture: target }, placed, 16);
    for (const each of [source, target, pool]) each.destroy();
    return { before: reds(light), after: reds(new Float32Array(buffer)) };
  };
}

const impulse = (atX, atY) => (x, y) => (x === atX && y === atY ? 1e9 : 0);

test('a constant stays itself, and an impulse keeps its energy, in the middle or a corner of any grid', async () => {
  const scatter = await openLens();
  for (const [width, height] of [
    [64, 32],
    [61, 37],
    [33, 3],
    [1, 1],
  ]) {
    const { after } = await scatter({ width, height }, () => 7);
    expect(after.every((each) => Math.abs(each / 7 - 1) < 1e-4)).toBe(true);
    for (const [x, y] of [
      [width >> 1, height >> 1],
      [0, 0],
      [width - 1, height - 1],
      [width - 1, 0],
    ]) {
      const { before, after } = await scatter({ width, height }, impulse(x, y));
      expect(mean(after) / mean(before)).toBeCloseTo(1, 3);
      expect(Math.min(...after)).toBeGreaterThanOrEqual(0);
    }
  }
});

test('the glow is symmetric, and only falls away from its source', async () => {
  const { after } = await (await openLens())({ width: 65, height: 65 }, impulse(32, 32));
  const at = (x, y) => after[65 * y + x];
  for (let away = 1; away <= 24; away++) {
    expect(at(32 + away, 32)).toBeLessThan(at(31 + away, 32));
    for (const other of [at(32 - away, 32), at(32, 32 + away)])
      expect(other / at(32 + away, 32)).toBeCloseTo(1, 3);
  }
});

test('placed 2, 4 or 10 times smaller or larger, or in one pixel, it is the same light', async () => {
  const scatter = await openLens();
  const size = { width: 41, height: 23 };
  const cells = { width: 21, height: 12 };
  for (const factor of [2, 4, 10, 1 / 2, 1 / 4, 1 / 10, 0]) {
    const [width, height] = [cells.width, cells.height].map((each) =>
      Math.max(Math.round(each * factor), 1),
    );
    const placed = { width, height };
    const { after } = await scatter(size, () => 7, { placed });
    expect(after.every((each) => Math.abs(each / 7 - 1) < 1e-4)).toBe(true);
    for (const lightAt of [impulse(20, 11), impulse(40, 0)]) {
      const { before, after } = await scatter(size, lightAt, { placed });
      expect(mean(after) / mean(before)).toBeCloseTo(1, 3);
    }
  }
});

test('the shares of the levels add up to one, and follow the radius without a jump', () => {
  for (const height of [1, 37, 180, 1080, 4320]) {
    let last;
    for (let radius = 0.01; radius <= 0.5; radius *= 1.01) {
      const shares = levelsOf({ width: 2 * height, height }, radius, 'high').map(
        ({ share }) => share,
      );
      expect(shares.reduce((sum, each) => sum + each)).toBeCloseTo(1, 9);
      expect(Math.min(...shares)).toBeGreaterThanOrEqual(0);
      if (last)
        shares.forEach((share, i) => expect(Math.abs(share - (last[i] ?? 0))).toBeLessThan(0.01));
      last = shares;
    }
  }
});

test.each([
  ['in the middle', [0, 0, 0], { width: 97, height: 55 }],
  ['in a corner', [-2.3, -1.3, 0], { width: 97, height: 55 }],
  ['placed the quick way', [-2.3, -1.3, 0], { width: 333, height: 187 }],
])('on the screen, bloom keeps the energy within 1%%: %s', async (_, position, size) => {
  const placements = [{ id: 1, creation: 'ball', position }];
  const { viewer, run } = await openView(lantern({ strength: 0.5 }, { placements }), size);
  const energyOf = ({ rgba }) => mean([...reds(rgba)].map((level) => linearOfStored(level / 255)));
  const glowing = await viewer.capture();
  await run('world.bloom off');
  const plain = await viewer.capture();
  expect(differingPixels(glowing, plain)).toBeGreaterThan(size.width * size.height * 0.05);
  expect(Math.abs(energyOf(glowing) / energyOf(plain) - 1)).toBeLessThan(0.01);
});

test('it is bypassed with a reason, then costs nothing, and never changes what world.pixel reads', async () => {
  const { viewer, run } = await openView(lantern({ strength: 0.5 }));
  const passes = async () =>
    (await viewer.measure(1))[0].passes.filter(({ label }) => label.includes('bloom')).length;
  expect((await run('world.pixel 48 32')).luminance).toBeCloseTo(100, 1);
  expect(await passes()).toBe(2);
  for (const view of ['normal', 'luminance']) {
    expect(await run(`world.debug-view ${view}; world.bloom`)).toMatchObject({
      running: false,
      reason: `the ${view} view is a diagnostic`,
    });
    expect(await passes()).toBe(0);
  }
  expect(await run('world.debug-view bloom; world.bloom')).toMatchObject({ running: true });
  expect(colorAt(await viewer.capture(), 62, 32)[0]).toBeGreaterThan(40);
  expect(await run('world.bloom off')).toMatchObject({ running: false, bytes: 0 });
  expect(await passes()).toBe(0);
  expect(colorAt(await viewer.capture(), 48, 32)).toEqual([0, 0, 0]);
});

test("a camera's lens has its own bloom and exposure, and follows an edit", async () => {
  const main = { position: [0, 0, 4], fov: 40 };
  const cameras = {
    main: { ...main, lens: { bloom: { enabled: false } } },
    soft: { ...main, lens: { bloom: { strength: 0.6 }, exposure: { ev: 8 } } },
    plain: main,
  };
  const { run } = await openView(lantern({ radius: 0.1 }, { cameras }));
  expect(await run('world.bloom')).toMatchObject({ enabled: false });
  expect(await run('view.camera use soft; world.bloom')).toMatchObject({
    strength: 0.6,
    radius: 0.1,
  });
  expect((await run('view.camera orbit 10; world.exposure')).ev).toBeCloseTo(8, 4);
  await run('world.set /cameras/soft/lens/bloom strength 0.3');
  expect(await run('world.bloom')).toMatchObject({ strength: 0.3 });
  expect(await run('view.camera use plain; world.bloom')).toMatchObject({ strength: 0.03 });
});
