import { describe, expect, test } from 'vitest';

import { ScrollReader } from '../../src/renderer/tools/camera/scrolling';
import { Lens } from '../../src/renderer/tools/lens';
import { cameraOf } from '../../src/renderer/frame/camera';
import { cornersOf } from '../../src/shared/geometry/box';
import { axesOf, distanceOf, poseBetween } from '../../src/shared/geometry/pose';
import { pointAlong } from '../../src/shared/geometry/ray';
import { subtract } from '../../src/shared/geometry/vector';
import { OBLIQUE, workbench } from '../support/workbench';

const START = { position: [0, 0, 10], target: [0, 0, 0], fov: 90 };
const SKY = { x: 50, y: 50 };
const near = (values) => values.map((value) => expect.closeTo(value, 4));
const world = {
  creations: { block: { cell: 0.1, shapes: [{ shape: 'box', size: [2, 2, 2] }] } },
  placements: [{ id: 1, creation: 'block', position: [4, 0, 2] }],
};
const ON_BLOCK = [4.5, 0.5, 3];
const pixels = (bench, point) => Object.values(bench.pixelOf(point));

test.each([false, true])("the overlay's lens is the frame's, with ortho %s", (ortho) => {
  const [pose, size, point] = [{ ...OBLIQUE, ortho }, { width: 800, height: 600 }, [1, -0.5, 2]];
  const { toClip, origin } = cameraOf(
    { pose, aspect: 4 / 3, lines: 600 },
    { ...size, jitter: [0, 0] },
    undefined,
  );
  const from = [...subtract(point, origin), 1];
  const [x, y, , w] = [0, 1, 2, 3].map((row) =>
    from.reduce((sum, part, column) => sum + part * toClip[4 * column + row], 0),
  );
  const lens = new Lens(pose, size);
  const at = lens.project(point);
  expect([at.x, at.y]).toEqual(near([400 * (1 + x / w), 300 * (1 - y / w)]));
  expect(Object.values(lens.project(pointAlong(lens.ray(at), 3)))).toEqual(near([at.x, at.y]));
});

test('a line through the eye is cut off in front of it', () => {
  const lens = new Lens(START, { width: 800, height: 600 });
  const [[far, close], ...others] = lens.trace([
    [1, 0, 0],
    [1, 0, 20],
  ]);
  expect([far.x, close.x > 800, others]).toEqual([expect.closeTo(430), true, []]);
});

test('a drag to the right turns the world to the right, and the camera keeps its distance', async () => {
  const bench = workbench(world, START);
  await bench.pull(SKY, 300, 0);
  expect(bench.sight.pose.position).toEqual(near([-10, 0, 0]));
});

test('an orbit stops short of the pole', async () => {
  const bench = workbench(world, START);
  await bench.pull(SKY, 0, -5000, { button: 'middle' });
  const [, y, z] = bench.sight.pose.position;
  expect([y > 9.99, z > 0]).toEqual([true, true]);
});

test('an orbit keeps the surface under the pointer in its place, or else the selection', async () => {
  const bench = workbench(world, START);
  const before = pixels(bench, ON_BLOCK);
  await bench.pull(ON_BLOCK, 90, -40);
  expect(pixels(bench, ON_BLOCK)).toEqual(before.map((part) => expect.closeTo(part, 2)));
  await bench.select([1]);
  const centre = pixels(bench, [4, 0, 2]);
  await bench.pull(SKY, 70, 20);
  expect(pixels(bench, [4, 0, 2])).toEqual(near(centre));
  expect(bench.steps).toEqual([]);
});

test.each(['left', 'middle'])(
  'under a %s drag with Shift, the surface follows the pointer',
  async (button) => {
    const bench = workbench(world, START);
    const [x, y] = pixels(bench, ON_BLOCK);
    await bench.pull(ON_BLOCK, 30, 20, { button, shift: true });
    expect(pixels(bench, ON_BLOCK)).toEqual(
      [x + 30, y - 20].map((part) => expect.closeTo(part, 2)),
    );
  },
);

