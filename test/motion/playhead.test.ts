import { expect, test } from 'vitest';

import { Playhead } from '../../src/renderer/frame/motion/playhead';
import { motionPlanOf } from '../../src/shared/motion/plan';
import { towards, worldOf } from '../support/rigs';

function playhead() {
  const creations = { it: { shapes: [{ shape: 'sphere', radius: 1 }] } };
  const placements = [
    { id: 1, creation: 'it', motion: { keys: towards({ position: [60, 0, 0] }) } },
  ];
  const head = new Playhead();
  head.setPlan(motionPlanOf(worldOf({ creations, placements })));
  return head;
}

/** A figure, a camera and a platform that each go a metre in a tick. */
const tick = (number, { glide = 1, epoch = 0, yaw = 0 } = {}) => ({
  tick: number,
  time: number / 60,
  glide,
  driven: [{ id: 9, creation: 'it', position: [number, 0, 0], rotation: [0, yaw, 0], epoch }],
  camera: { pose: { position: [number, 0, 5], target: [number, 0, 0], fov: 50 }, epoch },
});

function placesAt(head, now, preview = null) {
  const { posed, camera } = head.take(preview, now);
  return [posed.get(1)?.frame.origin[0], posed.get(9)?.frame.origin[0], camera?.pose.position[0]];
}
const allAt = (x) => [x, x, x].map((value) => expect.closeTo(value, 9));

test('bodies, keys and the camera glide together, and end exactly at the tick', () => {
  const head = playhead();
  head.setPoses(tick(0, { yaw: 350 }), 0);
  head.setPoses(tick(1, { yaw: 10 }), 1);
  expect(placesAt(head, 1)).toEqual(allAt(0));
  expect(placesAt(head, 1.625)).toEqual(allAt(0.5));
  expect(head.take(null, 1.625).posed.get(9).frame.x[0]).toBeCloseTo(1, 9);
  expect(head.isBehind(null)).toBe(true);
  expect(placesAt(head, 9)).toEqual([1, 1, 1]);
  expect(head.isBehind(null)).toBe(false);
});

test('ticks that come early or late neither stop the picture nor make it jump', () => {
  const head = playhead();
  const arrivals = Array.from({ length: 30 }, (_, i) => i + 0.1 * (i % 3));
  const shown = [];
  for (let now = 0, next = 0; now < 29; now += 0.05) {
    if (arrivals[next] <= now) head.setPoses(tick(next++), now);
    if (now > 5) shown.push(placesAt(head, now)[1]);
  }
  const speeds = shown.slice(1).map((x, i) => (x - shown[i]) / 0.05);
  expect(Math.min(...speeds)).toBeGreaterThan(0.8);
  expect(Math.max(...speeds)).toBeLessThan(1.2);
});

test('with no glide it shows exactly one tick, and nothing glides across a teleport', () => {
  const head = playhead();
  head.setPoses(tick(0), 0);
  head.setPoses(tick(15, { glide: 0 }), 1);
  expect(placesAt(head, 1)).toEqual([15, 15, 15]);
  head.setPoses(tick(30, { epoch: 1 }), 2);
  expect(placesAt(head, 2)).toEqual([15, 30, 30]);
});

test('play comes before the preview, and with neither nothing is posed', () => {
  const head = playhead();
  head.setPoses(tick(15), 0);
  expect(placesAt(head, 0, { time: 0.5 })[0]).toBe(15);
  head.setPoses(null, 0);
  expect(placesAt(head, 0, { time: 0.5 })[0]).toBe(30);
  expect(head.take(null, 0).posed.size).toBe(0);
});
