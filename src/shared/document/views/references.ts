/** The names and the files that the keys of views refer to. A name that leads nowhere is a warning, and no fault. */
import { quoted, suggestion } from '../../wording';
import type { KeyPath } from '../fault';
import { type JsonObject, valueAt } from '../json';

/** The world's records whose entries are faces. */
export const FACE_RECORDS = ['screens', 'openings', 'decals'] as const;

/** Where an opening can lead. An earlier section hides the same name in a later one. */
export const EXIT_RECORDS = ['openings', 'spawns', 'empties'] as const;

function within(world: object, ...owner: KeyPath): KeyPath[] {
  const entries = valueAt(world, owner) ?? {};
  const keys = Array.isArray(entries) ? [...entries.keys()] : Object.keys(entries);
  return keys.map((key) => [...owner, key]);
}

/** All that can show a camera, a shader pane or a file. */
function showers(world: object): KeyPath[] {
  return [
    ...within(world, 'screens'),
    ...within(world, 'shaderPanes').flatMap((pane) => within(world, ...pane, 'images')),
    ...within(world, 'layouts').flatMap((layout) => within(world, ...layout, 'panes')),
  ];
}

function inThisWorld(world: object, owners: readonly KeyPath[], key: string): KeyPath[] {
  return owners.flatMap((path) => (valueAt(world, [...path, 'world']) ? [] : [[...path, key]]));
}

interface Naming {
  readonly kind: string;
  readonly sections: readonly string[];
  readonly keys: (world: object) => KeyPath[];
}

const NAMINGS: readonly Naming[] = [
  {
    kind: 'camera',
    sections: ['cameras'],
    keys: (world) => inThisWorld(world, [...showers(world), ['sky', 'view']], 'camera'),
  },
  {
    kind: 'shader pane',
    sections: ['shaderPanes'],
    keys: (world) => inThisWorld(world, showers(world), 'pane'),
  },
  {
    kind: 'opening, spawn point or empty',
    sections: EXIT_RECORDS,
    keys: (world) => inThisWorld(world, within(world, 'openings'), 'to'),
  },
  {
    kind: 'character',
    sections: ['characters'],
    keys: (world) =>
      within(world, 'cameras')
        .map((camera) => [...camera, 'move', 'character'])
        .filter((path) => !/^player [1-4]$/.test(String(valueAt(world, path)))),
  },
];

function sectionWith(world: object, { sections }: Naming, name: string): string | undefined {
  return sections.find((section) => valueAt(world, [section, name]) !== undefined);
}

/** The keys that name this entry. */
export function viewReferencesTo(world: object, [section, name]: KeyPath): KeyPath[] {
  return NAMINGS.filter((naming) => sectionWith(world, naming, String(name)) === section)
    .flatMap(({ keys }) => keys(world))
    .filter((path) => valueAt(world, path) === name);
}

export function unknownViewNames(world: object): { path: KeyPath; cause: string }[] {
  return NAMINGS.flatMap((naming) =>
    naming.keys(world).flatMap((path) => {
      const name = valueAt(world, path) as string | undefined;
      if (name === undefined || sectionWith(world, naming, name)) return [];
      const known = naming.sections.flatMap((key) => Object.keys(valueAt(world, [key]) ?? {}));
      const cause = `no ${naming.kind} is named ${quoted(name)}. ${suggestion(name, known)}`;
      return { path, cause: cause.trim() };
    }),
  );
}

function namesAt(world: object, owners: readonly KeyPath[], keys: readonly string[]): string[] {
  const entries = owners.map((path) => valueAt(world, path) as JsonObject | undefined);
  const names = entries.flatMap((entry) => keys.map((key) => entry?.[key] as string | undefined));
  return [...new Set(names.flatMap((name) => name || []))];
}

/** Images, videos, fonts and shaders. */
export function viewFileNamesOf(world: object): string[] {
  const owners = [...showers(world), ...within(world, 'decals'), ...within(world, 'shaderPanes')];
  return namesAt(world, owners, ['file', 'font']);
}

export function farWorldNamesOf(world: object): string[] {
  const shown = within(world, 'openings').filter((path) => !valueAt(world, [...path, 'hidden']));
  return namesAt(world, [...shown, ['sky', 'view']], ['world']);
}

/** With those behind hidden openings. */
export function everyFarWorldNameOf(world: object): string[] {
  return namesAt(world, [...within(world, 'openings'), ['sky', 'view']], ['world']);
}
