import { expect, test, vi } from 'vitest';

import { affineOf, mapDirection } from '../../src/shared/geometry/affine';
import { arm, towards } from '../support/rigs';
import { colorAt, differingPixels, openView } from '../support/view';

const SIZE = { width: 64, height: 48 };
/** In the plane z = 0, a metre is ten pixels, and the origin lies between pixels 31 and 32, and 23 and 24. */
const CAMERAS = {
  main: { position: [0, 0, 20], target: [0, 0, 0], fov: (360 / Math.PI) * Math.atan(0.12) },
};
const pixelOf = (x, y) => [Math.floor(32 + 10 * x), Math.floor(24 - 10 * y)];
const PLAIN = {
  temporal: { enabled: false },
  ao: { enabled: false },
  bloom: { enabled: false },
  exposure: { ev: 14 },
};

const box = (size, rest) => ({ shape: 'box', size, ...rest });

/** A wall behind the origin, on which a low sun throws shadows 2 m to the left. */
function stage(creations, placements, rest) {
  return {
    creations: { wall: { cell: 0.25, shapes: [box([9, 7, 1])] }, ...creations },
    placements: [{ id: 0, creation: 'wall', position: [0, 0, -2.5] }, ...placements],
    lights: [{ type: 'sun', direction: [-1, 0, -1], size: 0 }],
    sky: { type: 'uniform', luminance: 1000 },
    render: PLAIN,
    cameras: CAMERAS,
    ...rest,
  };
}

const tick = (number, driven, rest) => ({
  tick: number,
  time: number / 60,
  glide: 0,
  driven,
  ...rest,
});

/** How many pixels differ by more than a few levels. */
function unlike(a, b) {
  const differs = (i) => [0, 1, 2].some((k) => Math.abs(a.rgba[4 * i + k] - b.rgba[4 * i + k]) > 6);
  return Array.from({ length: a.width * a.height }, (_, i) => i).filter(differs).length;
}

const idAt = async ({ viewer }, x, y) => (await viewer.pick(...pixelOf(x, y)))?.id;

/** In pixels to the right and down, or nothing where the view says that there is exactly none. */
function movementAt(picture, x, y) {
  const [red, green, blue] = colorAt(picture, ...pixelOf(x, y));
  const decoded = (level) => (8 * (level - 128)) / (127.5 - Math.abs(level - 128));
  return blue === 128 ? undefined : [red, green].map(decoded);
}
const about = (...numbers) => numbers.map((value) => expect.closeTo(value, 0));

test('a part on a slot looks as it would if it were placed there: its pattern, glass, shadow, level and outline', async () => {
  const pose = { rotation: [20, 30, 50], scale: 1.5 };
  const shapes = [
    box([1, 0.8, 0.4], { position: [30, 0, 0], material: 'marble', round: 0.1 }),
    box([0.5, 0.5, 0.2], { position: [30, 0.8, 0], material: 'glass' }),
  ];
  const thing = {
    cell: 0.05,
    slots: { far: { pivot: [30, 0, 0] } },
    clips: {
      come: { repeat: 'once', tracks: { far: towards({ ...pose, position: [-29.4, -0.4, 0] }) } },
    },
    shapes: [{ slot: 'far', shapes }],
  };
  const materials = {
    marble: { color: '#fff', variation: { pattern: 'bricks', size: 0.5, color: '#204' } },
    glass: { color: '#8c8', glass: {} },
  };
  const placements = [
    { id: 1, creation: 'thing', motion: { clip: 'come' } },
    { id: 2, creation: 'screen', position: [0.3, -1, 1] },
    { id: 4, creation: 'screen', position: [31, 2, 2] },
  ];
  const screen = { cell: 0.1, shapes: [box([2, 0.8, 0.2])] };
  const view = await openView(stage({ thing, screen }, placements, { materials }), SIZE);
  const { viewer, run } = view;
  viewer.change({ selected: [1] });
  const rest = await viewer.captureNext();
  const bakes = [...view.host.bakery.bakes.values()];
  await run('world.preview 1');
  const posed = await viewer.captureNext();
  expect([...view.host.bakery.bakes.values()].every((bake, i) => bake === bakes[i])).toBe(true);
  const hit = await viewer.pick(...pixelOf(0.6, -0.3));
  expect(hit).toMatchObject({ id: 1, group: 'group' });
  expect(viewer.boundsOf([1]).max[0]).toBeLessThan(2);
  await run('world.cull off');
  expect(differingPixels(await viewer.captureNext(), posed)).toBe(0);
  await run('world.cull occlusion; world.preview off');
  expect(unlike(await viewer.captureNext(), rest)).toBe(0);

  const position = mapDirection(affineOf(pose), [-30, 0, 0]).map(
    (value, i) => value + [0.6, -0.4, 0][i],
  );
  await run(
    `world.set 1 position ${JSON.stringify(position)}; world.set 1 rotation [20, 30, 50]; world.set 1 scale 1.5`,
  );
  const placed = await viewer.captureNext();
  expect(unlike(posed, rest)).toBeGreaterThan(300);
  expect(unlike(posed, placed)).toBeLessThan(12);
  expect((await viewer.pick(...pixelOf(0.6, -0.3))).level).toBe(hit.level);
});

