import { expect, test } from 'vitest';

import { add } from '../../src/shared/geometry/vector';
import {
  ball,
  block,
  FLOOR,
  pictureOf,
  profileOf,
  setLights,
  sharesOf,
  sun,
  yard,
} from '../support/shadows';
import { openView } from '../support/view';

/** What a straight edge leaves of a disc, at `u` radii from its middle. */
function shareOfDisc(u) {
  const x = Math.max(Math.min(u, 1), -1);
  return 0.5 + (x * Math.sqrt(1 - x * x) + Math.asin(x)) / Math.PI;
}

const STRIP = { width: 96, height: 36 };
const STRIP_PIXEL = 0.01;
const BULB = { position: [0, 0, 10], intensity: 100, radius: 0.3, range: 30 };
const ofBulb = (away) => (0.3 * away) / (10 - away);
const ofSun = (away) => away * Math.tan(Math.PI / 90);

test.each([
  ['a sun', sun([0, 0, -1], { size: 4 }), ofSun, 'low'],
  ['a sun', sun([0, 0, -1], { size: 4 }), ofSun, 'high'],
  ['a point', { type: 'point', ...BULB }, ofBulb, 'low'],
  ['a spot', { type: 'spot', direction: [0, 0, -1], ...BULB }, ofBulb, 'low'],
])(
  'behind an edge, the share of %s is that of its disc, at any distance (%#)',
  async (_, light, radiusAt, quality) => {
    const fov = (360 / Math.PI) * Math.atan((STRIP_PIXEL * STRIP.height) / 2 / 2);
    const [wall, screen] = [block([-3, -3, -1], [3, 3, 0]), block([-3, -3, 0], [0, 3, 0.02])];
    const view = await openView(yard([wall, screen], [light], { position: [0, 0, 2], fov }), STRIP);
    view.viewer.change({ quality });
    for (const away of [2.5, 5.5]) {
      await view.run(`world.set /placements/1 position/2 ${away}`);
      const errors = profileOf(await sharesOf(view), STRIP.width).map((share, x) =>
        Math.abs(share - shareOfDisc(((x - 47.5) * STRIP_PIXEL) / radiusAt(away))),
      );
      expect(Math.max(...errors)).toBeLessThan(quality === 'low' ? 0.12 : 0.05);
    }
  },
);

const FROM_ABOVE = { position: [2, 3, 4], target: [0, 0, 0], fov: 35 };

test.each([
  ['a floor', FLOOR, [0, 0, 0]],
  ['a ball', ball([0, 0, 0], 1), [0, 0, 0]],
  ['a ball 10 km out', ball([0, 0, 0], 1), [1e4, 0, -1e4]],
])('%s has no acne, and no dark line along its terminator', async (_, thing, origin) => {
  const at = (point) => add(point, origin);
  const camera = { position: at(FROM_ABOVE.position), target: origin, fov: 35 };
  const world = yard([{ ...thing, position: at(thing.position) }], [], camera);
  const view = await openView(world);
  for (const light of [
    sun([-1, -3, 0.5]),
    sun([1, -0.03, -0.2]),
    sun([1, -0.4, 0], { size: 10 }),
    { type: 'point', position: at([-2, 0.3, 1]), intensity: 100, radius: 0.2 },
    { type: 'spot', position: at([4, 2, -1]), direction: [-4, -2, 1], intensity: 100, radius: 0 },
  ]) {
    await setLights(view, light);
    const pictures = [];
    for (const state of ['on', 'off']) {
      await view.run(`world.temporal off; world.shadows ${state}`);
      pictures.push((await pictureOf(view, 'off')).rgba);
    }
    const [shadowed, plain] = pictures;
    expect(plain.filter((level, i) => i % 4 === 0 && level > 20).length).toBeGreaterThan(100);
    const lost = plain.reduce((most, level, i) => Math.max(most, level - shadowed[i]), 0);
    expect.soft(lost, JSON.stringify(light)).toBeLessThanOrEqual(4);
  }
});

/** Its walls are 10 cm thick, and end under the slab. */
const ROOM = [
  FLOOR,
  block([-2.3, 2, -2.3], [2.3, 2.1, 2.3]),
  ...[-2.1, 2].flatMap((at) => [
    block([at, 0, -2.1], [at + 0.1, 2, 2.1]),
    block([-2.1, 0, at], [2.1, 2, at + 0.1]),
  ]),
];

