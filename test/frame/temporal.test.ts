import { expect, onTestFinished, test, vi } from 'vitest';

import { meanLumaOf } from '../../src/main/view/picture-change';
import { readTexels } from '../../src/renderer/gpu/buffers';
import { orbited, panned } from '../../src/shared/geometry/pose';
import { colorAt, differingPixels, openView } from '../support/view';

const SIZE = { width: 48, height: 32 };
const [RED, GREEN] = [0, 1];
const STILL = [128, 128, 128];

/** At the card's face, 8 m from the eye. */
const PIXEL = 0.1;

/** It shines in slanted stripes, each about three pixels wide. */
function striped(size, position, dim, bright) {
  const stripes = {
    shape: 'box',
    size: [0.3, 12, 0.6],
    position: [-4, 0, 0],
    modifiers: [{ op: 'repeat', spacing: [0.6, 0, 0], count: [14, 1, 1] }],
    blend: 'paint',
    material: bright,
  };
  return {
    position,
    shapes: [
      { shape: 'box', size: [...size, 0.4], material: dim },
      { ...stripes, rotation: [0, 0, 20] },
    ],
  };
}

const card = (position) => striped([1.6, 1.6], position, 'dark', 'red');
const wall = (position) => striped([7, 4.6], position, 'dark', 'green');

/** A red card before a green wall, in the dark. With `isOne`, both are of one placement. */
function stage({ origin = [0, 0, 0], isOne = false } = {}) {
  const at = (...point) => point.map((value, i) => value + origin[i]);
  const glow = (color) => ({ color, emission: 1000, specular: 0 });
  return {
    materials: { dark: { color: '#000', specular: 0 }, red: glow('#f00'), green: glow('#0f0') },
    creations: {
      wall: { cell: 0.1, shapes: [wall([0, 0, -2.2]), ...(isOne ? [card([0, 0, -0.2])] : [])] },
      card: { cell: 0.1, shapes: [card([0, 0, -0.2])] },
    },
    placements: [
      { id: 1, creation: 'wall', position: origin },
      ...(isOne ? [] : [{ id: 2, creation: 'card', position: origin }]),
    ],
    sky: { type: 'uniform', luminance: 0 },
    render: { bloom: { enabled: false }, exposure: { ev: 12, local: 0, sharpen: 0 } },
    cameras: {
      main: { position: at(0, 0, 8), target: origin, fov: (360 / Math.PI) * Math.atan(0.2) },
    },
  };
}

async function openStage({ ortho = false, turn = 0, ...options } = {}) {
  const view = await openView(stage(options), SIZE);
  const { viewer } = view;
  viewer.change({ detail: 0, pose: { ...orbited(viewer.state().pose, turn, 0), ortho } });
  await viewer.captureNext();
  const pan = (right, up = 0) => viewer.change({ pose: panned(viewer.state().pose, right, up) });
  return { ...view, pan };
}

/** In levels: the mean difference in one channel. */
function errorOf({ rgba }, truth, channel) {
  let sum = 0;
  for (let at = channel; at < rgba.length; at += 4) sum += Math.abs(rgba[at] - truth.rgba[at]);
  return (4 * sum) / rgba.length;
}

/** The last of some frames with a move before each, the settled picture there, and one plain sample of it. */
async function film({ viewer }, frames, move) {
  let moving;
  for (let i = 1; i <= frames; i++) {
    await move(i);
    moving = await viewer.captureNext();
  }
  viewer.change({ quality: 'medium' });
  const settled = await viewer.capture();
  viewer.change({ switches: { ...viewer.state().switches, temporal: false } });
  return { moving, settled, plain: await viewer.capture() };
}

/** Its red is how far their greens differ. */
function differenceOf(first, second) {
  const rgba = first.rgba.map((_, at) => Math.abs(first.rgba[at + 1] - second.rgba[at + 1]));
  return { ...first, rgba };
}

/** The most red that a picture has where the true one has none within a pixel. */
function ghostIn(picture, truth) {
  let most = 0;
  for (let y = 1; y < SIZE.height - 1; y++)
    for (let x = 1; x < SIZE.width - 1; x++) {
      const around = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => colorAt(truth, x + i, y + j)));
      if (around.every(([red]) => red === 0)) most = Math.max(most, colorAt(picture, x, y)[0]);
    }
  return most;
}

