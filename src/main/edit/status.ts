import { basename, resolve } from 'node:path';

import { sizeOf } from '../../shared/geometry/box';
import {
  MOST_SELECTED_LISTED,
  type Problem,
  type Prompt,
  type Status,
} from '../../shared/protocol/status';
import type { Bakery } from '../bake/bakery';
import type { KeptDocument } from './kept-document';

const versions = new WeakMap<object, number>();
let lastVersion = 0;

function versionOf(part: object | undefined): number {
  if (part && !versions.has(part)) versions.set(part, ++lastVersion);
  return part ? versions.get(part)! : 0;
}

/** Its cost grows with the number of creations, and not with placements, nodes or history. */
export function statusOf(
  { edited, file, isDirty, conflict, offer }: KeptDocument,
  bakery: Bakery,
  problems: readonly Problem[],
  prompt: Prompt | undefined,
): Status {
  const { document, placements, history, selection } = edited;
  const shown = Object.keys(document.creations).filter((name) => bakery.bakes.has(name));
  return {
    path: resolve(file.path),
    title: basename(file.path),
    untitled: file.isUntitled,
    progress: bakery.progress,
    creations: shown.map((name) => {
      const { cell, state, warnings } = bakery.bakes.get(name)!;
      const bounds = bakery.shown(name)?.bounds;
      return {
        name,
        look: `${bakery.shown(name)?.id} ${versionOf(document.materials)}`,
        size: bounds && sizeOf(bounds),
        cell,
        state,
        placements: placements.copies.get(name) ?? 0,
        triangles: bakery.shown(name)?.triangles ?? 0,
        warned: warnings.length > 0,
      };
    }),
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