test('no light enters a closed room: not along a terminator, a corner or the top of a wall', async () => {
  const camera = { position: [1.7, 1, 1.7], target: [0, 1, 0], fov: 75 };
  const view = await openView(yard([...ROOM, ball([0, 0.6, 0], 0.6)], [], camera));
  for (const light of [
    sun([-1, -1, 0.3]),
    sun([-0.2, -1, -0.1]),
    sun([-1, -0.1, -0.6]),
    sun([-1, -2, -0.5], { size: 5 }),
    sun([1, -1, 0.5], { size: 5 }),
    sun([1, -0.3, 0.2], { size: 5 }),
    { type: 'point', position: [3, 4, -1], intensity: 1000, radius: 0.1 },
    { type: 'spot', position: [4, 1, 3], direction: [-4, 0, -3], angle: 50, intensity: 1000 },
  ]) {
    await setLights(view, light);
    expect.soft(Math.max(...(await sharesOf(view))), JSON.stringify(light)).toBe(0);
  }
  await view.run('world.hide 1');
  await setLights(view, sun([-0.2, -1, -0.1]));
  expect(await sharesOf(view)).toContain(1);
});

test("a far caster's wide penumbra does not reach under a roof that it hides from the map", async () => {
  const camera = { position: [0, 1.9, 0], target: [0, 0, 0], fov: 60 };
  const [roof, beam] = [block([-3, 2, -3], [3, 2.1, 3]), block([-0.3, 12, -3], [0.3, 12.1, 3])];
  const view = await openView(yard([FLOOR, roof, beam], [sun([0, -1, 0], { size: 5 })], camera));
  expect(Math.max(...(await sharesOf(view)))).toBe(0);
});

test("a rod's penumbra has no hard image of the rod in it, beside a low wall's shadow", async () => {
  const camera = { position: [0, 4, 0], target: [0, 0, 0], fov: 5.15 };
  // The wall's own penumbra ends at x = -0.18, which is column 30.
  const [rod, wall] = [block([-0.04, 8, -3], [0.04, 8.02, 3]), block([-1, 0, -3], [-0.2, 0.4, 3])];
  const view = await openView(
    yard([FLOOR, rod, wall], [sun([0, -1, 0], { size: 5 })], camera),
    STRIP,
  );
  view.viewer.change({ quality: 'high' });
  const exact = (x) => 1 - shareOfDisc((x + 0.04) / 0.349) + shareOfDisc((x - 0.04) / 0.349);
  const errors = profileOf(await sharesOf(view), STRIP.width).map((share, x) =>
    Math.abs(share - exact((x - 47.5) * STRIP_PIXEL)),
  );
  expect(Math.max(...errors.slice(32))).toBeLessThan(0.07);
});

test('within a penumbra, the side that is turned away is not averaged into the terminator', async () => {
  const camera = { position: [0, 0, 2], fov: 4 };
  const screen = block([-3, 6, -3], [3, 6.02, 0.05]);
  const view = await openView(
    yard([ball([0, 0, 0], 0.06), screen], [sun([0, -1, 0], { size: 8 })], camera),
    { width: 32, height: 32 },
  );
  view.viewer.change({ quality: 'high' });
  const shares = await sharesOf(view);
  const middleOf = (row) => shares.slice(32 * row + 10, 32 * row + 22);
  expect(new Set(middleOf(16))).toEqual(new Set([0]));
  for (const share of middleOf(8)) expect(share).toBeCloseTo(0.5, 1);
  // Here the ball's own horizon hides some of the half that the screen does.
  expect(Math.min(...middleOf(15))).toBeGreaterThan(0.5);
});

test('a shadow starts at the foot of what casts it', async () => {
  const camera = { position: [0.2, 3, 0], target: [0.2, 0, 0], fov: 7 };
  const post = block([-0.1, 0, -1], [0, 1, 1]);
  const view = await openView(yard([FLOOR, post], [], camera), STRIP);
  for (const light of [
    sun([1, -0.3, 0]),
    sun([1, -1, 0], { size: 3 }),
    { type: 'point', position: [-2, 2, 0], intensity: 100 },
  ]) {
    await setLights(view, light);
    // The post's top ends at column 18, and its foot at 28.
    const profile = profileOf(await sharesOf(view), STRIP.width);
    expect.soft([profile[10], Math.max(...profile.slice(20))]).toEqual([expect.closeTo(1), 0]);
  }
});

test("a floor's penumbra is not averaged into a dark top that lies beside it in the picture", async () => {
  const camera = { position: [0, 3, 0], target: [0, 0, 0], fov: 7 };
  // The screen's penumbra falls on the floor about x = 0, and its umbra on the step.
  const [step, screen] = [block([-0.3, 0.9, -1], [0.3, 1, 0]), block([-4, 4, -2], [0, 4.02, 2])];
  const world = yard([FLOOR, step, screen], [sun([1, -1, 0], { size: 3 })], camera);
  const shares = await sharesOf(await openView(world, STRIP));
  const row = (y) => shares.slice(y * STRIP.width, (y + 1) * STRIP.width);
  expect(row(18).filter((share) => share > 0.1 && share < 0.9).length).toBeGreaterThan(10);
  expect(new Set(row(17).slice(20, 76))).toEqual(new Set([0]));
});
