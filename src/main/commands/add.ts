import type { KeyPath } from '../../shared/document/fault';
import { canonicalName, type JsonObject } from '../../shared/document/json';
import { NAMED_KINDS, PART_KINDS } from '../../shared/document/paths';
import { quoted } from '../../shared/wording';
import { shapesOf } from '../edit/structure';
import { type Target, Targets } from '../edit/targets';
import type { Host } from '../host';
import { entryNamed } from '../open-world';
import { object, optional, target, text } from './arguments';
import { type Answer, type Command, defineCommand } from './command';
import { carriedOut } from './planned';

/** Adds at the end of a list, or under a new name. A section that the world lacks comes too. */
export function add(
  host: Host,
  label: string,
  owner: KeyPath,
  value: JsonObject,
  name?: string,
): Answer {
  const entries = new Targets(host.edited).at(owner) as unknown[] | undefined;
  const path = [...owner, name === undefined ? (entries?.length ?? 0) : canonicalName(name)];
  const section = { op: 'set', path: owner, value: name === undefined ? [] : {} } as const;
  const ops = [...(entries ? [] : [section]), { op: 'insert', path, value } as const];
  return carriedOut(host, label, { ops, made: [path] });
}

function addNode(host: Host, into: Target, node: JsonObject): Answer {
  const targets = new Targets(host.edited);
  const kind = typeof node.shape === 'string' ? node.shape : 'group';
  return add(host, `Add ${kind}`, shapesOf(targets, targets.ownerPathOf(into)), node);
}

/** @param least Keys that it gets unless KEYS has them, after those. The `usual` ones come before. */
function namedAdder(
  section: keyof typeof NAMED_KINDS,
  summary: string,
  least: JsonObject = {},
  usual: JsonObject = {},
): Command {
  const kind = (least.type as string | undefined) ?? NAMED_KINDS[section];
  return defineCommand({
    name: `world.add ${kind.split(' ')[0]}`,
    summary,
    args: { name: text, keys: optional(object) },
    run: ({ name, keys }, { host }) =>
      add(
        host,
        `Add ${kind} ${quoted(name)}`,
        [section],
        { ...usual, ...keys, ...least, ...keys },
        name,
      ),
  });
}

function partsOf(host: Host, creation: string, section: keyof typeof PART_KINDS): KeyPath {
  entryNamed(host.world, 'creation', host.world.document.creations, creation);
  return ['creations', canonicalName(creation), section];
}

function rigAdder(section: 'slots' | 'clips', summary: string): Command {
  const kind = PART_KINDS[section];
  return defineCommand({
    name: `world.add ${kind}`,
    summary,
    args: { creation: text, name: text, keys: optional(object) },
    run: ({ creation, name, keys = {} }, { host }) =>
      add(host, `Add ${kind} ${quoted(name)}`, partsOf(host, creation, section), keys, name),
  });
}

export const addCommands = [
  defineCommand({
    name: 'world.add shape',
    summary:
      'Adds a node such as `{"shape": "sphere", "radius": 1}` at the end of INTO, which is a creation\'s name or a group.',
    args: { into: target, keys: object },
    run: ({ into, keys }, { host }) => addNode(host, into, keys),
  }),

  defineCommand({
    name: 'world.add group',
    summary: 'Adds a group at the end of INTO. It is empty unless KEYS has `shapes`.',
    args: { into: target, keys: optional(object) },
    run: ({ into, keys }, { host }) => addNode(host, into, { ...keys, shapes: keys?.shapes ?? [] }),
  }),

  namedAdder('creations', 'Adds a creation. It is empty unless KEYS has `shapes`.', { shapes: [] }),

  defineCommand({
    name: 'world.add placement',
    summary: 'Places a linked copy of a creation, and answers with its id.',
    args: { creation: text, keys: optional(object) },
    run: ({ creation, keys }, { host }) =>
      add(host, `Place ${quoted(creation)}`, ['placements'], { id: keys?.id, creation, ...keys }),
  }),

  namedAdder('materials', 'Adds a material.'),

  defineCommand({
    name: 'world.add light',
    summary: 'Adds a light such as `{"type": "sun", "direction": [-1, -2, -1]}`.',
    args: { keys: object },
    run: ({ keys }, { host }) => add(host, 'Add light', ['lights'], keys),
  }),

  defineCommand({
    name: 'world.add fog',
    summary: 'Adds a fog volume such as `{"shape": "ellipsoid", "size": [6, 2, 6]}`.',
    args: { keys: optional(object) },
    run: ({ keys = {} }, { host }) => add(host, 'Add fog volume', ['fogVolumes'], keys),
  }),

  namedAdder('cameras', 'Adds a camera. KEYS needs a `position`.'),

  namedAdder('empties', 'Adds an empty: a place with no solid, such as a socket.'),

  defineCommand({
    name: 'world.add paint',
    summary: 'Adds a paint such as `{"color": "#2060c0", "size": [1, 1, 1]}`.',
    args: { keys: optional(object) },
    run: ({ keys = {} }, { host }) => add(host, 'Add paint', ['paints'], keys),
  }),

  namedAdder(
    'screens',
    'Adds a screen, such as `{"type": "camera", "camera": "main"}`.',
    {},
    { type: 'color' },
  ),
  namedAdder('openings', 'Adds a mirror.', { type: 'mirror' }),
  namedAdder('openings', 'Adds a window onto another place, such as `{"to": "porch"}`.', {
    type: 'window',
  }),
  namedAdder('openings', 'Adds a portal, such as `{"world": "garden.world.json"}`.', {
    type: 'portal',
  }),
  namedAdder('decals', 'Adds a decal, such as `{"text": "EXIT"}`.'),
  namedAdder('layouts', 'Adds a layout. Without `panes` it has one, for the first seat.', {
    panes: [{ type: 'seat' }],
  }),

  namedAdder('spawns', 'Adds a spawn point.'),
  namedAdder('teleports', 'Adds a teleport, such as `{"to": "start"}`.'),
  namedAdder('characters', 'Adds a character.'),
  rigAdder('slots', 'Adds a motion slot to a creation, such as `{"pivot": [0, 1, 0]}`.'),
  rigAdder('clips', 'Adds a clip to a creation. `world.key set` gives it keys.'),

  defineCommand({
    name: 'world.add collider',
    summary: 'Adds a collider such as `{"shape": "sphere", "radius": 1}` to a creation.',
    args: { creation: text, keys: object },
    run: ({ creation, keys }, { host }) =>
      add(host, 'Add collider', partsOf(host, creation, 'colliders'), keys),
  }),
];
