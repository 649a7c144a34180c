import { beforeEach, expect, test } from 'vitest';

import { Navigator } from '../../src/renderer/tools/navigator';
import { cornersOf } from '../../src/shared/geometry/box';
import { axesOf, distanceOf, framed, spreadOf } from '../../src/shared/geometry/pose';
import { dot, subtract } from '../../src/shared/geometry/vector';

const START = { position: [0, 0, 10], target: [0, 0, 0], fov: 90 };
const near = (values) => values.map((value) => expect.closeTo(value, 6));
let pose, navigator;

beforeEach(() => {
  pose = START;
  navigator = new Navigator({
    pose: () => pose,
    move: (moved) => (pose = moved),
    size: () => ({ width: 400, height: 200 }),
  });
});

function onScreen(point) {
  const { right, up, forward } = axesOf(pose);
  const offset = subtract(point, pose.position);
  const pixels = 100 / (dot(offset, forward) * spreadOf(pose));
  return [200 + pixels * dot(offset, right), 100 - pixels * dot(offset, up)];
}

function drag(button, shift, x, y) {
  navigator.press({ x: 0, y: 0, button, shift });
  navigator.drag({ x: x / 2, y: y / 2 });
  navigator.drag({ x, y });
}

test('a drag to the right turns the world to the right, and the camera keeps its distance', () => {
  drag('left', false, 300, 0);
  expect(pose.position).toEqual(near([-10, 0, 0]));
});

test('an orbit stops short of the pole', () => {
  drag('middle', false, 0, 5000);
  expect([pose.position[1] > 9.99, pose.position[2] > 0]).toEqual([true, true]);
});

test.each([
  ['right', false],
  ['left', true],
])('under a %s drag with shift %s, the target follows the pointer', (button, shift) => {
  drag(button, shift, 30, -20);
  expect(onScreen([0, 0, 0])).toEqual(near([230, 80]));
});

test('zooming keeps what is under the pointer there', () => {
  const [x, y] = onScreen([5, 3, 0]);
  navigator.scroll({ x, y }, -500);
  expect(distanceOf(pose)).toBeCloseTo(5);
  expect(onScreen([5, 3, 0])).toEqual(near([x, y]));
});

test('cancelling puts the camera back, and a released pointer moves nothing', () => {
  drag('left', false, 50, 50);
  navigator.cancel();
  navigator.drag({ x: 9, y: 9 });
  expect(pose).toBe(START);
});

test('framing fits every corner, with little to spare', () => {
  const box = { min: [3, -1, 0], max: [40, 2, 5] };
  pose = framed({ ...START, position: [3, 4, 10], fov: 40 }, box, 2);
  const reach = cornersOf(box)
    .map(onScreen)
    .flatMap(([x, y]) => [Math.abs(x / 200 - 1), Math.abs(y / 100 - 1)]);
  expect(Math.max(...reach)).toBeCloseTo(0.9, 6);
});
