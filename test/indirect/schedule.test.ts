import fc from 'fast-check';
import { expect, test } from 'vitest';

import { PROBES } from '../../src/renderer/frame/indirect/constants';
import { Schedule } from '../../src/renderer/frame/indirect/schedule';
import {
  FINENESS,
  positionOf,
  slotsOf,
  spacingFor,
  windowsOf,
} from '../../src/renderer/frame/indirect/windows';
import { withChannels } from '../../src/renderer/frame/lighting/channels';
import { centredBox, grown, pointBox } from '../../src/shared/geometry/box';
import { randomFrom } from '../../src/shared/geometry/scramble';

const { PROBE_STEP_MAP: MAP, PROBE_STEP_LIGHT: LIGHT, PROBE_STEP_CHECK: CHECK } = PROBES;
const ROUND = Array.from({ length: CHECK }, (_, step) => step);
const STREET = centredBox([500, 1, 3]);

const poseAt = (x) => ({ position: [x, 0, 0], target: [x, 0, -1], fov: 50 });

/** Stands in for the GPU. `says` gives a job's bit. */
function rig() {
  const schedule = new Schedule(slotsOf(FINENESS.low));
  let windows;
  const moveTo = (x) =>
    schedule.follow((windows = windowsOf(FINENESS.low, 1, STREET, poseAt(x))), [x, 0, 0]);
  /** Gives each probe's steps, in the order in which the probes first came. */
  const work = (says = () => false, frames = Infinity) => {
    const probes = new Map();
    for (let frame = 0; !schedule.isSettled && frame < frames; frame++) {
      const waves = schedule.take(700, 4, frame % 2 === 0);
      const bits = new Uint32Array(128);
      let index = 0;
      for (const wave of waves) {
        expect(new Set(wave.map(({ slot }) => slot)).size).toBe(wave.length);
        const words = schedule.wordsOf(wave);
        wave.forEach(({ step }, i) => {
          const [window, level] = [windows[words[4 * i + 3] & 255], words[4 * i + 3] & 255];
          const [x, y, z] = positionOf(
            window,
            window.first.map((first, axis) => first + words[4 * i + axis]),
          );
          const key = [level, x, y, z].join();
          if (!probes.has(key)) probes.set(key, { level, x, y, z, steps: [] });
          probes.get(key).steps.push(step);
          bits[index >> 5] |= Number(says(probes.get(key), step)) << (index++ & 31);
        });
      }
      schedule.report(waves, bits);
    }
    return [...probes.values()];
  };
  moveTo(0);
  return { schedule, moveTo, work };
}

const stepsOf = (probes) => [...new Set(probes.map(({ steps }) => steps.join()))];

test('each probe takes every step once and is then checked, and a buried one is spared', () => {
  const probes = rig().work(({ y }, step) => step === MAP && y < -1);
  expect(stepsOf(probes.filter(({ y }) => y >= -1))).toEqual([[...ROUND, CHECK].join()]);
  expect(
    Math.max(...probes.filter(({ y }) => y < -1).map(({ steps }) => steps.length)),
  ).toBeLessThan(4);
});

test('an edit traces the probes around it, nearest to the eye first, and only checks the rest', () => {
  const { schedule, work } = rig();
  work();
  schedule.disturb([pointBox([5, 0, 0])]);
  const fine = work().filter(({ level }) => level === 0);
  const isNear = ({ x, y, z }) => Math.hypot(x - 5, y, z) <= 4;
  expect(stepsOf(fine.filter(isNear))).toEqual([[...ROUND, CHECK].join()]);
  expect(stepsOf(fine.filter((probe) => !isNear(probe)))).toEqual([`${CHECK}`]);
  const order = fine.filter(isNear).map(({ x, y, z }) => Math.floor(x * x + y * y + z * z));
  expect(order).toEqual(order.toSorted((a, b) => a - b));
});

test('a probe that fails its check is lit again, and light that never rests is given up on', () => {
  const { schedule, work } = rig();
  work();
  schedule.disturb([]);
  const probes = work(({ x, steps }, step) => step === CHECK && x > 7 && steps.length === 1);
  expect(stepsOf(probes.filter(({ x }) => x > 7))).toEqual([
    [CHECK, ...ROUND.slice(LIGHT), CHECK].join(),
  ]);
  expect(stepsOf(probes.filter(({ x }) => x <= 7))).toEqual([`${CHECK},${CHECK}`]);
  schedule.disturb([]);
  expect(work(({ level }, step) => step === CHECK && level === 2)).not.toEqual([]);
  expect(schedule.isSettled).toBe(true);
});

