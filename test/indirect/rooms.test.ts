import { expect, test } from 'vitest';

import { errorBetween, LINEAR, lightOf, referenceOf, sumOf } from '../../bench/indirect/compare';
import { box, hollow, INTERIORS, sealedRoom } from '../../bench/indirect/interiors';
import { evOfNits } from '../../src/shared/protocol/display';
import { randomFrom } from '../../src/shared/geometry/scramble';
import { errorOf, MATT, nitsOf } from '../support/lit';
import { openView } from '../support/view';

/** `KILN_SEALED_ROOMS=20` turns the room in more ways. */
const TURNS = Number(process.env.KILN_SEALED_ROOMS ?? 1);

const DARK = { type: 'uniform', luminance: 0 };

const open = (world, more = {}) =>
  openView(
    { ...world, render: { ...LINEAR, ...world.render } },
    { width: 32, height: 32, bounces: true, ...more },
  );

const whiteAt = (view, nits) => view.run(`world.set /render/exposure ev ${evOfNits(nits)}`);

const look = ({ viewer }, position, target, fov = 100) =>
  viewer.change({ pose: { position, target, fov } });

/** Six pictures that hold all that can be seen from a point. */
async function brightestAround(view, eye) {
  let brightest = 0;
  for (let side = 0; side < 6; side++) {
    const way = [0.01, 0.02, 0.03].with(side % 3, side < 3 ? 1 : -1);
    look(
      view,
      eye,
      way.map((step, i) => eye[i] + 2 * step),
    );
    brightest = Math.max(brightest, ...lightOf(await view.viewer.capture()));
  }
  return brightest;
}

test.each(Array.from({ length: TURNS }, (_, turn) => turn))(
  'no pixel in a sealed room has a thousandth of the light outside, turned in way %i',
  async (turn) => {
    const random = randomFrom(turn);
    const rotation = [20 * (turn % 2) * random(), 90 * random(), 0];
    const world = sealedRoom({ rotation, position: [random(), 0, random()] }, 3);
    world.materials.pane = { glass: {} };
    world.creations.room.shapes.push({
      shape: 'sphere',
      radius: 0.4,
      position: [-1, 2, -1],
      material: 'pane',
    });
    const view = await open(world);
    await view.run('view.camera use outside');
    const outside = await nitsOf(view);
    expect(outside).toBeGreaterThan(3000);
    await whiteAt(view, outside / 1000);
    expect(await brightestAround(view, [0.5, 2, 0.7])).toBeLessThan(1);
  },
);

test.each([
  ['height fog', 'fog', { density: 0.05, height: 100 }],
  ['a volume of dust', 'fogVolumes', [{ size: [9, 9, 9], density: 0.05 }]],
])('%s gets no sky in a sealed room, and all of it outside', async (_, key, value) => {
  const world = { ...sealedRoom({}, 3), lights: [], [key]: value };
  world.materials.earth.color = world.materials.plaster.color = '#000';
  const view = await open(world);
  const lit = async () => {
    await view.run('world.indirect off');
    const open = await nitsOf(view);
    await view.run('world.indirect on');
    return (await nitsOf(view)) / open;
  };
  expect(await lit()).toBeLessThan(1e-3);
  look(view, [2.8, 4.8, 0], [-2, 4.4, 0]);
  expect(await lit()).toBeCloseTo(1, 2);
});

test('a mirror in a sealed room shows no daylight, in fog or on the back of what stands before it', async () => {
  const world = { ...sealedRoom({}, 3), fog: { density: 0.05, height: 100 } };
  world.creations.room.shapes.push(box([-1, 0.2, -1.85], [0.5, 1.2, -1.3]));
  world.openings = { wall: { type: 'mirror', size: [4, 4], position: [0, 2.2, -2] } };
  const view = await open(world);
  await whiteAt(view, 3);
  look(view, [0.8, 2.6, -0.4], [0, 1, -2], 70);
  expect(Math.max(...lightOf(await view.viewer.capture()))).toBeLessThan(1);
});

