import { expect, onTestFinished, test, vi } from 'vitest';

import { visiblePlacements } from '../../src/shared/document/placements';
import { affineOf, mapPoint, toMatrix } from '../../src/shared/geometry/affine';
import { Motion, riddenBy } from '../../src/shared/motion/motion';
import { motionPlanOf } from '../../src/shared/motion/plan';
import { Track } from '../../src/shared/motion/track';
import { quaternionOf, turnBetween } from '../../src/shared/motion/turns';
import { seeded } from '../support/editing';
import { towards, worldOf } from '../support/rigs';

const near = (numbers, digits = 9) => numbers.map((value) => expect.closeTo(value, digits));

const crane = {
  creations: {
    crane: {
      slots: { hook: { parent: 'jib', pivot: [4, 5, 0] }, jib: { pivot: [1, 5, 0] } },
      clips: {
        swing: {
          tracks: {
            jib: towards({ rotation: [0, 360, 0] }),
            hook: towards({ position: [0, -4, 0] }),
          },
        },
        still: {},
      },
      shapes: [{ shape: 'sphere', radius: 1 }],
    },
    crate: { shapes: [{ shape: 'sphere', radius: 1 }] },
  },
  placements: [
    { id: 3, creation: 'crate', parent: 2, position: [0, 1, 0] },
    { id: 2, creation: 'crate', parent: 1, slot: 'hook', position: [4, 5, 0] },
    { id: 1, creation: 'crane', parent: 0, motion: { clip: 'swing' } },
    { id: 0, creation: 'crate', position: [10, 0, 0] },
    {
      id: 4,
      creation: 'crate',
      scale: [4, 0.5, 4],
      rotation: [0, 90, 0],
      position: [0, 1, 0],
      motion: {
        keys: towards({ position: [2, 0, 0], rotation: [180, 0, 0] }),
        repeat: 'bounce',
        speed: 2,
        offset: 1,
      },
    },
    { id: 5, creation: 'crane', hidden: true, motion: { clip: 'swing' } },
  ],
};
const motion = new Motion(motionPlanOf(worldOf(crane)));

test('at rest, each mover is where the document has it, and nothing else is a mover', () => {
  const rest = motion.at(null);
  expect([...rest.keys()].sort()).toEqual([1, 2, 3, 4]);
  for (const { id, toWorld } of visiblePlacements(worldOf(crane)).filter(({ id }) => id > 0))
    expect(toMatrix(rest.get(id).frame)).toEqual(near(toMatrix(toWorld), 12));
});

test('slots turn about their pivots, carry their children, and carry placements and theirs', () => {
  const posed = motion.at(0.25);
  expect(mapPoint(riddenBy(posed.get(1), 'jib').frame, [4, 5, 0])).toEqual(near([11, 5, -3]));
  expect(posed.get(2).frame.origin).toEqual(near([11, 4, -3]));
  expect(posed.get(3).frame.origin).toEqual(near([11, 5, -3]));
  expect(
    motion.at(0.25, { audition: { creation: 'crane', clip: 'still' } }).get(2).frame.origin,
  ).toEqual([14, 5, 0]);
});

test("a placement's keys go along its own axes, and its scale neither stretches nor skews them", () => {
  const { frame } = motion.at(0.25).get(4);
  expect(frame.origin).toEqual(near([0, 1, -1]));
  expect([frame.x, frame.y, frame.z].map((axis) => Math.hypot(...axis))).toEqual(near([4, 0.5, 4]));
  expect(frame.y).toEqual(near([0.5, 0, 0]));
});

test('what is driven carries its riders, and a figure plays the clip that it is given', () => {
  const driven = [
    { id: 1, position: [0, 7, 0], epoch: 3 },
    { id: 9, creation: 'crane', epoch: 0, clip: { name: 'swing', time: 0.5 } },
  ];
  const posed = motion.at(0, { driven });
  expect(posed.get(3)).toMatchObject({ frame: { origin: [4, 13, 0] }, epoch: 3 });
  expect(mapPoint(riddenBy(posed.get(9), 'hook').frame, [4, 5, 0])).toEqual(near([-2, 3, 0]));
});

const steps = [
  { time: 0, position: [0, 0, 0], ease: 'smooth' },
  { time: 1, position: [1, 0, 0], ease: 'hold' },
  { time: 2, position: [5, 0, 0], ease: 'in' },
  { time: 4, position: [9, 0, 0] },
];

test.each([
  ['once', [-1, 0.25, 1.9, 2, 3, 9], [0, 0.15625, 1, 5, 6, 9]],
  ['loop', [-1, 4, 7], [6, 0, 6]],
  ['bounce', [-3, 4, 5, 7.5, 8.5], [6, 9, 6, 0.5, 0.5]],
])('a track that plays as %s has its eased poses', (repeat, times, places) => {
  const track = new Track(steps, { duration: 4, repeat });
  expect(times.map((time) => track.poseAt(time).position[0])).toEqual(places);
});

test.each(['once', 'loop', 'bounce'])(
  'as %s, the epoch changes exactly where the pose jumps',
  (repeat) => {
    const track = new Track(steps, { duration: 4, repeat });
    for (let time = -9.005; time < 13; time += 0.01) {
      const jumps =
        Math.abs(track.poseAt(time + 0.01).position[0] - track.poseAt(time).position[0]) > 1;
      expect(track.epochAt(time + 0.01) !== track.epochAt(time), `at ${time}`).toBe(jumps);
    }
  },
);

test('a whole turn loops with no jump', () => {
  expect(
    new Track(towards({ rotation: [0, 360, 0] }), { duration: 1, repeat: 'loop' }).epochAt(7.5),
  ).toBe(0);
});

test('quaternions take the shorter way at an even pace, and come back from any frame', () => {
  const random = seeded(5);
  for (let i = 0; i < 200; i++) {
    const [angle, share] = [359 * random() - 179.5, random()];
    const rotation = [0, 1, 2].map(() => 90 * Math.floor(4 * random()) + (i % 2) * 90 * random());
    expect(toMatrix(affineOf({ rotation: quaternionOf(affineOf({ rotation })) }))).toEqual(
      near(toMatrix(affineOf({ rotation }))),
    );
    const to = quaternionOf(affineOf({ rotation: [0, angle, 0] })).map((part) => -3 * part);
    expect(toMatrix(affineOf({ rotation: turnBetween([0, 0, 0, 1], to, share) }))).toEqual(
      near(toMatrix(affineOf({ rotation: [0, share * angle, 0] })), 6),
    );
  }
});

test("evaluation asks nothing of the engine's maths library", () => {
  const world = structuredClone(crane);
  world.creations.crane.clips.swing.tracks.hook = towards({ rotation: [1, 2, 3, 4], scale: 2 });
  const plan = motionPlanOf(worldOf(world));
  const names = [
    'sin',
    'cos',
    'tan',
    'asin',
    'acos',
    'atan',
    'atan2',
    'pow',
    'exp',
    'log',
    'hypot',
    'cbrt',
  ];
  onTestFinished(() => vi.restoreAllMocks());
  const spies = names.map((name) => vi.spyOn(Math, name));
  const posed = new Motion(plan).at(0.37);
  expect(spies.filter((spy) => spy.mock.calls.length > 0)).toEqual([]);
  expect(new Motion(JSON.parse(JSON.stringify(plan))).at(0.37).get(3).frame).toEqual(
    posed.get(3).frame,
  );
});
