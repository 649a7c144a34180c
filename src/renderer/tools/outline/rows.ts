/** A document as the flat list of rows that the outliner shows. */
import { originOf } from '../../../shared/document/draft';
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import {
  isPartPath,
  isPlacementPath,
  PART_KINDS,
  PLACE_RECORDS,
} from '../../../shared/document/paths';
import { FACE_RECORDS } from '../../../shared/document/views/references';
import { entryAt, lineageOf, placementsIn } from '../../../shared/document/written';
import { labelOf, variantOf } from './labels';

export const SECTIONS = [
  'placements',
  'creations',
  'materials',
  'lights',
  'fogVolumes',
  'paints',
  'cameras',
  'screens',
  'openings',
  'decals',
  'shaderPanes',
  'layouts',
  'empties',
  'spawns',
  'teleports',
  'characters',
] as const;

/** These are listed only once a world has them. */
const OPTIONAL_SECTIONS = [
  'fogVolumes',
  'paints',
  'shaderPanes',
  'layouts',
  ...FACE_RECORDS,
  ...PLACE_RECORDS,
];

/** It holds no values, which are read when it is drawn, so most edits leave the rows as they are. */
export interface Row {
  readonly role: 'section' | 'folder' | 'thing';
  /** It stays the same when edits move the thing. */
  readonly key: string;
  /** A folder's is that of its first node. */
  readonly path: KeyPath;
  readonly depth: number;
  /** How many things a section or a folder holds. */
  readonly count?: number;
  /** Missing if nothing lies below it. */
  readonly isOpen?: boolean;
  /** The id of the placement that a node is listed under. */
  readonly via?: number;
}

/** By key: the rows that the user has opened or closed. */
export type Openings = ReadonlyMap<string, boolean>;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

function nodeKey(owner: string, node: object, role = 'n'): string {
  const origin = originOf(node);
  if (!serials.has(origin)) serials.set(origin, ++lastSerial);
  return `${role}${serials.get(origin)} ${owner}`;
}

function topKey(path: KeyPath, entry: JsonObject): string {
  return isPlacementPath(path) ? `p${entry.id as number}` : path.join('/');
}

function shapesIn(entry: JsonObject): readonly JsonObject[] {
  return (entry.shapes ?? []) as JsonObject[];
}

function namesOf(entries: object): (string | number)[] {
  return Array.isArray(entries) ? [...entries.keys()] : Object.keys(entries);
}

function partKey(owner: string, path: KeyPath): string {
  return `${path[2]}/${path[3]} ${owner}`;
}

class Outline {
  readonly rows: Row[] = [];
  /** By the id of their parent: the indices of placements. */
  private readonly children = new Map<number | undefined, number[]>();

  constructor(
    private readonly document: JsonObject,
    private readonly openings: Openings,
    private readonly words: readonly string[],
  ) {
    placementsIn(document).forEach(({ parent }, i) => {
      if (!this.children.get(parent)?.push(i)) this.children.set(parent, [i]);
    });
    for (const section of SECTIONS)
      if (!OPTIONAL_SECTIONS.includes(section) || document[section]) this.addSection(section);
  }

  private addSection(section: (typeof SECTIONS)[number]): void {
    const entries = entryAt(this.document, [section]) ?? {};
    const hasSky = section === 'lights' && this.document.sky !== undefined;
    const size = Array.isArray(entries) ? entries.length : Object.keys(entries).length;
    const count = size + Number(hasSky);
    this.add(
      { role: 'section', key: section, path: [section], depth: 0, count },
      true,
      () => '',
      () => {
        if (section === 'placements') return this.addPlacements(undefined, 1);
        for (const name of namesOf(entries))
          this.addTop([section, name], entries[name] as JsonObject);
        if (hasSky) this.addTop(['sky'], this.document.sky as JsonObject);
      },
    );
  }

  private addTop(path: KeyPath, entry: JsonObject): void {
    const key = topKey(path, entry);
    const isFilled =
      shapesIn(entry).length > 0 || Object.keys(PART_KINDS).some((part) => entry[part]);
    const fill = isFilled ? () => this.addContents(path, key, 2) : undefined;
    this.add({ role: 'thing', key, path, depth: 1 }, false, () => labelOf(path, entry), fill);
  }