test.each([
  ['a lens', {}],
  ['parallel rays', { ortho: true }],
  ['at a grazing angle', { turn: 72 }],
  ['10 km out', { origin: [1e4, 0, -1e4] }],
])('edges stay smooth and sharp while the camera glides: %s', async (_name, options) => {
  const view = await openStage(options);
  const { moving, settled, plain } = await film(view, 8, () => view.pan(0.13, 0.04));
  for (const channel of [RED, GREEN])
    expect(errorOf(moving, settled, channel)).toBeLessThan(0.75 * errorOf(plain, settled, channel));
});

test('a floor at a grazing angle hides the grid in every jittered frame', async () => {
  const { viewer, run, pan } = await openStage({ isOne: true });
  // The wall's face becomes the plane y = 0, and the eye lies 3° over it.
  await run('world.set 1 rotation [-90, 0, 0]; world.move 1 [0, 2, 0]');
  await run(
    'world.set /creations/wall/shapes/1 hidden true; view.camera set [0, 0.4, 8] [0, 0, 0] 0.5',
  );
  const frames = async (grid) => {
    viewer.change({ grid });
    const { pose } = viewer.state();
    await viewer.capture();
    const all = [];
    for (; all.length < 4; all.push(await viewer.captureNext())) pan(0.0003);
    viewer.change({ pose });
    return all;
  };
  const [bare, ruled] = [await frames(false), await frames(true)];
  expect(bare.map((each, i) => differingPixels(each, ruled[i]))).toEqual([0, 0, 0, 0]);
  expect(meanLumaOf(bare[3])).toBeGreaterThan(10);
});

test('a placement that slides and turns takes its past with it, and leaves no trail', async () => {
  const view = await openStage();
  const { moving, settled, plain } = await film(view, 8, (i) =>
    view.run(`world.move 2 [${0.13 * i}, 0, 0]; world.set 2 rotation [0, 0, ${2 * i}]`),
  );
  expect(errorOf(moving, settled, RED)).toBeLessThan(errorOf(plain, settled, RED));
  expect(ghostIn(moving, settled)).toBe(0);
});

test.each([
  ['its identity', {}, (view) => view.run('world.move 2 [0.6, 0, 0]')],
  ['its depth', { isOne: true }, (view) => view.pan(2.03)],
])(
  'what comes out from behind the card owes nothing to it, by %s',
  async (_name, options, move) => {
    // Two cards that differ only in how they shine, so that any trace of one is a difference.
    const view = await openStage(options);
    const { viewer, run } = view;
    const { pose } = viewer.state();
    const after = async (emission) => {
      await run(`world.set /materials/red emission ${emission}`);
      if (!options.isOne) await run('world.move 2 [0, 0, 0]');
      await run('world.set /materials/red color "#00ff00"');
      viewer.change({ pose });
      await viewer.capture();
      await move(view);
      return [await viewer.captureNext(), await viewer.capture()];
    };
    const [[dim, dimTruth], [bright, brightTruth]] = [await after(100), await after(900)];
    const ghost = ghostIn(differenceOf(dim, bright), differenceOf(dimTruth, brightTruth));
    expect(differingPixels(dimTruth, brightTruth)).toBeGreaterThan(50);
    expect(ghost).toBeLessThanOrEqual(1);
  },
);

test.each([
  ['a teleport', 'world.move 2 [2.5, 1, 0]'],
  ['a removal', 'world.remove 2'],
  ['a new colour', 'world.set /materials/red color "#00f"'],
  ['a new shape', 'world.set /creations/card/shapes/0/shapes/0 size [1.4, 1.6, 0.4]'],
  ['a cut', 'view.camera orbit 30'],
])('the first frame after %s owes nothing to the one before', async (_name, command) => {
  const { viewer, run, pan } = await openStage();
  pan(0.05);
  const before = await viewer.captureNext();
  await run(command);
  const first = await viewer.captureNext();
  viewer.renderer.frame.invalidate();
  expect(differingPixels(first, before)).toBeGreaterThan(10);
  expect(differingPixels(first, await viewer.captureNext())).toBe(0);
});

