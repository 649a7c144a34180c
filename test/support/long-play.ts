/**
 * A small seeded world and a script of inputs and edits that uses all of the simulation. It needs
 * neither Node nor the DOM, so the same recording can be made, or replayed, in any engine.
 */
import type { JsonObject } from '../../src/shared/document/json';
import { LiveWorld } from '../../src/shared/document/live-world';
import { readWorld } from '../../src/shared/document/read';
import { randomFrom } from '../../src/shared/geometry/scramble';
import { applyOps, type Op } from '../../src/shared/protocol/edits';
import { headingOf } from '../../src/shared/sim/directions';
import { type Input, inputOf } from '../../src/shared/sim/input';
import type { Recording } from '../../src/shared/sim/recording/format';
import { Recorder } from '../../src/shared/sim/recording/recorder';
import type { Simulation } from '../../src/shared/sim/simulation';
import type { CharacterPose } from '../../src/shared/sim/snapshot';
import { block, body, PROPS, ramp } from './game';

export const LONG_PLAY_TICKS = 10_000;

type Between = (low: number, high: number) => number;

function betweenFrom(seed: number): Between {
  const random = randomFrom(seed);
  return (low, high) => Math.round(1000 * (low + (high - low) * random())) / 1000;
}

function dabOf(between: Between, blend: string): object {
  const position = [between(3, 8), between(-0.3, 0.1), between(3, 8)];
  return { shape: 'sphere', radius: between(0.4, 0.8), position, blend, smooth: 0.2 };
}

const slide = (to: object, time: number): object[] => [{ time: 0 }, { time, ...to }];

export function longPlayWorld(seed = 1): JsonObject {
  const between = betweenFrom(seed);
  const boulder = { shape: 'ellipsoid', radii: [1, 0.6, 0.8], position: [0, 0, 7] };
  const level = [
    block([-10, -2, -10], [10, 0, 10]),
    ...Array.from({ length: 10 }, (_, i) => dabOf(between, i % 2 ? 'subtract' : 'union')),
    { ...boulder, modifiers: [{ op: 'twist', rate: 30 }] },
    {
      shape: 'stairs',
      size: [2.4, 1.2, 2],
      steps: 6,
      position: [-6, 0.6, 3],
      rotation: [0, 180, 0],
    },
    { ...ramp(55), scale: 0.2, position: [-7, 0, -5] },
    block([-3, 0, -5.3], [3, 3, -5]),
    block([-0.6, 0, -5.3], [0.6, 2.2, -5], { blend: 'subtract' }),
  ];
  const colliders = [
    block([-1, 0, -1], [1, 0.3, 1], { round: 0.1, rotation: [0, 30, 0] }),
    { shape: 'sphere', radius: 0.5, position: [1.5, 0.2, 0] },
    { shape: 'capsule', radius: 0.2, length: 2, position: [0, 0.2, 1.8], rotation: [0, 0, 90] },
  ];
  const bar = block([-1.5, 0.1, -0.1], [1.5, 0.9, 0.1], { slot: 'arm' });
  const props = Object.keys(PROPS).map((name, i) =>
    body(
      name,
      [1.2 * i - 2.4, between(1, 2), -2],
      {},
      { rotation: [between(0, 60), between(0, 60), 0] },
    ),
  );
  const placements = [
    { creation: 'level' },
    { creation: 'dais', position: [-3, 0, 7] },
    {
      creation: 'deck',
      position: [6, 0, -2],
      motion: { keys: slide({ position: [0, 1, -4] }, 4), repeat: 'bounce' },
    },
    { creation: 'gate', position: [-6, 0, -1], motion: { clip: 'turn' } },
    ...props,
  ];
  return {
    kiln: 1,
    creations: {
      level: { cell: 0.1, shapes: level },
      dais: { cell: 0.1, shapes: colliders, colliders },
      deck: { cell: 0.1, shapes: [block([-1, 0, -1], [1, 0.2, 1])] },
      gate: {
        cell: 0.1,
        shapes: [bar],
        slots: { arm: {} },
        clips: { turn: { tracks: { arm: slide({ rotation: [0, 360, 0] }, 6) } } },
      },
      ...PROPS,
    },
    placements: placements.map((each, i) => ({ id: i + 1, ...each })),
    spawns: {
      start: { position: [0, 0, 2] },
      deck: { parent: 3, position: [0, 0.2, 0], rotation: [0, 90, 0] },
    },
    teleports: { door: { to: 'deck', position: [0, 1, -7], size: [3, 2, 1], velocity: 'keep' } },
    characters: {
      guard: {
        position: [2, 0, 2],
        route: [
          [7, 0, 7],
          [3, 0, 6],
          [2, 0, 2],
        ],
      },
    },
    play: { abyss: -12 },
  };
}

