/** The parts of views within views that need no GPU. */
import fc from 'fast-check';
import { expect, test } from 'vitest';

import { Sightlines } from '../../src/renderer/frame/faces/sightlines';
import { Backoff } from '../../src/renderer/frame/views/backoff';
import { Beat, tierOfSize } from '../../src/renderer/frame/views/rates';
import { Transition } from '../../src/renderer/frame/views/transition';
import { inscriptionOf } from '../../src/shared/assets/outlines/inscription';
import { cameraSchema } from '../../src/shared/document/schema';
import { openingSchema } from '../../src/shared/document/views/faces';
import { affineOf, IDENTITY, mapDirection, mapPoint } from '../../src/shared/geometry/affine';
import { axesOf, onAxis, spreadOf } from '../../src/shared/geometry/pose';
import {
  add,
  dot,
  magnitude,
  normalized,
  scaled,
  subtract,
} from '../../src/shared/geometry/vector';
import { poseOfCamera } from '../../src/shared/views/camera-motion';
import { exitOf, passageBetween, rectangleOf, reflectionIn } from '../../src/shared/views/faces';
import { areaOf, layoutNamed } from '../../src/shared/views/layouts';

const near = (...values) => values.map((value) => expect.closeTo(value, 6));
const upTo = (most) => fc.integer({ min: -100 * most, max: 100 * most }).map((n) => n / 100);
const triple = (most) => fc.tuple(upTo(most), upTo(most), upTo(most));
const frames = fc.record({ position: triple(20), rotation: triple(180) }).map(affineOf);

function rayOf({ pose, width, height }, x, y) {
  const [{ right, up, forward }, [shiftX, shiftY] = [0, 0]] = [axesOf(pose), pose.shift];
  const across = (((2 * x) / width - 1 + shiftX) * spreadOf(pose) * width) / height;
  const above = (1 - (2 * y) / height + shiftY) * spreadOf(pose);
  return normalized(add(forward, add(scaled(right, across), scaled(up, above))));
}

test("each ray through an opening is its viewer's own after the passage, at any depth", () => {
  const passages = fc.oneof(
    frames.map(reflectionIn),
    fc.tuple(frames, frames).map((ends) => passageBetween(...ends)),
  );
  const law = fc.property(
    triple(9),
    fc.array(passages, { minLength: 1, maxLength: 3 }),
    (eye, maps) => {
      let sight = { pose: { position: eye, target: [10, 1, 2], fov: 60 }, width: 300, height: 200 };
      for (const [depth, by] of maps.entries()) {
        const part = { x: 31, y: 7, width: 200 - 60 * depth, height: 150 - 40 * depth };
        const beyond = { ...part, pose: new Sightlines(sight).through(part, by) };
        const isMirrored =
          dot(mapDirection(by, axesOf(sight.pose).right), axesOf(beyond.pose).right) < 0;
        const ray = rayOf(beyond, isMirrored ? part.width - 13 : 13, 29);
        expect(ray).toEqual(near(...mapDirection(by, rayOf(sight, part.x + 13, part.y + 29))));
        expect(beyond.pose.position).toEqual(near(...mapPoint(by, sight.pose.position)));

        const straight = onAxis(beyond.pose, part.width / part.height);
        const corner = spreadOf(straight) * Math.hypot(1, part.width / part.height);
        const cosine = dot(rayOf(beyond, 0, 0), axesOf(straight).forward);
        expect(cosine).toBeGreaterThan(Math.cos(Math.atan(corner)) - 1e-9);
        sight = beyond;
      }
    },
  );
  fc.assert(law, { seed: 9, numRuns: 60 });
});

test('a face takes its own pixels, all of them from its plane, and none from behind the eye or a clip', () => {
  const face = rectangleOf({ size: [2, 1], position: [0.5, 0, -2] }, IDENTITY);
  const areaFrom = (pose) =>
    new Sightlines({ width: 200, height: 100, pose: { fov: 90, ...pose } }).areaOfFace(face);
  const ahead = { position: [0, 0, 0], target: [0, 0, -1] };
  expect(Object.values(areaFrom(ahead))).toEqual(near(87.5, 37.5, 50, 25));
  expect(Object.values(areaFrom({ position: [0, 0, -2], target: [0, 0, -3] }))).toEqual([
    0, 0, 200, 100,
  ]);
  expect(areaFrom({ ...ahead, target: [0, 0, 1] })).toBeUndefined();
  expect(areaFrom({ ...ahead, clip: { point: [0, 0, -3], normal: [0, 0, -1] } })).toBeUndefined();
});

test("a face takes its parent's scale, and a mirrored parent does not turn it to the wall", () => {
  const { frame, half } = rectangleOf(
    { size: [2, 1], position: [1, 0, 0] },
    affineOf({ scale: [-3, 2, 1] }),
  );
  expect([half, frame.origin, frame.x, frame.z]).toEqual([
    [3, 1],
    near(-3, 0, 0),
    near(1, 0, 0),
    near(0, 0, 1),
  ]);
});

test('a portal to a spawn point puts the feet on it, facing as it does', () => {
  const portal = openingSchema.parse({
    type: 'portal',
    world: 'far.world.json',
    position: [0, 1.2, 0],
  });
  const there = { spawns: { start: { position: [5, 1, 5], rotation: [0, 90, 0] } } };
  const by = passageBetween(affineOf(portal), exitOf(portal, there).own);
  expect([mapPoint(by, [0, 0, 0]), mapDirection(by, [0, 0, -1])]).toEqual([
    near(5, 1, 5),
    near(-1, 0, 0),
  ]);
  expect(exitOf({ ...portal, to: 'toString' }, there)).toBeUndefined();
});

