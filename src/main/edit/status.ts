import { basename, resolve } from 'node:path';

import {
  MOST_SELECTED_LISTED,
  type Problem,
  type Prompt,
  type Status,
} from '../../shared/protocol/status';
import type { Bakery } from '../bake/bakery';
import type { KeptDocument } from './kept-document';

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
    progress: bakery.progress,
    creations: shown.map((name) => {
      const { cell, state, warnings } = bakery.bakes.get(name)!;
      return {
        name,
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
