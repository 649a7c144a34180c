/** Shader panes, layouts and cameras. */
import { readFileSync } from 'node:fs';

import { decode } from 'fast-png';
import { expect, test } from 'vitest';

import { splice } from '../../src/main/materials/splice';
import { BUILT_IN } from '../../src/main/shaders/sources';
import { OF_PANES } from '../../src/main/views/pane-dialect';
import { PANE_PROGRAM } from '../../src/shared/protocol/views';
import { differenceOf, nitsAt, nodesOf, openVoid, png, yard } from '../support/faces';
import { colorAt, differingPixels, openView } from '../support/view';

const pass = (name, color) =>
  `@pass fn ${name}(pixel: Pixel) -> vec4f { return vec4f(${color}); }\n`;
const spliced = (text) => splice(OF_PANES, ['own.wgsl', text], PANE_PROGRAM, BUILT_IN);

function openPane(text, pane = {}, files = {}) {
  return openVoid(
    {
      shaderPanes: { own: { file: 'own.wgsl', size: [32, 16], ...pane } },
      screens: { tv: { type: 'pane', pane: 'own', pointer: true, size: [4, 2], luminance: 1 } },
    },
    { files: { 'own.wgsl': text, ...files } },
  );
}

test.each([
  ['fn main() {}', 1, /needs a pass/],
  [`${pass('a', '1.0')}@image var<private> b: f32;`, 2, /as: @image var name;/],
  [`${pass('a', '1.0')}@group(0) @binding(0) var t: texture_2d<f32>;`, 2, /cannot use @group/],
  [`\n${pass('a', 'package::scene::scene::records[0].flags')}`, 2, /imports nothing/],
  [[...'abcdefghi'].map((name) => pass(name, '1.0')).join(''), 9, /at most 8 of @pass/],
  [`\n\n${pass('a', 'nowhere')}`, 3, /nowhere/],
])('the pane %j is refused at line %i', async (text, line, message) => {
  expect(await spliced(text)).toMatchObject({
    file: 'own.wgsl',
    line,
    message: expect.stringMatching(message),
  });
});

test('only a pane that reads the time or feeds back is live', async () => {
  const isLive = async (...passes) => (await spliced(passes.join(''))).shader.isLive;
  expect(await isLive(pass('a', 'pixel.uv.x'), pass('b', 'look(a, pixel.uv).a'))).toBe(false);
  expect(await isLive(pass('a', 'look(b, pixel.uv)'), pass('b', '1.0'))).toBe(true);
  expect(await isLive(pass('a', 'pixel.delta'))).toBe(true);
});

test('passes feed each other and themselves, and read sliders, images and the pointer', async () => {
  const text = `@slider(0, 100) override gain = 1;\n@image var photo;
    ${pass('count', 'look(count, pixel.uv).x + 1.0')}
    ${pass('main', 'gain * look(count, pixel.uv).x + look(photo, pixel.uv).x + 100.0 * pixel.pointer.x * f32(pixel.isPressed)')}`;
  const pane = { sliders: { gain: 10 }, images: { photo: { type: 'image', file: 'a.png' } } };
  const view = await openPane(text, pane, { 'a.png': png(1, [255, 255, 255]) });
  const shown = () => nitsAt(view, 16, 8);
  expect([await shown(), await shown()]).toEqual([expect.closeTo(11, 1), expect.closeTo(11, 1)]);
  for (let frame = 0; frame < 3; frame++) await view.viewer.captureNext();
  expect(await shown()).toBeCloseTo(41, 1);
  expect(await view.run('pipeline.pointer 7 3 down')).toMatchObject({
    pane: 'own',
    at: [expect.closeTo(7.5 / 32), expect.closeTo(3.5 / 16)],
  });
  expect(await shown()).toBeCloseTo(51 + 750 / 32, 0);
  await view.run('pipeline.pointer; pipeline.restart');
  expect(await shown()).toBeCloseTo(11, 1);
  await view.run('world.set /screens/tv pointer false');
  expect(await view.run('pipeline.pointer 7 3')).toBeNull();
});