test('a carved window lets light in, which fades in frame by frame and ends as a fresh trace would', async () => {
  const view = await open({ ...sealedRoom({}, 2.5), render: { indirect: { spacing: 1.5 } } });
  const { run, viewer } = view;
  look(view, [1.5, 2, 1.5], [-2, 3, -2], 70);
  await whiteAt(view, 1500);
  const meanOf = (picture) => sumOf(lightOf(picture)) / (3 * 32 * 32);
  await run('world.debug-view indirect');
  expect(meanOf(await viewer.capture())).toBe(0);

  await run(`world.add shape room ${JSON.stringify(hollow([1.5, 1.2, -0.7], [2.5, 2.8, 0.7]))}`);
  await run('world.wait bakes');
  const means = [0];
  for (let facts; !facts?.isSettled; facts = viewer.featureFacts('indirect').details)
    means.push(meanOf(await viewer.captureNext()));
  await viewer.rest();
  const followed = await viewer.captureNext();
  const fresh = await viewer.capture();
  expect(meanOf(fresh)).toBeGreaterThan(0.05);
  expect(errorBetween(followed, fresh)).toBeLessThan(0.05);
  const steps = means.slice(1).map((mean, i) => Math.abs(mean - means[i]));
  expect(Math.max(...steps)).toBeLessThan(0.3 * meanOf(fresh));

  await run('world.undo; world.wait gi');
  expect(await nitsOf(view)).toBeLessThan(1e-3);
});

test('the view of bounced light is adapted to that alone, and so shows nothing of a direct light', async () => {
  const world = {
    creations: { ball: { cell: 0.1, shapes: [{ shape: 'sphere', radius: 1 }] } },
    sky: { type: 'uniform', luminance: 1000 },
    lights: [{ type: 'sun', direction: [-1, 0, 0], illuminance: 1e5, shadows: false }],
  };
  const view = await openView(world, { width: 32, height: 32 });
  look(view, [0, 0, 3], [0, 0, 0], 45);
  await view.run('world.debug-view indirect');
  const sunlit = await view.viewer.capture();
  await view.run('world.lights off');
  expect(errorBetween(await view.viewer.capture(), sunlit)).toBeLessThan(0.01);
});

/** Two rooms side by side, with the wall between them at x = 0. The camera is in the one at x > 0. */
function twoRooms(between = []) {
  const shapes = [
    box([-2.3, -0.2, -1.2], [2.3, 2.2, 1.2], { material: 'white' }),
    hollow([-2.1, 0, -1], [-0.1, 2, 1]),
    hollow([0.1, 0, -1], [2.1, 2, 1]),
    ...between,
  ];
  return {
    materials: { white: { ...MATT, color: '#bbb' }, pane: { glass: {} } },
    creations: { rooms: { cell: 0.08, shapes } },
    sky: DARK,
    lights: [{ type: 'point', position: [-0.5, 1.2, 0], intensity: 100, range: 20 }],
    render: { shadows: { enabled: false }, indirect: { spacing: 1 } },
    cameras: { main: { position: [1, 1, 0], target: [1, 0, 0.01], fov: 10 } },
  };
}

test('a lamp with no shadow map lights its own room and not the next, unless it casts no shadows', async () => {
  // The lamp lies within a solid bulb, which does not hide it.
  const view = await open(twoRooms([{ shape: 'sphere', radius: 0.2, position: [-0.5, 1.2, 0] }]));
  look(view, [-1, 1, 0], [-0.5, 0, 0], 1);
  const own = await nitsOf(view);
  expect(own).toBeGreaterThan((0.49 * 100) / 1.2 ** 2 / Math.PI);
  await whiteAt(view, own / 1000);
  expect(await brightestAround(view, [1, 1, 0])).toBeLessThan(1);

  look(view, [1.5, 1, 0], [0.6, 0, 0], 1);
  const { levels, luminance } = await view.run('world.probe 16 16');
  const blocked = levels[0].probes.filter(({ obstacle }) => obstacle !== null);
  expect([luminance, blocked.length > 0]).toEqual([0, true]);
  expect(blocked.map(({ weight }) => weight)).toEqual(blocked.map(() => 0));
  expect(sumOf(levels[0].probes.map(({ weight }) => weight))).toBeCloseTo(1, 5);

  await view.run('world.set /lights/0 shadows false');
  expect(await nitsOf(view)).toBeGreaterThan(0.2 * own);
});

