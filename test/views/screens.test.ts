import { expect, test } from 'vitest';

import { differenceOf, nitsAt, nodesOf, openVoid, png, yard } from '../support/faces';
import { errorOf, floor, MATT, openLit } from '../support/lit';
import { colorAt, differingPixels, openView } from '../support/view';

const FULL = { size: [4, 2], luminance: 500 };
const CLOCK = '@pass fn main(pixel: Pixel) -> vec4f { return vec4f(pixel.time); }';

test('a screen shows an image the right way up, in nits, and fits it as it is told', async () => {
  const [black, white, grey] = [
    [0, 0, 0],
    [255, 255, 255],
    [188, 188, 188],
  ];
  const view = await openVoid(
    { screens: { tv: { type: 'image', file: 'a.png', fit: 'stretch', ...FULL } } },
    { files: { 'a.png': png(2, white, black, grey, black) } },
  );
  const corners = async () => [
    await nitsAt(view, 1, 1),
    await nitsAt(view, 30, 1),
    await nitsAt(view, 1, 14),
  ];
  expect(await corners()).toEqual([500, 0, 251.4].map((nits) => expect.closeTo(nits, 0)));
  expect(await view.run('world.pixel 16 8')).toMatchObject({
    id: null,
    depth: expect.closeTo(1.004, 2),
  });
  expect(await view.run('world.pick 8 4')).toMatchObject({
    name: 'tv',
    at: [expect.closeTo(8.5 / 32), expect.closeTo(4.5 / 16)],
  });
  await view.run('world.set /screens/tv fit contain');
  expect([await nitsAt(view, 6, 1), await nitsAt(view, 9, 1)]).toEqual([0, expect.closeTo(500, 0)]);
  await view.run('world.set /screens/tv file gone.png');
  expect(view.link.problems[0].message).toMatch(/screen "tv": texture "gone.png": cannot be read/);
  await view.run('view.camera set [0, 0, -1]');
  expect(await view.run('world.pick 16 8')).toBeNull();
});

test('more pictures than one dispatch binds each stay on their own screen', async () => {
  const levels = Array.from({ length: 16 }, (_, i) => 15 + 16 * i);
  const screens = levels.map((_, i) => [
    `tv ${i}`,
    {
      type: 'image',
      file: `${i}.png`,
      fit: 'stretch',
      luminance: 500,
      lights: false,
      size: [0.25, 2],
      position: [(i - 7.5) / 4, 0, 0],
    },
  ]);
  const files = levels.map((level, i) => [`${i}.png`, png(1, [level, level, level])]);
  const view = await openVoid(
    { screens: Object.fromEntries(screens) },
    { files: Object.fromEntries(files) },
  );
  for (const [i, level] of levels.entries()) {
    const nits = 500 * ((level / 255 + 0.055) / 1.055) ** 2.4;
    // Drivers round sRGB differently, and the nearest two are 4 nits apart.
    expect(Math.abs((await nitsAt(view, 2 * i, 8)) - nits)).toBeLessThan(1.5);
  }
});

test("a screen lights a floor as a disc of its area does, and a live one with its picture's colour", async () => {
  const world = floor(MATT);
  const screen = { size: [1, 1], position: [0, 2, 0], rotation: [90, 0, 0], luminance: 1000 };
  world.screens = { light: { type: 'color', ...screen } };
  world.shaderPanes = { clock: { file: 'clock.wgsl', size: [8, 8] } };
  const view = await openLit(world, { width: 33, height: 33, files: { 'clock.wgsl': CLOCK } });
  // A square of 1 m gives 0.231 of its nits in lux at 2 m.
  const expected = 231 / Math.PI;
  expect(errorOf(await nitsAt(view, 16, 16), expected)).toBeLessThan(0.04);
  await view.run(
    `world.set /screens light ${JSON.stringify({ type: 'pane', pane: 'clock', ...screen })}`,
  );
  for (const time of [0.5, 0.125]) {
    await view.run(`view.clock ${time}`);
    expect(errorOf(await nitsAt(view, 16, 16), time * expected)).toBeLessThan(0.04);
  }
  await view.run('world.views off');
  expect(await nitsAt(view, 16, 16)).toBe(0);
});

test('letters on a screen and in a decal keep an edge of one pixel, however near', async () => {
  const world = floor(MATT);
  world.sky.luminance = 100;
  const writing = { text: 'I', size: [12.5, 12.5], rotation: [-90, 0, 0] };
  world.decals = { sign: { ...writing, color: '#000' } };
  const view = await openLit(world, { width: 64, height: 8 });
  const rowAround = async (x) => {
    await view.run(`view.camera set [${x}, 3, 0] [${x}, 0, 0] 1`);
    const picture = await view.viewer.capture();
    return Array.from({ length: 64 }, (_, column) => colorAt(picture, column, 4)[1]);
  };
  const expectEdge = (row, isDarkInside) => {
    const [inside, outside] = [row[0], row[63]];
    expect((isDarkInside ? 1 : -1) * (outside - inside)).toBeGreaterThan(100);
    expect(
      row.filter((level) => Math.min(Math.abs(level - inside), Math.abs(level - outside)) > 25)
        .length,
    ).toBeLessThanOrEqual(2);
  };
  // Here a texel of the letter's picture is seven pixels wide.
  await view.run('world.bloom off');
  expectEdge(await rowAround(0.65), true);
  await view.run(
    `world.remove /decals/sign; world.add screen sign ${JSON.stringify({ type: 'text', ...writing, size: [14.5, 14.5] })}`,
  );
  expectEdge(await rowAround(0.65), false);
});

