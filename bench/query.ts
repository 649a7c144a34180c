/** What a fixed-point query costs among 1,000 shapes and among 10,000, in microseconds of one core. */
import { type World, worldSchema } from '../src/shared/document/schema';
import type { Vector } from '../src/shared/geometry/vector';
import { METRE, toRaw, toRawPoint } from '../src/shared/query/answers';
import { SolidWorld } from '../src/shared/query/solid-world';
import { cave, uniformFrom } from './worlds';

const COUNTS = [1_000, 10_000];
const POINTS = 10_000;
const ROUNDS = 3;
/** The most that ten times the shapes may multiply a query's cost. */
const MOST_GROWTH = 2;

const RADIUS = toRaw(0.35);

const QUERIES: Record<string, (world: SolidWorld, point: Vector) => unknown> = {
  'distance within 1 m': (world, point) => world.distance(point, METRE),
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

function costsOf(document: World, count: number): Record<string, number> {
  const points = pointsAmong(count);
  let world!: SolidWorld;
  const costs: Record<string, number> = {};
  costs['compiling, for each shape'] =
    microseconds(() => (world = new SolidWorld(document))) / count;
  const pass = (ask: (typeof QUERIES)[string], some = points): number =>
    microseconds(() => some.forEach((point) => ask(world, point))) / some.length;
  const [distance] = Object.values(QUERIES);
  // As many to a square metre in either world, so that as many of them find their cube ready.
  costs['first distances, cold'] = pass(distance, points.slice(0, count));
  for (const [name, ask] of Object.entries(QUERIES))
    costs[name] = Math.min(...Array.from({ length: ROUNDS }, () => pass(ask)));
  if (document.creations.cave) {
    const edit = (step: number): void => {
      world.update(withDabMoved(document, step));
      distance(world, [0, METRE / 2, 0]);
    };
    costs['an edit, and a distance beside it'] = Math.min(
      ...Array.from({ length: 4 * ROUNDS }, (_, step) => microseconds(() => edit(step))),
    );
  }
  return costs;
}

for (const [name, worldOf] of Object.entries(WORLDS)) {
  const measured = (count: number): Record<string, number> =>
    costsOf(worldSchema.parse({ kiln: 1, ...worldOf(count) }), count);
  // The first run only warms the engine.
  const [, few, many] = [COUNTS[0], ...COUNTS].map(measured);
  console.log(`\n| ${name}, in µs | 1,000 | 10,000 | Ratio |\n| --- | ---: | ---: | ---: |`);
  for (const row of Object.keys(few)) {
    const ratio = many[row] / few[row];
    console.log(
      `| ${row} | ${few[row].toFixed(2)} | ${many[row].toFixed(2)} | ${ratio.toFixed(2)} |`,
    );
    if (row in QUERIES && ratio > MOST_GROWTH) process.exitCode = 1;
  }
}
if (process.exitCode) console.error(`A query's cost grew more than ${MOST_GROWTH} times.`);
