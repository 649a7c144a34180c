import { basename, resolve } from 'node:path';

import { enclosingAll, sizeOf } from '../../shared/geometry/box';
import {
  type BakeState,
  type CreationStatus,
  MOST_SELECTED_LISTED,
  type Problem,
  type Prompt,
  type Status,
} from '../../shared/protocol/status';
import type { Bakery } from '../bake/bakery';
import { type Part, partsOf } from '../bake/parts';
import type { KeptDocument } from './kept-document';

const versions = new WeakMap<object, number>();
let lastVersion = 0;

function versionOf(part: object | undefined): number {
  if (part && !versions.has(part)) versions.set(part, ++lastVersion);
  return part ? versions.get(part)! : 0;
}

/** A creation is in the first of these states that one of its parts is in. */
const STATES: readonly BakeState[] = ['baking', 'refused', 'cancelled', 'baked'];

function statusOfParts(
  parts: readonly Part[],
  bakery: Bakery,
  materials: object | undefined,
): Omit<CreationStatus, 'name' | 'placements'> {
  const shown = parts.map(({ key }) => bakery.shown(key));
  const bounds = enclosingAll(shown.flatMap((bake) => bake?.bounds ?? []));
  return {
    look: `${shown.map((bake) => bake?.id).join()} ${versionOf(materials)}`,
    size: bounds && sizeOf(bounds),
    cell: parts[0].bake.cell,
    state: STATES.find((state) => parts.some(({ bake }) => bake.state === state))!,
    triangles: shown.reduce((sum, bake) => sum + (bake?.triangles ?? 0), 0),
    warned: parts.some(({ bake }) => bake.warnings.length > 0),
    groups: parts.flatMap(({ group, path, bake: { cell, state } }, i) => {
      if (group === undefined) return [];
      const { triangles = 0, bounds: box } = shown[i] ?? {};
      return { name: group, path, cell, state, triangles, size: box && sizeOf(box) };
    }),
  };
}

/** Its cost grows with the number of parts, and not with placements, nodes or history. */
export function statusOf(
  { edited, file, isDirty, conflict, offer }: KeptDocument,
  bakery: Bakery,
  problems: readonly Problem[],
  prompt: Prompt | undefined,
): Status {
  const { document, placements, history, selection } = edited;
  const shown = Object.keys(document.creations).filter((name) => bakery.bakes.creations.has(name));
  return {
    path: resolve(file.path),
    title: basename(file.path),
    untitled: file.isUntitled,
    progress: bakery.progress,
    sampler: bakery.sampler.name,
    creations: shown.map((name) => ({
      name,
      placements: placements.copies.get(name) ?? 0,
      ...statusOfParts(partsOf(bakery.bakes, name), bakery, document.materials),
    })),
    cameras: Object.keys(document.cameras ?? {}),
    problems: problems.filter(({ severity }) => severity !== 'cancelled'),
    dirty: isDirty,
    undo: history.done.at(-1)?.label,
    redo: history.undone.at(-1)?.label,
    steps: history.done.length,
    selection: {
      placements: selection.placements.slice(0, MOST_SELECTED_LISTED),
      nodes: selection.nodes.slice(0, MOST_SELECTED_LISTED),
      count: selection.placements.length + selection.nodes.length,
    },
    conflict,
    recovery: offer,
    prompt,
  };
}