test('a skin bends in one piece, is culled where it is, and keeps its pattern', async () => {
  const materials = {
    spotted: { color: '#fff', variation: { pattern: 'tiles', size: 0.3, color: '#000' } },
  };
  const placements = [
    { id: 1, creation: 'arm', scale: 2, position: [0.05, -0.05, 0], motion: { clip: 'bend' } },
  ];
  const view = await openView(
    stage({ arm: arm({ material: 'spotted' }) }, placements, {
      materials,
      lights: [],
      sky: { type: 'uniform', luminance: 12000 },
    }),
    SIZE,
  );
  const { viewer, run } = view;
  const along = Array.from({ length: 10 }, (_, i) => 0.75 + 0.1 * i);
  const straight = await viewer.capture();
  await run('world.preview 1');
  const bent = await viewer.capture();
  for (const [x, y, id] of [
    [-1.5, 0, 1],
    [0, 0, 1],
    [0, 0.3, 1],
    [0, 1.7, 1],
    [1.5, 0, 0],
  ])
    expect(await idAt(view, x, y), `at ${x}, ${y}`).toBe(id);
  const { normal } = await viewer.pick(...pixelOf(0.35, 1.05));
  expect(normal).toEqual([expect.closeTo(0.75, 1), expect.closeTo(0, 1), expect.closeTo(0.66, 1)]);

  const before = along.map((at) => colorAt(straight, ...pixelOf(at, -0.05))[0]);
  const after = along.map((at) => colorAt(bent, ...pixelOf(0.05, at - 0.1))[0]);
  expect(Math.max(...before) - Math.min(...before)).toBeGreaterThan(10);
  expect(after).toEqual(before.map((level) => expect.closeTo(level, -0.7)));

  await run('world.cull off');
  expect(differingPixels(await viewer.capture(), bent)).toBe(0);
  await run('world.cull occlusion');
  viewer.change({ pose: { position: [0.05, 1.5, 3], target: [0.05, 1.5, 0], fov: 10 } });
  expect((await viewer.pick(32, 24)).id).toBe(1);
});

test('motion vectors are those of bodies, parts and skins together, and a teleport has none', async () => {
  const cube = { cell: 0.1, shapes: [box([1, 1, 0.2])] };
  const placements = [
    { id: 1, creation: 'arm', scale: 2, position: [0, 1, -0.4], motion: { clip: 'bend' } },
    { id: 2, creation: 'cube', position: [2, -1.5, 0], motion: {} },
  ];
  const { viewer, run } = await openView(stage({ arm: arm(), cube }, placements), SIZE);
  await run('world.debug-view motion');
  const next = (number, position, epoch = 0) => {
    viewer.setPoses(tick(number, [{ id: 9, creation: 'cube', position, epoch }]));
    return viewer.captureNext();
  };
  await next(0, [-2, -1, 0]);
  viewer.setPoses(tick(2, [{ id: 9, creation: 'cube', position: [5, 5, 0], epoch: 0 }]));
  const moved = await next(5, [-1.7, -1.2, 0]);
  expect(movementAt(moved, -1.7, -1.2)).toEqual(about(3, 2));
  expect(movementAt(moved, 1.55, 1.2)).toEqual(about(-0.1, -2));
  for (const still of [
    [-1.5, 1],
    [2, -1.5],
    [0, -2],
  ])
    expect(movementAt(moved, ...still)).toBeUndefined();
  expect(differingPixels(await viewer.capture(), moved)).toBe(0);

  const jumped = await next(10, [-1.4, -1.2, 0], 1);
  expect(movementAt(jumped, -1.4, -1.2)).toBeUndefined();
  expect(movementAt(jumped, 1.5, 1.4)).toEqual(about(-0.4, -2));
  expect(movementAt(await next(10, [-1.2, -1.2, 0], 1), -1.2, -1.2)).toEqual(about(2, 0));

  viewer.change({ pose: { ...viewer.state().pose } });
  expect(movementAt(await viewer.captureNext(), -1.2, -1.2)).toBeUndefined();
  const pose = { ...CAMERAS.main, position: [0.3, 0, 20], target: [0.3, 0, 0] };
  viewer.setPoses(tick(10, [], { camera: { pose, epoch: 1 } }));
  expect(movementAt(await viewer.captureNext(), 0, -2)).toBeUndefined();
});