test('a broken pane keeps its picture and names the line, and no loop or NaN escapes', async () => {
  const view = await openPane(pass('main', '3.0'));
  view.scratch.write('own.wgsl', `\n${pass('main', 'vec2f(1.0)')}`);
  await expect(view.run('pipeline.reload')).rejects.toThrow(
    /shader pane "own": own\.wgsl:2:\d+: .*vec4/,
  );
  expect(await nitsAt(view, 16, 8)).toBeCloseTo(3, 2);
  await view.run('view.lose-device');
  expect(await nitsAt(view, 16, 8)).toBeCloseTo(3, 2);

  const endless = 'fn count() -> f32 { var n = 0.0; loop { n += 1.0; } return n; }\n';
  view.scratch.write(
    'own.wgsl',
    endless + pass('main', 'select(count(), sqrt(-pixel.uv.x), pixel.uv.x > 0.5)'),
  );
  await view.run('pipeline.reload');
  expect([await nitsAt(view, 4, 8), await nitsAt(view, 28, 8)]).toEqual([
    expect.closeTo(2048, 0),
    0,
  ]);
  expect(view.link.problems).toEqual([]);
});

test('each pane of a layout is the picture that it would be alone, and is picked in', async () => {
  const world = yard({
    shaderPanes: { over: { file: 'over.wgsl', size: [16, 8] } },
    layouts: {
      desk: {
        seconds: 0.1,
        panes: [
          { type: 'seat', rect: [0, 0, 0.5, 1] },
          { type: 'camera', camera: 'close', rect: [0.5, 0, 0.5, 1] },
          { type: 'pane', pane: 'over', rect: [0, 0, 0.25, 0.25] },
        ],
      },
    },
  });
  world.cameras.close = { position: [-0.7, 0.6, 4], target: [-0.7, 0.5, 1.6], fov: 30 };
  const files = { 'over.wgsl': `@image var close;\n${pass('main', 'look(close, pixel.uv).bgra')}` };
  const view = await openView(world, { width: 64, height: 32, files });
  await view.run('view.override camera close');
  const alone = await view.viewer.capture({ width: 32, height: 32 });
  await view.run('view.override camera auto');
  await view.viewer.captureNext();
  await view.run('view.layout desk');
  const ballAt = async () => {
    const picture = await view.viewer.captureNext();
    return [...Array(64).keys()].findLast(
      (x) => colorAt(picture, x, 16)[0] > 2 * colorAt(picture, x, 16)[2] + 20,
    );
  };
  const edges = [];
  for (let frame = 0; frame < 8; frame++) edges.push(await ballAt());
  expect(edges.slice(3)).toEqual(edges.slice(3).toSorted((a, b) => b - a));
  expect(edges[3]).toBeGreaterThan(edges[7]);

  const picture = await view.viewer.capture();
  expect(differenceOf(alone, picture, (x, y) => [x + 32, y]).most).toBeLessThanOrEqual(1);
  const [red, , blue] = colorAt(picture, 8, 4);
  expect(blue).toBeGreaterThan(2 * red);
  expect([
    (await view.viewer.pick(48, 16)).id,
    (await view.viewer.pick(16, 30)).id,
    await view.viewer.pick(8, 4),
  ]).toEqual([2, 1, null]);

  await view.run('view.layout four-way');
  const top = view.viewer.panes()[0].pose;
  view.viewer.change({
    sides: { top: { ...top, position: [0.9, 5, 1.2], target: [0.9, 0, 1.2] } },
  });
  expect(await view.run('world.pick 16 8')).toMatchObject({
    id: 3,
    normal: [0, 1, 0].map((part) => expect.closeTo(part, 2)),
  });
  await expect(view.run('view.layout dek')).rejects.toThrow(/no layout is named "dek".*"desk"/);
});

