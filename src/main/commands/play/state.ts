import type { Vector } from '../../../shared/geometry/vector';
import type { BodyPose, CharacterPose, Snapshot } from '../../../shared/sim/snapshot';
import { HOME } from '../../../shared/views/faces';
import { quoted } from '../../../shared/wording';
import { defineCommand } from '../command';
import { running } from './running';

function written(vector: Vector): string {
  return `[${vector.map((value) => Number(value.toFixed(3)) + 0).join(', ')}]`;
}

function line(name: string, mover: BodyPose | CharacterPose, state: string): string {
  const { native, world, position, velocity } = mover;
  const of = native === HOME ? '' : ` of ${quoted(native)}`;
  const where = world === native ? '' : ` in ${world === HOME ? 'the open world' : quoted(world)}`;
  return `${name}${of}${where} at ${written(position)}, velocity ${written(velocity)}, ${state}`;
}

function describe({ tick, characters, bodies }: Snapshot): string {
  return [
    `tick ${tick}`,
    ...characters.map((each) => line(each.name, each, each.gait)),
    ...bodies.map((each) => line(`placement ${each.id}`, each, each.asleep ? 'asleep' : 'awake')),
  ].join('\n');
}

export const stateCommands = [
  defineCommand({
    name: 'world.bodies',
    summary: 'Lists where the characters and the bodies are, in which world, and how they move.',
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