test('lamps, paints and fog ride a slot, and are as they would be if they stood there', async () => {
  const mast = {
    cell: 0.1,
    slots: { top: {} },
    clips: { tip: { repeat: 'once', tracks: { top: towards({ rotation: [0, 0, 90] }) } } },
    shapes: [box([0.4, 0.4, 0.4])],
  };
  const riding = { parent: 1, slot: 'top' };
  const fixtures = (at, own) => ({
    lights: [
      {
        type: 'spot',
        position: at(0, 1.5, 0),
        direction: own ? [0, 1, -4] : [-1, 0, -4],
        intensity: 2e5,
        ...own,
      },
    ],
    paints: [
      {
        shape: 'box',
        size: [1, 1, 1],
        position: at(0, -1.5, -2),
        color: '#f00',
        emission: 9000,
        ...own,
      },
    ],
    fogVolumes: [
      {
        size: [1, 1, 1],
        position: at(1.5, 0, 0),
        color: '#00f',
        emission: 9000,
        density: 3,
        ...own,
      },
    ],
  });
  const placements = [{ id: 1, creation: 'mast', position: [0.5, 0, 0], motion: { clip: 'tip' } }];
  const { viewer, run } = await openView(
    stage(
      { mast },
      placements,
      fixtures((...at) => at, riding),
    ),
    SIZE,
  );
  const rest = await viewer.capture();
  await run('world.preview 1');
  const posed = await viewer.capture();
  const isRed = (picture, ...at) =>
    colorAt(picture, ...pixelOf(...at))[0] > colorAt(picture, ...pixelOf(...at))[2] + 60;
  expect([isRed(rest, 0.45, -1.35), isRed(posed, 0.45, -1.35), isRed(posed, 1.8, 0)]).toEqual([
    true,
    false,
    true,
  ]);
  await run('world.set /paints/0 covers parent');
  expect(isRed(await viewer.capture(), 1.8, 0)).toBe(false);
  await run('world.set /paints/0 covers all; world.isolate 0');
  expect(isRed(await viewer.capture(), 1.8, 0)).toBe(false);

  const standing = Object.entries(fixtures((x, y, z) => [0.5 - y, x, z]));
  await run(
    `world.isolate off; ${standing.map(([key, list]) => `world.set "" ${key} ${JSON.stringify(list)}`).join(';')}`,
  );
  expect(unlike(await viewer.capture(), posed)).toBe(0);
});

test('a faded figure shows what is behind it and keeps its shadow, and leaves with play', async () => {
  const cube = { cell: 0.1, shapes: [box([1, 1, 0.2])] };
  const view = await openView(
    stage({ cube }, [{ id: 1, creation: 'cube', position: [2, 1.5, 0] }]),
    SIZE,
  );
  const { viewer } = view;
  const empty = await viewer.capture();
  const faded = (opacity) => {
    viewer.setPoses(
      tick(0, [{ id: 9, creation: 'cube', position: [1, -1, 0], epoch: 0 }], {
        fade: { id: 9, opacity },
      }),
    );
    return viewer.capture();
  };
  const kept = async () => {
    const ids = [];
    for (let i = 0; i < 16; i++)
      ids.push(await idAt(view, 0.85 + 0.1 * (i % 4), -1.15 + 0.1 * (i >> 2)));
    return ids.filter((id) => id === 9).length;
  };
  const shadow = pixelOf(-0.9, -0.9);
  const whole = await faded(1);
  expect(colorAt(whole, ...shadow)[0]).toBeLessThan(colorAt(empty, ...shadow)[0] / 2);
  for (const opacity of [0.25, 0]) {
    expect(colorAt(await faded(opacity), ...shadow)).toEqual(colorAt(whole, ...shadow));
    expect([await kept(), await idAt(view, 2, 1.5)]).toEqual([16 * opacity, 1]);
  }
  viewer.setPoses(null);
  expect(differingPixels(await viewer.capture(), empty)).toBe(0);
  expect(viewer.sceneFacts().activeCount).toBe(2);
});

test('a frame of motion declares no graph and changes no record, and poses that rest let the picture rest', async () => {
  const cube = { cell: 0.1, shapes: [box([0.3, 0.3, 0.3])] };
  const placements = Array.from({ length: 40 }, (_, i) => ({
    id: i + 1,
    creation: 'cube',
    position: [0.1 * i - 2, 1, 0],
    motion: {},
  }));
  const { viewer, run } = await openView(
    stage({ cube }, placements, { render: { ...PLAIN, temporal: {} } }),
    SIZE,
  );
  const posesAt = (number) =>
    tick(
      number,
      placements.map(({ id, position: [x] }) => ({
        id,
        position: [x, 0.05 * number - 1, -0.5],
        epoch: 0,
      })),
    );
  const next = (number) => {
    viewer.setPoses(posesAt(number));
    return viewer.captureNext();
  };
  for (let number = 0; number < 4; number++) await next(number);
  const { frame, content } = viewer.renderer;
  const spies = [vi.spyOn(frame.passes, 'declare'), vi.spyOn(content.records.scene, 'mutate')];
  for (let number = 4; number < 20; number++) await next(number);
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([0, 0]);
  expect(viewer.history().frames.at(-1).drewShadow).toBe(true);

  // With no history to blur it, the kept graph draws what a fresh one does.
  await run('world.temporal off');
  for (let number = 20; number < 23; number++) await next(number);
  spies[0].mockClear();
  const moving = await next(30);
  expect(spies[0]).not.toHaveBeenCalled();
  frame.invalidate();
  expect(unlike(moving, await viewer.capture())).toBe(0);
  viewer.setPoses({ ...posesAt(30), tick: 31, time: 9 });
  expect(viewer.isRestless).toBe(false);
});