test('cameras orbit, keep an even pace through the points of a path, and follow in three ways', () => {
  const camera = (move) => cameraSchema.parse({ position: [0, 1, 4], target: [0, 1, 0], move });
  expect(poseOfCamera(camera({ type: 'orbit', seconds: 8 }), 10).position).toEqual(near(4, 1, 0));
  expect(poseOfCamera(camera({ type: 'orbit', seconds: 8, clockwise: true }), 2).position).toEqual(
    near(-4, 1, 0),
  );

  const points = [
    [1, 1, 4],
    [9, 3, 0],
    [2, 1, -6],
  ];
  const flying = camera({ type: 'path', points, seconds: 4 });
  const places = Array.from({ length: 401 }, (_, i) => poseOfCamera(flying, i / 100).position);
  const strides = places.slice(1).map((place, i) => magnitude(subtract(place, places[i])));
  expect(Math.min(...strides) / Math.max(...strides)).toBeGreaterThan(0.98);
  for (const point of points)
    expect(Math.min(...places.map((place) => magnitude(subtract(place, point))))).toBeLessThan(
      strides[0],
    );
  expect([places[400], poseOfCamera(flying, 7).position]).toEqual([
    near(...points[2]),
    near(...places[100]),
  ]);

  const shift = () => affineOf({ position: [10, 0, 0], rotation: [0, 90, 0] });
  const following = (mode) =>
    poseOfCamera(camera({ type: 'follow', placement: 1, mode }), 0, shift);
  expect(['track', 'ride', 'aim'].map(following)).toMatchObject(
    [near(10, 1, 4), near(14, 1, 0), near(0, 1, 4)].map((position) => ({
      position,
      target: near(10, 1, 0),
    })),
  );
});

test('a size that swings is followed ever more slowly, and one that only grows at once', () => {
  const [most, square] = [{ width: 1920, height: 1080 }, (side) => ({ width: side, height: side })];
  const swinging = new Backoff();
  for (let frame = 0; frame < 640; frame++)
    swinging.follow(square(frame % 4 < 2 ? 100 : 900), most);
  expect(swinging.resizes).toBeLessThanOrEqual(640 / 32 + 6);
  const waited = Array.from({ length: 33 }, () => swinging.follow(square(500), most).width);
  expect([waited.at(-1) >= 500, waited.at(-1) < 900, swinging.isWaiting]).toEqual([
    true,
    true,
    false,
  ]);

  const growing = new Backoff();
  for (let side = 50; side < 1080; side += 7)
    expect(growing.follow(square(side), most).height).toBeGreaterThanOrEqual(side);
  expect(growing.resizes).toBeLessThan(14);
});

test.each([60, 144])(
  'at %i frames a second each tier keeps its rate, and items take turns',
  (pace) => {
    const beats = Array.from({ length: 32 }, (_, i) => new Beat(i));
    for (const [size, rate] of [
      [0.5, pace],
      [0.1, 30],
      [0.02, 15],
    ]) {
      const counts = Array.from({ length: pace + 1 }, (_, frame) => {
        const due = beats.filter((beat) => beat.isDue(tierOfSize(size), frame / pace));
        for (const beat of due) beat.note(tierOfSize(size), frame / pace);
        return due.length;
      }).slice(1);
      expect(counts.reduce((sum, count) => sum + count)).toBe(32 * rate);
      expect(Math.max(...counts)).toBeLessThanOrEqual((32 * rate) / pace + 2);
    }
  },
);

test('panes tile any view, glide between layouts, and turn back from where they are', () => {
  for (const seats of [1, 2, 3, 4]) {
    const areas = layoutNamed('auto', {}, seats).panes.map(({ rect }) =>
      areaOf(rect, { width: 101, height: 57 }),
    );
    expect([
      areas.length,
      areas.reduce((sum, { width, height }) => sum + width * height, 0),
    ]).toEqual([seats, 101 * 57]);
  }
  const [transition, single, split] = [
    new Transition(),
    layoutNamed('single'),
    layoutNamed('split'),
  ];
  const rectsAt = (layout, now) => transition.panesOf(layout, now).map(({ rect }) => rect);
  rectsAt(single, 0);
  expect(rectsAt(split, 1)).toEqual([
    [0, 0, 1, 1],
    [1, 0, 0, 1],
  ]);
  expect(rectsAt(split, 1.15)).toEqual([near(0, 0, 0.75, 1), near(0.75, 0, 0.25, 1)]);
  expect(rectsAt(single, 1.15)).toEqual([near(0.75, 0, 0.25, 1), near(0, 0, 0.75, 1)]);
  expect([rectsAt(single, 1.5), transition.isGliding]).toEqual([[[0, 0, 1, 1]], false]);
});

test("an inscription's cover adds up to the letters' area, holes left out", () => {
  const square = (low, high) => [
    [low, low],
    [high, low],
    [high, high],
    [low, high],
  ];
  const { data } = inscriptionOf({ islands: [[square(0, 1), square(0.303, 0.7)]] }, 1);
  const cover = data.reduce((sum, byte, i) => sum + (i % 4 === 1 ? byte / 255 : 0), 0);
  expect(cover / 160 ** 2).toBeCloseTo(1 - 0.397 ** 2, 3);
});
