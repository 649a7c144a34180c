import type { Vector } from '../../../shared/geometry/vector';
import type { Snapshot } from '../../../shared/sim/snapshot';
import { defineCommand } from '../command';
import { running } from './running';

function written(vector: Vector): string {
  return `[${vector.map((value) => Number(value.toFixed(3)) + 0).join(', ')}]`;
}

function describe({ tick, characters, bodies }: Snapshot): string {
  const line = (name: string, place: Vector, velocity: Vector, state: string): string =>
    `${name} at ${written(place)}, velocity ${written(velocity)}, ${state}`;
  return [
    `tick ${tick}`,
    ...characters.map(({ name, position, velocity, gait }) => line(name, position, velocity, gait)),
    ...bodies.map(({ id, position, velocity, asleep }) =>
      line(`placement ${id}`, position, velocity, asleep ? 'asleep' : 'awake'),
    ),
  ].join('\n');
}

export const stateCommands = [
  defineCommand({
    name: 'world.bodies',
    summary: 'Lists where the characters and the bodies are, and how they move.',
    args: {},
    async run(_args, context) {
      const data = (await running(context)).simulation.snapshot();
      return { text: describe(data), data };
    },
  }),

  defineCommand({
    name: 'world.hash',
    summary: "Prints the tick and a hash of the simulation's whole state.",
    args: {},
    async run(_args, context) {
      const run = await running(context);
      const data = { tick: run.tick, hash: run.simulation.hash() };
      return { text: `tick ${data.tick}: ${data.hash}`, data };
    },
  }),
];