test('half the render scale shades a quarter of the pixels, and a still regains the detail', async () => {
  const { viewer, run } = await openStage();
  const shaded = async () => {
    const [{ passes }] = await viewer.measure(1);
    return passes.find(({ label }) => label === 'view/surface').counters.workgroups;
  };
  const whole = await shaded();
  const facts = await run('world.set /render temporal {"scale": 0.5}; world.render-scale');
  expect(facts).toMatchObject({
    scale: 0.5,
    rendered: { width: 24, height: 16 },
    overridden: false,
  });
  expect(await shaded()).toBe(whole / 4);

  const half = await viewer.capture();
  const enlarged = await run('world.temporal off').then(() => viewer.capture());
  const plain = await run('world.render-scale 1').then(() => viewer.capture());
  const truth = await run('world.temporal on; world.quality medium').then(() => viewer.capture());
  const [ofHalf, ofPlain, ofEnlarged] = [half, plain, enlarged].map((each) =>
    errorOf(each, truth, GREEN),
  );
  expect(ofHalf).toBeLessThan(ofPlain / 2);
  expect(ofPlain).toBeLessThan(ofEnlarged);
  await expect(run('world.render-scale 0.1')).rejects.toThrow('a number from 0.25 to 1');
});

test('a pick at a lower render scale finds what is under the pixel', async () => {
  const { viewer, run } = await openStage();
  await run('world.render-scale 0.5');
  const hit = await viewer.pick(29, 12);
  expect(hit.id).toBe(2);
  [5.5 * PIXEL, 3.5 * PIXEL, 0].forEach((value, i) =>
    expect(hit.position[i]).toBeCloseTo(value, 3),
  );
  expect((await viewer.pick(44, 12)).id).toBe(1);
});

test.each([
  ['near the origin', [0, 0, 0]],
  ['10 km out', [1e4, 0, -1e4]],
])('the motion view shows what has moved, and by how far, %s', async (_name, origin) => {
  const { viewer, run, pan } = await openStage({ origin });
  const level = (pixels) => Math.round(128 + (127.5 * pixels) / (Math.abs(pixels) + 8));
  const colors = async () => {
    const picture = await viewer.capture();
    return { card: colorAt(picture, 24, 16), wall: colorAt(picture, 4, 16), picture };
  };
  await run('world.debug-view motion');
  expect(new Set(new Uint32Array((await colors()).picture.rgba.buffer)).size).toBe(1);

  await run(`world.move 2 [${origin[0] + 0.25}, 0.375, ${origin[2]}]`);
  expect(await colors()).toMatchObject({ card: [level(2.5), level(-3.75), 191], wall: STILL });
  pan(7.5 * PIXEL);
  expect(await colors()).toMatchObject({
    card: [level(-7.5), 128, 191],
    wall: [level(-6), 128, 191],
  });
  await viewer.captureNext();
  expect(await colors()).toMatchObject({ card: STILL, wall: STILL });
});

test('a gliding camera allocates nothing, and switched off the resolve holds and costs nothing', async () => {
  const { viewer, run, pan } = await openStage();
  const labels = async () => {
    pan(0.01);
    await viewer.captureNext();
    const { passes } = viewer.history().frames.at(-1);
    return passes.map(({ label }) => label).filter((label) => label.includes('temporal'));
  };
  await labels();
  const made = vi.spyOn(viewer.device, 'createTexture');
  expect(await labels()).toEqual(['view/temporal/track', 'view/temporal/resolve']);
  expect(made.mock.calls.map(([{ label }]) => label)).toEqual(['picture']);
  expect((await run('world.temporal')).bytes).toBeGreaterThan(0);

  expect(await run('world.temporal off')).toMatchObject({ running: false, bytes: 0 });
  expect([await labels(), await labels(), viewer.isRestless]).toEqual([[], [], false]);
});

test('on a slow GPU a drag is drawn in drafts, and then in full', async () => {
  const { viewer, run, pan } = await openStage();
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
  const target = viewer.device.createTexture({ size: SIZE, format: 'rgba8unorm', usage });
  // Each frame takes 200 ms.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const isDraft = async () => {
    const drawn = viewer.draw(target);
    now += 200;
    return (await drawn).passes.some(({ label }) => label === 'view/stretch');
  };
  const drag = async (frames) => {
    const drafts = [];
    for (; drafts.length < frames; drafts.push(await isDraft())) pan(0.01);
    return drafts;
  };
  const drafts = await drag(12);
  expect([drafts[0], drafts.at(-1)]).toEqual([false, true]);
  const shown = async () => ({
    ...SIZE,
    rgba: await readTexels(viewer.device, { texture: target }, SIZE, 4),
  });
  const draft = await shown();
  expect(viewer.need).toBe('refinement');
  while (viewer.need !== 'nothing') expect(await isDraft()).toBe(false);
  const truth = await viewer.capture();
  expect(differingPixels(await shown(), truth)).toBe(0);
  expect(meanLumaOf(draft) / meanLumaOf(truth)).toBeCloseTo(1, 0.5);

  await run('world.render-scale 1');
  expect(await drag(3)).toEqual([false, false, false]);
});