/** Seen from above: the props, the door and its teleport, the mounds, the boulder, the dais, the stairs, the gate, the slope and the edge. */
const TOUR = [
  [0, -3],
  [0, -8],
  [6, 5],
  [0, 7],
  [-3, 7],
  [-3.5, 3],
  [-7, 3],
  [-6, -1],
  [-7, -7],
  [-3, -12],
];

/** Makes for each sight in turn, and now and then runs, jumps or looks away. */
function tourist(between: Between, first: number): (pose: CharacterPose) => Input {
  let [sight, patience] = [first, 0];
  let whim = {};
  return ({ position, bearing }) => {
    const [x, z] = TOUR[sight % TOUR.length];
    const way = [x - position[0], 0, z - position[2]] as const;
    if (Math.abs(way[0]) + Math.abs(way[2]) < 0.6 || ++patience > 180)
      [sight, patience] = [sight + 1, 0];
    if (patience % 20 === 1)
      whim = {
        run: between(0, 1) < 0.3,
        jump: between(0, 1) < 0.15,
        right: between(-0.1, 0.1),
        pitch: between(-30, 30),
      };
    return inputOf({ forward: 1, heading: Math.round(headingOf(way) - bearing), ...whim });
  };
}

/** In turn: sculpts, buries the player, digs it free again, drops a body, and moves one. */
function editOf(
  count: number,
  between: Between,
  world: LiveWorld,
  [x, y, z]: readonly number[],
): Op[] {
  const shapes = ['creations', 'level', 'shapes'];
  const { length } = world.document.creations.level.shapes;
  const add = (value: object): Op[] => [{ op: 'insert', path: [...shapes, length], value }];
  const above = [between(-2, 2), 3, between(-3, 0)];
  switch (count % 5) {
    case 0:
      return add(dabOf(between, count % 2 ? 'subtract' : 'union'));
    case 1:
      return add({ shape: 'sphere', radius: 1, position: [x, y + 0.5, z] });
    case 2:
      return [{ op: 'remove', path: [...shapes, length - 1] }];
    case 3:
      return [
        {
          op: 'set',
          path: ['placements', 8],
          value: { id: 100 + count, ...body('brick', [0, 0, 0], {}, { position: above }) },
        },
      ];
    default:
      return [{ op: 'set', path: ['placements', 4, 'position'], value: above }];
  }
}

/** @param watch Is called after each tick. */
export function recordLongPlay(
  ticks = LONG_PLAY_TICKS,
  seed = 1,
  watch?: (simulation: Simulation) => void,
): Recording {
  const written = longPlayWorld(seed);
  const world = new LiveWorld(written, readWorld('long-play', JSON.stringify(written)));
  const recorder = new Recorder(world);
  const { simulation } = recorder;
  const between = betweenFrom(seed + 1);
  const tourists = [tourist(between, 0), tourist(between, 5)];
  for (let tick = 0; tick < ticks; tick++) {
    if (tick % 2000 === 100) recorder.join(1);
    if (tick % 2000 === 900) recorder.leave(1);
    const players = simulation.snapshot().characters.filter(({ seat }) => seat !== undefined);
    if (tick % 240 === 200) {
      world.advance(
        applyOps(
          world.written,
          editOf(Math.floor(tick / 240), between, world, players[0].position),
        ),
      );
      recorder.edit(world);
    }
    recorder.step(players.map((pose) => tourists[pose.seat!](pose)));
    watch?.(simulation);
  }
  return recorder.recording;
}