test('a filmed view is that of its camera, has no jitter, and rests', async () => {
  const world = yard({
    screens: {
      tv: { type: 'camera', camera: 'main', position: [0, 60, 0], ...FULL, lights: false },
    },
  });
  world.cameras.audience = { position: [0, 60, 1], target: [0, 60, 0], fov: 90 };
  const view = await openView(world, { width: 64, height: 32 });
  const own = await view.viewer.capture();
  await view.run('view.camera use audience');
  for (const [x, y] of [
    [2, 2],
    [32, 29],
    [25, 23],
  ]) {
    const linear = colorAt(own, x, y).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
    const nits = 500 * (0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]);
    expect(errorOf(await nitsAt(view, x, y), nits)).toBeLessThan(0.12);
  }
  const [{ passes }] = await view.viewer.measure(1);
  const labels = passes.map(({ label }) => label);
  expect(labels).toContain('camera:main/exposure/meter');
  expect(labels.filter((label) => label.startsWith('camera:main/temporal'))).toEqual([]);
  const frames = await view.run(`world.screenshot ${view.scratch.path('b.png')} presented 24`);
  expect([frames.at(-1).changedPixels, view.viewer.isRestless]).toEqual([0, false]);
});

test('a camera that films its own screen is named, and gives the same still each time', async () => {
  const view = await openVoid({
    sky: { type: 'uniform', luminance: 300 },
    screens: { tv: { type: 'camera', camera: 'main', size: [2.8, 1.4] } },
  });
  const first = await view.viewer.capture();
  expect((await view.run('world.views')).notes).toEqual([
    'camera:main shows itself, one frame late',
  ]);
  for (let frame = 0; frame < 40 && (frame < 3 || view.viewer.isRestless); frame++)
    await view.viewer.captureNext();
  expect(differingPixels(await view.viewer.capture(), first)).toBe(0);
  expect([colorAt(first, 6, 8)[1] > 100, colorAt(first, 16, 8)[1] < 40]).toEqual([true, true]);
});

test('cycles that share a view are named as one', async () => {
  const view = await openVoid({
    screens: {
      left: { type: 'camera', camera: 'a', position: [-1, 0, 0] },
      right: { type: 'camera', camera: 'b', position: [1, 0, 0] },
    },
    cameras: Object.fromEntries(['main', 'a', 'b'].map((name) => [name, { position: [0, 0, 3] }])),
  });
  await view.viewer.capture();
  expect((await view.run('world.views')).notes).toEqual([
    'camera:a, camera:b show each other, one frame late',
  ]);
});

test('32 screens show 32 pictures, and none that is hidden costs anything', async () => {
  const names = Array.from({ length: 32 }, (_, i) => String(i));
  const byName = (entry) => Object.fromEntries(names.map((name, i) => [name, entry(i, name)]));
  const wall = { cell: 0.2, shapes: [{ shape: 'box', size: [30, 30, 0.2] }] };
  const view = await openVoid(
    {
      creations: { wall },
      placements: [{ id: 1, creation: 'wall', position: [0, 0, -3] }],
      shaderPanes: byName((i) => ({ file: 'level.wgsl', size: [4, 4], sliders: { level: i } })),
      screens: {
        ...byName((i, pane) => ({
          ...{ type: 'pane', pane, luminance: 1, size: [0.5, 0.5] },
          position: [0.5 * (i % 8) - 1.75, 0.75 - 0.5 * (i >> 3), 0],
        })),
        film: { type: 'camera', camera: 'spy', position: [0, 0, -0.5], size: [6, 3] },
      },
      openings: { glass: { type: 'mirror', position: [0, 0, -0.8], size: [9, 9] } },
      cameras: {
        main: { position: [0, 0, 1], fov: 90 },
        spy: { position: [0, 0, -9], target: [0, 0, -10] },
      },
    },
    {
      files: {
        'level.wgsl': `@slider(0, 99) override level = 0;\n${CLOCK.replace('pixel.time', 'level + 1e-9 * pixel.time')}`,
      },
    },
  );
  const seen = [];
  for (const i of [0, 7, 13, 31]) seen.push(await nitsAt(view, 4 * (i % 8) + 2, 4 * (i >> 3) + 2));
  expect(seen).toEqual([0, 7, 13, 31].map((level) => expect.closeTo(level, 0)));
  const working = async () => [...nodesOf(await view.viewer.measure(4))];
  expect((await working()).filter((node) => node.startsWith('pane:')).length).toBe(32);

  await view.run('world.set 1 position [0, 0, 0.5]');
  expect(await working()).toEqual([]);
  await view.run('world.undo; view.camera set [0, 0, 1] [0, 0, 2]');
  expect(await working()).toEqual([]);
  const [{ passes }] = await view.viewer.measure(1);
  expect(passes.filter(({ label }) => /faces|glow/.test(label))).toEqual([]);
});

