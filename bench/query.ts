/** What a fixed-point query costs among 1,000 shapes and among 10,000, in microseconds of one core. */
import { type World, worldSchema } from '../src/shared/document/schema';
import type { Vector } from '../src/shared/geometry/vector';
import { METRE, toRaw, toRawPoint } from '../src/shared/query/answers';
import { SolidWorld } from '../src/shared/query/solid-world';
import { cave, uniformFrom } from './worlds';

const COUNTS = [1_000, 10_000];
/** For distances, and for the dearer queries. */
const [POINTS, FEWER] = [10_000, 2_000];
const ROUNDS = 6;
/** The most that ten times the shapes may multiply a query's cost. */
const MOST_GROWTH = 2;

const RADIUS = toRaw(0.35);

type Query = (world: SolidWorld, point: Vector) => unknown;

const QUERIES: Record<string, Query> = {
  'distance within 1 m': (world, point) => world.distance(point, METRE),
  'gradient within 1 m': (world, point) => world.gradient(point, METRE),
  'sample within 1 m': (world, point) => world.sample(point, METRE),
  'contacts within 0.35 m': (world, point) => world.contacts(point, RADIUS),
  'ground within 1 m': (world, point) => world.ground(point, METRE),
  'sphere cast of 0.1 m': (world, point) => world.castSphere(point, RADIUS, [1, 0, 0], toRaw(0.1)),
};

/** Each has as many shapes to a square metre whatever their count. */
const WORLDS: Record<string, (count: number) => object> = {
  cave: (count) => ({ creations: { cave: cave(count) } }),
  placements: (count) => ({
    creations: { rock: { shapes: [{ shape: 'box', size: [0.5, 0.5, 0.5], round: 0.1 }] } },
    placements: cave(count)
      .shapes.slice(1)
      .map(({ position }, id) => ({ id, creation: 'rock', position, rotation: [id, 7 * id, 0] })),
  }),
};

/** The processor's time, which other processes do not add to. */
function microseconds(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** From just above the ground to a character's waist, all over the world. */
function pointsAmong(count: number): Vector[] {
  const [between, half] = [uniformFrom(2), 0.2 * Math.sqrt(count) - 1];
  return Array.from({ length: POINTS }, () =>
    toRawPoint([between(-half, half), between(0.3, 1.2), between(-half, half)]),
  );
}

function withDabMoved(document: World, step: number): World {
  const { cave: solid } = document.creations;
  const shapes = solid.shapes.with(500, { ...solid.shapes[500], position: [step / 100, 0, 0] });
  return { ...document, creations: { cave: { ...solid, shapes } } };
}

/** Each row gives the cost of one more round. */
function rowsOf(document: World, count: number): Record<string, () => number> {
  const points = pointsAmong(count);
  let world!: SolidWorld;
  const pass = (ask: Query, some: readonly Vector[]): number =>
    microseconds(() => some.forEach((point) => ask(world, point))) / some.length;
  const [distance] = Object.values(QUERIES);
  let edits = 0;
  const edit = (): void => {
    world.update(withDabMoved(document, edits++));
    distance(world, [0, METRE / 2, 0]);
  };
  return {
    'compiling, and a first distance for each shape': () =>
      microseconds(() => (world = new SolidWorld(document))) / count +
      pass(distance, points.slice(0, count)),
    ...Object.fromEntries(
      Object.entries(QUERIES).map(([name, ask], i) => [
        name,
        () => pass(ask, i === 0 ? points : points.slice(0, FEWER)),
      ]),
    ),
    ...(document.creations.cave && {
      'an edit, and a distance beside it': () => microseconds(edit),
    }),
  };
}

for (const [name, worldOf] of Object.entries(WORLDS)) {
  const worlds = COUNTS.map((count) =>
    rowsOf(worldSchema.parse({ kiln: 1, ...worldOf(count) }), count),
  );
  console.log(`\n| ${name}, in µs | 1,000 | 10,000 | Ratio |\n| --- | ---: | ---: | ---: |`);
  for (const row of Object.keys(worlds[0])) {
    // The two take turns, so that both meet the same compiled code and the same load.
    const length = row.startsWith('compiling') ? 2 : ROUNDS;
    const rounds = Array.from({ length }, () => worlds.map((rows) => rows[row]()));
    const [few, many] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])));
    console.log(
      `| ${row} | ${[few, many, many / few].map((each) => each.toFixed(2)).join(' | ')} |`,
    );
    if (row in QUERIES && many > MOST_GROWTH * few) process.exitCode = 1;
  }
}
if (process.exitCode) console.error(`A query's cost grew more than ${MOST_GROWTH} times.`);
