/** Finds what a command's TARGET names. */
import { type KeyPath, pointerOf, shownPointer } from '../../shared/document/fault';
import {
  canonicalName,
  childOf,
  isList,
  type JsonObject,
  valueAt,
} from '../../shared/document/json';
import {
  isNamedPath,
  isPartPath,
  isPlacementPath,
  NAMED_KINDS,
  PART_KINDS,
} from '../../shared/document/paths';
import { eachNode, nodeAddressOf, pathOfNode } from '../../shared/document/selection';
import { isLocked } from '../../shared/document/written';
import type { Selection } from '../../shared/protocol/edits';
import { Refusal } from '../../shared/refusal';
import { quoted, suggestion } from '../../shared/wording';
import type { EditedDocument } from './edited-document';

/** A placement's id, a node's id, or a JSON Pointer. */
export type Target = number | string;

/** The keys for the steps of a JSON Pointer, which are numbers where they step into a list. */
export function pathBelow(start: unknown, steps: readonly string[]): KeyPath {
  let value = start;
  return steps.map((step) => {
    const name = canonicalName(step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const key = isList(value) && /^(0|[1-9]\d*)$/.test(name) ? Number(name) : name;
    value = childOf(value, key);
    return key;
  });
}

/** Reads one version of a document, in which implicit placements stand as if they were written. */
export class Targets {
  readonly written: JsonObject;

  private nodesById: Map<string, KeyPath[]> | undefined;
  private placesById: Map<number, number> | undefined;
  private lookups = 0;

  constructor(readonly edited: EditedDocument) {
    this.written = { placements: edited.placements.entries, ...edited.written };
  }

  refuse(cause: string, path?: KeyPath): never {
    throw new Refusal(`${this.edited.name}: ${path ? `${shownPointer(path)}: ` : ''}${cause}`);
  }

  at(path: KeyPath): unknown {
    return valueAt(this.written, path);
  }

  /** Something is at the path that it gives. */
  pathOf(target: Target): KeyPath {
    if (typeof target === 'number') return this.placementPath(target);
    if (target !== '' && !target.startsWith('/')) return this.nodePath(canonicalName(target));
    const path = this.below([], target.split('/').slice(1));
    const missing = path.findIndex((_, i) => this.at(path.slice(0, i + 1)) === undefined);
    if (missing < 0) return path;
    const owner = this.at(path.slice(0, missing));
    const advice = isList(owner)
      ? `The list has ${owner.length}, counted from 0.`
      : suggestion(String(path[missing]), typeof owner === 'object' ? Object.keys(owner!) : []);
    this.refuse(`nothing is there. ${advice}`, path.slice(0, missing + 1));
  }

  /** Of these targets; or without any, of the selection, which must not be empty. */
  chosen(targets: readonly Target[] | undefined): KeyPath[] {
    if (targets) return targets.map((target) => this.pathOf(target));
    const { placements, nodes } = this.edited.selection;
    if (placements.length + nodes.length === 0) this.refuse('nothing is selected');
    return [...placements.map((id) => this.placementPath(id)), ...nodes.map(pathOfNode)];
  }

  /** As `chosen`, but it refuses what is neither a placement nor a node. */
  chosenSolids(targets: readonly Target[] | undefined): KeyPath[] {
    const paths = this.chosen(targets);
    const other = paths.find((path) => !isPlacementPath(path) && !nodeAddressOf(path));
    if (other) this.refuse('this works on only placements and nodes', other);
    return paths;
  }

  /** Gives the same paths, or refuses. */
  unlocked(paths: readonly KeyPath[]): readonly KeyPath[] {
    const locked = paths.find((path) => isLocked(this.written, path));
    if (locked) this.refuse(`${this.describe(locked)} is locked. Unlock it first.`);
    return paths;
  }

  /** Where nodes can go, a creation's plain name serves as well. */
  ownerPathOf(target: Target): KeyPath {
    const creation = ['creations', canonicalName(String(target))];
    return this.at(creation) ? creation : this.pathOf(target);
  }

  /** Goes on from `start` by the steps of a JSON Pointer, whether or not anything is there. */
  below(start: KeyPath, steps: readonly string[]): KeyPath {
    return [...start, ...pathBelow(this.at(start), steps)];
  }

  placementPath(id: number): KeyPath {
    const { placements } = this.edited;
    const entry = placements.get(id) ?? this.refuse(`no placement has the id ${id}`);
    // A few searches cost less than an index.
    if (++this.lookups < 64) return ['placements', placements.entries.indexOf(entry)];
    this.placesById ??= new Map(placements.entries.map((each, i) => [each.id, i]));
    return ['placements', this.placesById.get(id)!];
  }

  placementId(path: KeyPath): number {
    return this.edited.placements.entries[path[1] as number].id;
  }

  /** Of the placements and nodes among these paths. */
  selectionOf(paths: readonly KeyPath[]): Selection {
    return {
      placements: paths.filter(isPlacementPath).map((path) => this.placementId(path)),
      nodes: paths.flatMap((path) => nodeAddressOf(path) ?? []),
    };
  }

  /** Such as `placement 7`, `box "lid"` or `material "stone"`. */
  describe(path: KeyPath): string {
    if (isPlacementPath(path)) return `placement ${this.placementId(path)}`;
    if (isNamedPath(path))
      return `${NAMED_KINDS[path[0] as keyof typeof NAMED_KINDS]} ${quoted(String(path[1]))}`;
    if (isPartPath(path) && typeof path[3] === 'string')
      return `${PART_KINDS[path[2] as keyof typeof PART_KINDS]} ${quoted(path[3])}`;
    if (!nodeAddressOf(path)) return shownPointer(path);
    const { shape = 'group', id, name = id } = this.at(path) as Partial<Record<string, string>>;
    return name === undefined ? shape : `${shape} ${quoted(name)}`;
  }

  private nodePath(id: string): KeyPath {
    const paths = this.nodes().get(id) ?? [];
    if (paths.length === 1) return paths[0];
    if (paths.length > 1) {
      const pointers = paths.slice(0, 8).map(shownPointer).join(', ');
      this.refuse(`several creations have a node ${quoted(id)}. Use its pointer: ${pointers}`);
    }
    const section = Object.keys(NAMED_KINDS).find((key) => this.at([key, id]) !== undefined);
    const advice = section
      ? `Did you mean ${quoted(pointerOf([section, id]))}?`
      : suggestion(id, [...this.nodes().keys()]);
    this.refuse(`no node has the id ${quoted(id)}. ${advice}`);
  }

  private nodes(): Map<string, KeyPath[]> {
    if (this.nodesById) return this.nodesById;
    const nodes = new Map<string, KeyPath[]>();
    for (const [name, creation] of Object.entries(this.written.creations as JsonObject)) {
      eachNode(creation, ['creations', name], ({ id }, path) => {
        if (typeof id === 'string' && !nodes.get(id)?.push(path)) nodes.set(id, [path]);
      });
    }
    return (this.nodesById = nodes);
  }
}