  private addPlacements(parent: number | undefined, depth: number): void {
    const placements = placementsIn(this.document);
    for (const index of this.children.get(parent) ?? []) {
      const [entry, path] = [placements[index], ['placements', index]];
      const { id, name = '', creation } = entry;
      const key = topKey(path, entry);
      this.add(
        { role: 'thing', key, path, depth },
        false,
        () => `${name} ${creation} #${id}`,
        () => {
          this.addPlacements(id, depth + 1);
          // A search finds each node once, under its creation.
          if (this.words.length === 0)
            this.addContents(['creations', creation], key, depth + 1, id);
        },
      );
    }
  }

  /** A creation's nodes, and then its slots, clips and colliders. */
  private addContents(creation: KeyPath, owner: string, depth: number, via?: number): void {
    this.addNodes(creation, owner, depth, via);
    for (const part of Object.keys(PART_KINDS)) {
      for (const name of namesOf(entryAt(this.document, [...creation, part]) ?? {})) {
        const path = [...creation, part, name];
        const row = { role: 'thing', key: partKey(owner, path), path, depth, via } as const;
        this.add(row, false, () => `${labelOf(path, entryAt(this.document, path)!)} ${part}`);
      }
    }
  }

  private addNodes(list: KeyPath, owner: string, depth: number, via?: number): void {
    const nodes = shapesIn(entryAt(this.document, list)!);
    const addNode = (index: number, level: number): void => {
      const [node, path] = [nodes[index], [...list, 'shapes', index]];
      const row = { role: 'thing', key: nodeKey(owner, node), path, depth: level, via } as const;
      const fill =
        shapesIn(node).length > 0 ? () => this.addNodes(path, owner, level + 1, via) : undefined;
      this.add(row, true, () => `${labelOf(path, node)} ${variantOf(node) ?? ''}`, fill);
    };
    for (let first = 0, count = 1; first < nodes.length; first += count, count = 1) {
      const folder = nodes[first].folder as string | undefined;
      if (folder === undefined) {
        addNode(first, depth);
        continue;
      }
      while (nodes[first + count]?.folder === folder) count++;
      const [key, path] = [nodeKey(owner, nodes[first], 'f'), [...list, 'shapes', first]];
      this.add(
        { role: 'folder', key, path, depth, count, via },
        true,
        () => folder,
        () => {
          for (let i = 0; i < count; i++) addNode(first + i, depth + 1);
        },
      );
    }
  }

  /** During a search, a row stays if it matches or leads to one that does. */
  private add(row: Row, opensAtFirst: boolean, text: () => string, fill?: () => void): void {
    const { rows, words } = this;
    const isOpen = fill && (words.length > 0 || (this.openings.get(row.key) ?? opensAtFirst));
    const length = rows.push(Object.assign(row, { isOpen }));
    if (isOpen) fill();
    if (words.length === 0 || rows.length > length) return;
    const lowered = text().toLowerCase();
    if (words.every((word) => lowered.includes(word))) Object.assign(row, { isOpen: undefined });
    else rows.pop();
  }
}

export function outlineRows(document: JsonObject, openings: Openings, search = ''): Row[] {
  return new Outline(document, openings, search.toLowerCase().match(/\S+/g) ?? []).rows;
}

/** What a row stands for: a folder for its nodes, and a section for nothing. */
export function pathsOfRow({ role, path, count = 0 }: Row): KeyPath[] {
  if (role !== 'folder') return role === 'thing' ? [path] : [];
  return Array.from({ length: count }, (_, i) => [...path.slice(0, -1), Number(path.at(-1)) + i]);
}

/**
 * The keys of the rows from a section down to a thing, whose own is the last.
 * @param via The path of a placement, to find a node under that and not under its creation.
 */
export function keysDownTo(document: JsonObject, path: KeyPath, via?: KeyPath): string[] {
  // A lamp or a place is listed in its own section, whatever its parent.
  const lineage =
    path.length <= 2 && !isPlacementPath(path) ? [path] : lineageOf(document, path).reverse();
  if (path.length <= 2) {
    const section = path[0] === 'sky' ? 'lights' : String(path[0]);
    return [section, ...lineage.map((each) => topKey(each, entryAt(document, each)!))];
  }
  const above = keysDownTo(document, via ?? path.slice(0, 2));
  const owner = above.at(-1)!;
  if (isPartPath(path)) return [...above, partKey(owner, path)];
  const below = lineage.flatMap((each) => {
    const nodes = shapesIn(entryAt(document, each.slice(0, -2))!);
    let first = Number(each.at(-1));
    const node = nodes[first];
    if (node.folder === undefined) return [nodeKey(owner, node)];
    while (nodes[first - 1]?.folder === node.folder) first--;
    return [nodeKey(owner, nodes[first], 'f'), nodeKey(owner, node)];
  });
  return [...above, ...below];
}
