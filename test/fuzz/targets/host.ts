/** A real host for the console's and the protocol's fuzzers, less what is slow or reaches out by right. */
import { writeFileSync } from 'node:fs';

import { COMMANDS } from '../../../src/main/commands/table';
import { Host } from '../../../src/main/host';
import { creationSchema } from '../../../src/shared/document/schema';
import { Refusal } from '../../../src/shared/refusal';

export const WORLD = JSON.stringify({
  kiln: 1,
  materials: { a: { color: '#123' } },
  creations: {
    a: {
      slots: { arm: {} },
      clips: { wave: { tracks: { arm: [{ time: 0 }, { time: 1, rotation: [0, 0, 30] }] } } },
      shapes: [
        { id: 'n0', shape: 'sphere', radius: 1, material: 'a' },
        { id: 'n1', slot: 'arm', shapes: [{ id: 'n2', shape: 'box', size: [1, 2, 1] }] },
      ],
    },
    b: { shapes: [{ id: 'n3', shape: 'sphere', radius: 1 }] },
  },
  placements: [
    { id: 0, creation: 'a' },
    { id: 3, creation: 'b', parent: 0, position: [3, 0, 0] },
  ],
  lights: [{ type: 'sun', direction: [0, -1, 0] }],
  cameras: { main: { position: [0, 1, 5] } },
});

/** These take as long as they are told to, write files or open a GPU. Their arguments are still read. */
const UNRUN =
  /^(world\.(play|input|audit|budget|sampler|new|shaders|materials\.new)|pipeline\.new)/;

/** Whatever a command throws that is no refusal. `runCommands` keeps only its message. */
export const faults = [];

function watched(work) {
  const note = (error) => {
    if (!(error instanceof Refusal)) faults.push(error);
    throw error;
  };
  return (...args) => {
    try {
      const result = work(...args);
      return result instanceof Promise ? result.catch(note) : result;
    } catch (error) {
      note(error);
    }
  };
}

const unrun = () => Promise.reject(new Refusal('not run here'));

export async function openHost() {
  for (const command of COMMANDS) {
    const { name, args, run } = command;
    command.run = UNRUN.test(name) || args.path || args.dir ? unrun : watched(run);
    for (const [key, argument] of Object.entries(args))
      args[key] = { ...argument, read: watched(argument.read) };
  }
  writeFileSync('w.world.json', WORLD);
  const host = await Host.open('w.world.json', {
    threads: 1,
    cache: false,
    cacheMemory: 10,
    cell: 0.5,
  });
  // A damaged radius can be a fair request for a huge bake.
  const pebble = creationSchema.parse({ cell: 0.5, shapes: [{ shape: 'sphere', radius: 1 }] });
  const want = host.bakery.want.bind(host.bakery);
  host.bakery.want = (wanted, cause) =>
    want(new Map([...wanted.keys()].map((name) => [name, pebble])), cause);
  await host.open('w.world.json');
  await host.bakery.settled();
  return host;
}

/** Takes back every step, which must lead to the first text. Gives that text. */
export function rewind({ edited }) {
  while (edited.undo() !== undefined);
  edited.select({ placements: [0], nodes: [] });
  return edited.text();
}
