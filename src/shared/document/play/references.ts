/** The names and ids that the keys of play refer to. */
import { quoted, suggestion } from '../../wording';
import type { Fault, KeyPath } from '../fault';
import { valueAt } from '../json';
import type { World } from '../schema';
import { FACE_RECORDS } from '../views/references';

/** The world's records whose entries can have a placement as their `parent`. */
export const PARENTED_RECORDS = ['empties', 'spawns', 'teleports', ...FACE_RECORDS] as const;

function under(world: object, section: string, key: string): KeyPath[] {
  return Object.keys(valueAt(world, [section]) ?? {}).map((name) => [section, name, key]);
}

function figureKeys(world: object): KeyPath[] {
  return [['play', 'player', 'figure'], ...under(world, 'characters', 'figure')];
}

function placeKeys(world: object): KeyPath[] {
  return [['play', 'spawn'], ...under(world, 'teleports', 'to')];
}

/** The keys that name this creation, spawn point or empty. A spawn point hides an empty of its name. */
export function playReferencesTo(world: object, [section, name]: KeyPath): KeyPath[] {
  const isPlace =
    section === 'spawns' || (section === 'empties' && !valueAt(world, ['spawns', name]));
  const keys = section === 'creations' ? figureKeys(world) : isPlace ? placeKeys(world) : [];
  return keys.filter((path) => valueAt(world, path) === name);
}

function* unknownNames(
  world: World,
  keys: readonly KeyPath[],
  kind: string,
  known: readonly object[],
): Generator<Fault> {
  for (const path of keys) {
    const name = valueAt(world, path) as string | undefined;
    if (name === undefined || known.some((each) => Object.hasOwn(each, name))) continue;
    const hint = suggestion(name, known.flatMap(Object.keys));
    yield { path, cause: `no ${kind} is named ${quoted(name)}. ${hint}` };
  }
}

export function* faultsOfPlay(world: World): Generator<Fault> {
  const { creations, spawns = {}, empties = {} } = world;
  yield* unknownNames(world, figureKeys(world), 'creation', [creations]);
  yield* unknownNames(world, placeKeys(world), 'spawn point or empty', [spawns, empties]);
}