test('a film is a turntable or the way of its camera, and leaves the view as it was', async () => {
  const world = yard();
  const { main } = world.cameras;
  world.cameras.flying = { ...main, move: { type: 'path', points: [[4, 2, 2]], seconds: 3 } };
  world.cameras.chasing = { ...main, move: { type: 'follow', placement: 2 } };
  world.placements[1].motion = { keys: [{ time: 0 }, { time: 9, position: [9, 0, 0] }] };
  const view = await openView(world, { width: 32, height: 24 });
  const read = (path) => ({ rgba: decode(readFileSync(path)).data });
  const filmed = (count) => view.run(`world.frames ${view.scratch.path('f.png')} ${count}`);

  const state = view.viewer.state();
  const turn = await filmed(2);
  expect([turn.map(({ path }) => path.slice(-9)), view.viewer.state()]).toEqual([
    ['f-001.png', 'f-002.png'],
    state,
  ]);
  await view.run(`world.preview ${turn[1].time}; view.camera set [-0.3, 1.4, -5]`);
  expect(differingPixels(read(turn[1].path), await view.viewer.capture())).toBeLessThan(8);

  await view.run('view.override camera flying');
  const flight = await filmed(2);
  await view.run('world.preview 3; view.camera set [4, 2, 2] [0, 1, 0]');
  expect([
    flight[1].time,
    differingPixels(read(flight[1].path), await view.viewer.capture()),
  ]).toEqual([3, 0]);

  await view.run('view.override camera chasing; view.camera store still');
  expect(view.host.world.document.cameras.still).toMatchObject({
    position: [3.3, 1.4, 5],
    target: [3, 1, 0],
  });
});

test('switching features, layouts and faces a hundred times leaks no GPU memory', async () => {
  const world = yard({
    shaderPanes: { own: { file: 'own.wgsl', size: [4, 4] } },
    screens: {
      film: { type: 'camera', camera: 'main', position: [-1, 2, 0] },
      pane: { type: 'pane', pane: 'own', position: [1, 2, 0] },
    },
    openings: { glass: { type: 'mirror', size: [4, 2], position: [0, 0.5, 0] } },
    decals: { sign: { position: [0, 0, 2], rotation: [-90, 0, 0] } },
    layouts: {
      two: { seconds: 0, panes: [{ type: 'seat' }, { type: 'parallel', rect: [0, 0, 0.4, 0.4] }] },
      one: { seconds: 0, panes: [{ type: 'seat' }] },
    },
  });
  world.render.shadows = world.render.ao = { enabled: false };
  const view = await openView(world, {
    width: 32,
    height: 24,
    files: { 'own.wgsl': pass('main', 'pixel.time') },
  });
  const [{ viewer }, alive] = [view, new Set()];
  const { device } = viewer;
  for (const maker of ['createBuffer', 'createTexture']) {
    const create = device[maker];
    device[maker] = (descriptor) => {
      const made = create.call(device, descriptor);
      const { destroy } = made;
      alive.add(made);
      return Object.assign(made, { destroy: () => (alive.delete(made), destroy.call(made)) });
    };
  }
  const changes = [
    (isOn) => ({ layout: isOn ? 'two' : 'one' }),
    (isOn) => ({ switches: { indirect: false, views: isOn } }),
    (isOn) => ({
      switches: { indirect: false, views: false, decals: isOn, temporal: isOn, exposure: isOn },
    }),
    (isOn) => ({ layout: isOn ? 'two' : 'one', switches: { indirect: false, views: isOn } }),
  ];
  const counts = [];
  try {
    for (let round = 0; round < 104; round++) {
      const nodes = [];
      for (const isOn of [true, false]) {
        viewer.change(changes[round % 4](isOn));
        await viewer.captureNext();
        nodes.push(nodesOf(viewer.history().frames.slice(-1)).size);
      }
      if (round % 4 === 3) counts.push(alive.size);
      if (round === 3) expect([nodes[0] >= 4, nodes[1]]).toEqual([true, 0]);
    }
  } finally {
    delete device.createBuffer;
    delete device.createTexture;
  }
  expect(Math.max(...counts.slice(13))).toBeLessThanOrEqual(Math.max(...counts.slice(0, 13)));
  expect(viewer.history().frames.at(-1).bytes.views).toBeUndefined();
});
