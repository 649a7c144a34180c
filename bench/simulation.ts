/**
 * `npm run bench:simulation [TICKS]`: 128 characters that walk, run and jump about `cave`, on one
 * core. It counts the process's own time, the collector's threads included, and fails if the target is missed.
 */
import { cpus } from 'node:os';

import { readWorld } from '../src/shared/document/read';
import { levelLength } from '../src/shared/sim/directions';
import { Simulation } from '../src/shared/sim/simulation';
import { rounded, table } from '../src/shared/wording';
import { cave, uniformFrom } from './worlds';

const CHARACTERS = 128;
const LEAST_PACE = 2;
/** Ticks in which they land and the code warms up. They are reported apart. */
const OPENING = 300;
/** In ticks. */
const SPEED_EVERY = 20;

const ticks = Number(process.argv[2] ?? 1200);

function simulationOf(dabs: number): Simulation {
  const between = uniformFrom(7);
  const half = 0.2 * Math.sqrt(dabs) - 1;
  const place = (): number[] => [between(-half, half), 1.2, between(-half, half)];
  const characters = Array.from({ length: CHARACTERS }, (_, i): [string, object] => [
    `walker ${i}`,
    { position: place(), route: Array.from({ length: 8 }, place), walk: i % 4 ? 3.5 : 7 },
  ]);
  const world = {
    kiln: 1,
    creations: { cave: cave(dabs) },
    characters: Object.fromEntries(characters),
  };
  return new Simulation(readWorld('cave', JSON.stringify(world)), { players: 0 });
}

function meanSpeedOf(simulation: Simulation): number {
  const { characters } = simulation.snapshot();
  return characters.reduce((sum, { velocity }) => sum + levelLength(velocity), 0) / CHARACTERS;
}

/** Means over so many ticks. */
function timed(simulation: Simulation, count: number): { ms: number; speed: number } {
  const start = process.cpuUsage();
  const speeds: number[] = [];
  for (let tick = 0; tick < count; tick++) {
    simulation.step();
    if (tick % SPEED_EVERY === 0) speeds.push(meanSpeedOf(simulation));
  }
  const { user, system } = process.cpuUsage(start);
  const speed = speeds.reduce((sum, each) => sum + each) / speeds.length;
  return { ms: (user + system) / 1000 / count, speed };
}

const rows = [1000, 10_000].map((dabs) => {
  const simulation = simulationOf(dabs);
  const [opening, steady] = [OPENING, ticks].map((count) => timed(simulation, count));
  const pace = 1000 / simulation.rate / steady.ms;
  if (pace < LEAST_PACE) process.exitCode = 1;
  const peak = process.resourceUsage().maxRSS / 1024;
  const figures = [opening.ms, steady.ms, pace, steady.speed, peak].map((each) => rounded(each));
  return [dabs, ...figures, simulation.hash(), pace < LEAST_PACE ? 'MISSED' : 'holds'];
});
console.log(
  `${cpus()[0].model}, Node ${process.version}, ${CHARACTERS} characters, ${ticks} ticks`,
);
console.log(
  table(
    [
      'dabs',
      'opening ms',
      'ms a tick',
      '× real time',
      'mean m/s',
      'peak MB',
      'hash',
      `at least ${LEAST_PACE}`,
    ],
    rows,
  ),
);