test('light passes through glass as through an open hole', async () => {
  const hole = [
    [-0.2, 0.4, -0.6],
    [0.2, 1.6, 0.6],
  ];
  const view = await open(twoRooms([hollow(...hole)]));
  const ask = async () => (await view.run('world.probe [1,0,0.3]')).luminance;
  const through = await ask();
  expect(through).toBeGreaterThan(0.5);
  await view.run(`world.add shape rooms ${JSON.stringify(box(...hole, { material: 'pane' }))}`);
  expect(errorOf(await ask(), through)).toBeLessThan(0.05);
});

test.each([
  [0.5, { shape: 'box', size: [3, 2, 4] }],
  [0.8, { shape: 'sphere', radius: 1.5 }],
])(
  'a glowing enclosure of albedo %f shows its emission over one minus that',
  async (albedo, inside) => {
    const byte = Math.round(255 * (1.055 * albedo ** (1 / 2.4) - 0.055));
    const stored = ((byte / 255 + 0.055) / 1.055) ** 2.4;
    const shapes = [
      { shape: 'box', size: [5, 5, 5], material: 'glow' },
      { ...inside, blend: 'subtract' },
    ];
    const view = await open(
      {
        materials: { glow: { ...MATT, color: `#${byte.toString(16).repeat(3)}`, emission: 100 } },
        creations: { enclosure: { cell: 0.1, shapes } },
        sky: DARK,
        render: { indirect: { spacing: 4 }, ao: { enabled: false } },
        cameras: { main: { position: [0.3, 0.2, 0.5], target: [1, 1, -1], fov: 90 } },
      },
      { width: 8, height: 8 },
    );
    const expected = 100 / (1 - stored);
    await whiteAt(view, 2 * expected);
    const meanNits = async () =>
      (2 * expected * sumOf(lightOf(await view.viewer.capture()))) / (3 * 64);
    expect(errorOf(await meanNits(), expected)).toBeLessThan(0.1);
    await view.run('world.reference on 120');
    expect(errorOf(await meanNits(), expected)).toBeLessThan(0.02);
  },
);

test('the Cornell box is within 15% of the reference', async () => {
  const world = INTERIORS.cornell();
  const view = await open(world, { width: 16, height: 16 });
  const truth = await referenceOf(view, 240);
  expect(errorBetween(await view.viewer.capture(), truth)).toBeLessThan(0.15);
});

test('the far end of a corridor, beyond the finest probes, is lit as its near end is', async () => {
  const shapes = [
    box([-1.4, 1, -45], [1.4, 3.9, 1], { material: 'glow' }),
    hollow([-1.2, 1.2, -44.8], [1.2, 3.7, 0.8]),
  ];
  const view = await open({
    materials: { glow: { ...MATT, color: '#888', emission: 10 } },
    creations: { corridor: { cell: 0.1, shapes } },
    sky: { type: 'uniform', luminance: 5000 },
    render: { indirect: { spacing: 1.5 }, ao: { enabled: false } },
  });
  const nits = [];
  for (const z of [-3, -26, -42]) {
    look(view, [0.01, 2.7, 0], [0, 1.2, z], 0.01);
    nits.push(await nitsOf(view));
  }
  expect(nits).toEqual(nits.map(() => expect.closeTo(10 / (1 - 0.246), 0)));
});