test('zooming halves the way to the surface under the pointer, and keeps that there', async () => {
  const bench = workbench(world, START);
  const before = pixels(bench, ON_BLOCK);
  bench.toolbox.scroll({ ...bench.pixelOf(ON_BLOCK), right: 0, down: -500, time: 0 });
  await bench.settle();
  expect(bench.sight.pose.position[2]).toBeCloseTo(6.5, 4);
  expect(pixels(bench, ON_BLOCK)).toEqual(before.map((part) => expect.closeTo(part, 2)));
});

test('Escape puts the camera back, and the pointer then moves nothing', async () => {
  const bench = workbench(world, START);
  await bench.hold([SKY, { x: 100, y: 100 }]);
  await bench.keys('Escape');
  await bench.hover({ x: 9, y: 9 });
  expect(bench.sight.pose).toBe(START);
});

test.each([0.03, 300])('flight suits a view from %d m, and is no click', async (distance) => {
  const bench = workbench(world, { ...START, position: [0, 0, distance] });
  const { toolbox } = bench;
  expect(toolbox.steer('KeyW', true)).toBe(false);
  await bench.hold([SKY, { x: SKY.x + 450, y: SKY.y }], { button: 'right' });
  expect(bench.sight.pose.position).toEqual(near([0, 0, distance]));
  expect(axesOf(bench.sight.pose).forward).toEqual(near([1, 0, 0]));
  for (const code of ['KeyW', 'KeyE']) toolbox.steer(code, true);
  toolbox.navigator.fly(1, false);
  await bench.release();
  toolbox.navigator.fly(1, false);
  expect(bench.sight.pose.position).toEqual(near([0.7 * distance, 0.7 * distance, distance]));
  expect(bench.menuAt).toBeUndefined();
});

test('an axis view is orthographic, flips when asked again, and ends with an orbit', async () => {
  const bench = workbench(world, START);
  await bench.keys('Numpad7');
  expect(bench.sight.pose).toMatchObject({ position: [0, 10, 0], ortho: true });
  await bench.keys('9');
  expect(bench.sight.pose.position).toEqual(near([0, -10, 0]));
  await bench.keys('Numpad8');
  expect(bench.sight.pose.ortho).toBe(false);
  await bench.keys('5', 'Numpad4');
  expect([bench.sight.pose.ortho, distanceOf(bench.sight.pose)]).toEqual([
    true,
    expect.closeTo(10),
  ]);
});

test('framing fits every corner of the selection, with little to spare', async () => {
  const long = { id: 2, creation: 'block', position: [20, 0, 0], scale: [18, 1.5, 2.5] };
  const bench = workbench({ ...world, placements: [...world.placements, long] }, OBLIQUE);
  await bench.select([2]);
  await bench.keys('f');
  const reach = cornersOf({ min: [2, -1.5, -2.5], max: [38, 1.5, 2.5] })
    .map(bench.pixelOf)
    .flatMap(({ x, y }) => [Math.abs(x / 400 - 1), Math.abs(y / 300 - 1)]);
  expect(Math.max(...reach)).toBeCloseTo(0.9, 6);
});

test('a glide goes the shorter way round, and evenly in scale', () => {
  const [from, to] = [
    [1, 0, -1],
    [-4, 0, -4],
  ].map((position) => ({ ...START, position }));
  expect(poseBetween(from, to, 0.5).position).toEqual(near([0, 0, -2 * Math.SQRT2]));
  expect(poseBetween(from, to, 1).position).toEqual(near(to.position));
});

describe('scrolling', () => {
  const meanings = (scrolls, setting = 'auto') => {
    const reader = new ScrollReader();
    return scrolls.map(([time, right, down, keys]) =>
      reader.read({ time, right, down, ...keys }, setting),
    );
  };

  test('a trackpad orbits, even straight down, until a wheel is turned', () => {
    const scrolls = [
      [0, 0, 100],
      [900, 1, 2],
      [916, 0, 60],
      [2000, 0, 3],
      [3000, 0, -120],
    ];
    expect(meanings(scrolls)).toEqual(['zoom', 'orbit', 'orbit', 'orbit', 'zoom']);
    expect(new Set(meanings(scrolls, 'zoom'))).toEqual(new Set(['zoom']));
  });

  test('Shift pans, and a pinch zooms', () => {
    expect(
      meanings([
        [0, 2, 2, { shift: true }],
        [9, 0, 2, { ctrl: true }],
      ]),
    ).toEqual(['pan', 'pinch']);
  });
});