test('small screens refresh at 30 and 15 Hz, and a still has them all at its own time', async () => {
  const sides = { large: 1, small: 0.3, tiny: 0.13 };
  const entries = (entry) =>
    Object.fromEntries(
      Object.entries(sides).map(([name, side], i) => [name, entry(name, side, i)]),
    );
  const view = await openVoid(
    {
      shaderPanes: entries(() => ({ file: 'clock.wgsl', size: [2, 2] })),
      screens: entries((pane, side, i) => ({
        type: 'pane',
        pane,
        luminance: 1,
        size: [side, side],
        position: [i - 0.9375, 0.0625, 0],
      })),
    },
    { files: { 'clock.wgsl': CLOCK } },
  );
  const drawsIn = async (count) => {
    const frames = await view.viewer.measure(count);
    return Object.keys(sides).map(
      (name) => frames.filter((frame) => nodesOf([frame]).has(`pane:${name}`)).length,
    );
  };
  expect(await drawsIn(12)).toEqual([12, 6, 3]);
  expect((await view.run('world.rates')).items.map(({ tier }) => tier)).toEqual(['full', 30, 15]);
  await view.viewer.captureNext();
  const { seconds } = await view.run('view.clock');
  for (const x of [8, 16, 24])
    expect(errorOf(await nitsAt(view, x, 7), seconds)).toBeLessThan(0.002);

  await view.run('world.debug-view rates; world.exposure 2');
  const tinted = await view.viewer.capture();
  const [full, half, quarter] = [8, 16, 24].map((x) => colorAt(tinted, x, 7));
  expect([
    full[1] > full[0],
    half[0] > half[1] && half[1] > half[2],
    quarter[0] > quarter[1] + 20,
  ]).toEqual([true, true, true]);
  await view.run('world.debug-view off; world.rates off');
  expect(await drawsIn(4)).toEqual([4, 4, 4]);
});

test('a video is read at the time of a still, small for a small screen, and not while it is unseen', async () => {
  const asked = [];
  const read = async (time, { queue }, texture, isExact) => {
    asked.push([time, texture.height, isExact]);
    const pixels = new Uint8Array(4 * texture.width * texture.height).fill(time < 1 ? 188 : 255);
    queue.writeTexture({ texture }, pixels, { bytesPerRow: 4 * texture.width }, texture);
  };
  const openVideo = async (bytes) => {
    if (bytes.length < 4) throw new Error('it cannot be played');
    return { width: 1024, height: 512, seconds: 2, read, close: () => asked.push('closed') };
  };
  const view = await openVoid(
    { screens: { tv: { type: 'video', file: 'a.webm', ...FULL } } },
    { files: { 'a.webm': 'film', 'b.webm': 'no' }, openVideo },
  );
  expect(await nitsAt(view, 16, 8)).toBeCloseTo(251.4, 0);
  await view.run('view.clock 3.5');
  expect(await nitsAt(view, 16, 8)).toBeCloseTo(500, 0);
  await view.run('view.camera set [0, 0, 1] [0, 0, 2]; view.clock run');
  await view.viewer.measure(3);
  await view.run('world.set /screens/tv file b.webm');
  expect(asked).toEqual([[0, 32, true], [1.5, 32, true], 'closed']);
  expect(view.link.problems[0].message).toMatch(/screen "tv": video "b.webm": it cannot be played/);
});

test('a screen rides its parent, and hides what is behind it, glass too', async () => {
  const world = yard({
    screens: {
      tv: { type: 'color', color: '#f0f', parent: 3, position: [0, 0.4, 0.3], size: [3, 1] },
    },
  });
  world.materials.red.glass = {};
  world.placements[1].position = [-0.3, 1.2, 0.5];
  world.placements[2].motion = { keys: [{ time: 0 }, { time: 1, position: [0, 3, 0] }] };
  const view = await openView(world, { width: 48, height: 32 });
  expect(await view.run('world.pixel 22 14')).toMatchObject({ id: 3 });
  const covered = await view.viewer.capture();
  await view.run('world.set 2 hidden true');
  const near = (x, y) => (Math.abs(x - 22) < 3 && Math.abs(y - 14) < 3 ? [x, y] : undefined);
  expect(differenceOf(covered, await view.viewer.capture(), near).most).toBeLessThanOrEqual(1);
  await view.run('world.undo; world.preview 0.99');
  expect(await view.run('world.pixel 22 14')).toMatchObject({ id: 2 });
});