test('a step of the camera traces only the probes that it brings', () => {
  const { moveTo, work } = rig();
  work();
  moveTo(1);
  const traced = work().filter(({ level, steps }) => level === 0 && steps.length > 1);
  expect(new Set(traced.map(({ x }) => x)).size).toBe(1);
});

test('whenever edits and moves come, every probe ends with a whole round since the last change near it', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.integer({ min: -6, max: 6 }), fc.nat(12)), {
        minLength: 1,
        maxLength: 4,
      }),
      (events) => {
        const { schedule, moveTo, work } = rig();
        for (const [x, frames] of events) {
          work(undefined, frames);
          moveTo(x);
          schedule.disturb([grown(pointBox([x, 0, 0]), 1)]);
        }
        const [last] = events.at(-1);
        const near = work().filter(
          ({ level, x, y, z }) => level === 0 && Math.hypot(x - last, y, z) < 4,
        );
        expect(near.length).toBeGreaterThan(100);
        for (const { steps } of near) expect(steps.join()).toContain(ROUND.join());
      },
    ),
    { seed: 8, numRuns: 8 },
  );
});

test('a window holds all that has a share of it, and its fade does not jump', () => {
  let before;
  for (let x = 480; x < 510; x += 0.03) {
    const [{ first, count, fadeLeast, fadeGreatest }] = windowsOf(
      FINENESS.low,
      1,
      STREET,
      poseAt(x),
    );
    const ends = [fadeLeast, fadeGreatest].map((each) => first[0] + each[0]);
    expect(fadeLeast[0]).toBeGreaterThanOrEqual(0);
    expect(fadeGreatest[0] <= count[0] - 1 || first[0] + count[0] > 500).toBe(true);
    ends.forEach((end, i) => expect(Math.abs(end - (before ?? ends)[i])).toBeLessThan(0.2));
    before = ends;
  }
  expect(before[1]).toBeGreaterThan(501);
});

test.each(Object.entries(FINENESS))(
  'at %s, a small world lies wholly in the finest window',
  (_, fineness) => {
    for (const half of [
      [0.04, 0.05, 0.04],
      [3, 0.1, 1],
      [0.2, 2, 0.2],
    ]) {
      const spacing = spacingFor(centredBox(half), fineness);
      const [window] = windowsOf(fineness, spacing, centredBox(half), poseAt(90));
      const last = window.first.map((first, i) => first + window.count[i] - 1);
      half.forEach((reach, i) => {
        expect(positionOf(window, window.first)[i]).toBeLessThan(-reach);
        expect(positionOf(window, last)[i]).toBeGreaterThan(reach);
      });
    }
    expect(PROBES.PROBE_VISITS * fineness.rays).toBeGreaterThanOrEqual(1024);
  },
);

test('lamps that overlap have different channels, and past sixteen the faintest have none', () => {
  const random = randomFrom(5);
  const lamp = (x, range, nits) => ({
    position: [x, 0, 0],
    range,
    strength: [nits, nits, nits],
    castsShadows: 1,
  });
  const spread = withChannels(
    Array.from({ length: 200 }, (_, i) => lamp(i, 1 + 2 * random(), random())),
  );
  for (const a of spread) {
    const near = spread.filter((b) => Math.abs(a.position[0] - b.position[0]) < a.range + b.range);
    expect([a.channel < 16, near.filter(({ channel }) => channel === a.channel)]).toEqual([
      true,
      [a],
    ]);
  }
  const heaped = withChannels(Array.from({ length: 18 }, (_, i) => lamp(0, 5, i)));
  expect(heaped.map(({ channel }) => channel < 16)).toEqual([
    false,
    false,
    ...Array(16).fill(true),
  ]);
});

test('a lamp keeps its channel when a brighter one is added', () => {
  const lamp = (x, nits) => ({ position: [x, 0, 0], range: 9, strength: [nits], castsShadows: 1 });
  const before = withChannels([lamp(0, 1), lamp(1, 2)]);
  const after = withChannels([lamp(0, 1), lamp(1, 2), lamp(2, 3)], before);
  expect(after.map(({ channel }) => channel)).toEqual([...before.map(({ channel }) => channel), 2]);
});

test('a change of light is taken up while the camera runs', () => {
  const { schedule, moveTo, work } = rig();
  work();
  moveTo(1);
  schedule.disturb([]);
  const steps = [];
  for (let frame = 1; frame < 60; frame++) {
    moveTo(1 + frame / 10);
    const probes = work((_, step) => step === CHECK, 1);
    steps.push(...(probes.find(({ level, x }) => level === 0 && x > 5 && x < 6)?.steps ?? []));
  }
  expect(steps).toEqual(expect.arrayContaining([CHECK, CHECK - 1]));
});
