import { expect, test } from 'vitest';

import { Seat } from '../../src/main/play/seat';
import { TickClock } from '../../src/main/play/tick-clock';
import { slicingOf } from '../../src/renderer/frame/shadow/slices';
import { Couch } from '../../src/renderer/tools/play/couch';
import { NO_PAD } from '../../src/renderer/tools/play/gamepad';
import { Pilot } from '../../src/renderer/tools/play/pilot';
import { followPose, NO_TURN } from '../../src/shared/play/follow-camera';
import { seeded } from '../support/editing';

const device = (axes, ...pressed) => ({
  axes,
  buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: pressed.includes(i) })),
});

const plugged = (...devices) => devices.map((each, index) => ({ ...each, index }));

test('keys that oppose cancel, and one of two for the same thing may be let go', () => {
  const pilot = new Pilot();
  for (const code of ['KeyW', 'ArrowUp', 'KeyA', 'KeyD', 'ShiftLeft']) pilot.key(code, true);
  pilot.key('KeyW', false);
  expect(pilot.steering).toMatchObject({ forward: 1, right: 0, run: true, jump: false });
  expect(pilot.key('KeyB', true)).toBe(false);
  pilot.letGo();
  expect(pilot.steering).toMatchObject({ forward: 0, run: false });
});

test('a look past the zenith is dropped, so the way back starts at once', () => {
  const pilot = new Pilot();
  pilot.following = { look: { heading: 0, pitch: 80 }, turned: NO_TURN };
  pilot.look(100, -5000);
  expect(pilot.turned).toEqual({ heading: -15, pitch: 5 });
  pilot.look(0, 100);
  expect(pilot.turned.pitch).toBe(-10);
});

test('a stick keeps its direction, rests in its dead zone, and the pad in use counts', () => {
  const idle = device([0.1, -0.1, 0.05, 0.1]);
  const couch = new Couch();
  couch.read(plugged(idle, device([])), [true]);
  expect(couch.padOf(0)).toBe(NO_PAD);
  couch.read(plugged(idle, device([0.6, -0.8, 1, 0], 0, 7)), [true]);
  const pad = couch.padOf(0);
  expect(pad).toMatchObject({ right: 0.6, forward: 0.8, jump: true, run: true, pause: false });

  const [coarse, fine] = [1, 144].map((frames) => {
    const pilot = Object.assign(new Pilot(), { pad });
    for (let i = 0; i < frames; i++) pilot.pass(1 / frames);
    return pilot.steering.turned.heading;
  });
  expect(coarse).toBe(-170);
  expect(fine).toBeCloseTo(coarse, 9);
});

test('a further pad joins by a button, steers its own seat, and leaves again', () => {
  const [couch, left, right] = [new Couch(), device([-1, 0]), device([1, 0])];
  expect(couch.read(plugged(left, right), [true])).toEqual([]);
  expect(couch.padOf(1)).toBe(NO_PAD);
  const pressed = plugged(left, device([1, 0], 0));
  expect(couch.read(pressed, [true])).toEqual([{ deed: 'join', seat: 1 }]);
  expect(couch.read(pressed, [true])).toEqual([]);
  expect(couch.read(plugged(left, device([1, 0], 3)), [true, true])).toEqual([
    { deed: 'switchCamera', seat: 1 },
  ]);
  expect([0, 1].map((seat) => couch.padOf(seat).right)).toEqual([-1, 1]);
  const backing = plugged(device([], 8), device([], 8));
  expect(couch.read(backing, [true, true])).toEqual([{ deed: 'leave', seat: 1 }]);
  couch.read(plugged(left, right), [true]);
  expect(couch.padOf(1)).toBe(NO_PAD);
});

test('with two players and one pad, the keys keep the first seat', () => {
  const couch = new Couch();
  couch.read(plugged(device([1, 0])), [true, true]);
  expect([0, 1].map((seat) => couch.padOf(seat).right)).toEqual([0, 1]);
});

test('a jump that is over between two ticks counts once, and a script lasts its ticks', () => {
  const [seat, hand] = [new Seat(NO_TURN), {}];
  seat.hold(hand, { jump: true });
  seat.hold(hand, { jump: false, right: -1 });
  seat.script({ forward: 1 }, 2);
  const ticks = [seat.take(), seat.take(), seat.take()];
  expect(ticks.map(({ jump, forward, right }) => [jump, forward, right])).toEqual([
    [true, 127, -127],
    [false, 127, -127],
    [false, 0, -127],
  ]);
});

test('the clock keeps its pace however it is woken, and lets a long stall go', () => {
  const [clock, random] = [new TickClock(0), seeded(1)];
  let [now, ticks] = [0, 0];
  while (now < 60_000) ticks += clock.take((now += 90 * random()), 60);
  expect(ticks).toBe(Math.floor((now * 60) / 1000));
  expect(clock.take(now + 5000, 50)).toBe(6);
  expect(clock.untilNext(now + 5005, 50)).toBeCloseTo(15);
});

test('in first person, two cascades shadow what is 30 m away', () => {
  const pose = followPose([0, 1.6, 0], NO_TURN, 0, 70);
  const level = { min: [-50, 0, -50], max: [50, 5, 50] };
  expect(slicingOf({ pose, width: 1600, height: 900 }, level, 2).ends.at(-1)).toBeGreaterThan(30);
});
