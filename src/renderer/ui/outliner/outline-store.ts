/** What is open and where the cursor is. It outlives the panel. */
import { create } from 'zustand';

import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { placementPathOf } from '../../../shared/document/written';
import {
  keysDownTo,
  type Openings,
  outlineRows,
  pathsOfRow,
  type Row,
} from '../../tools/outline/rows';
import { sameOutline } from '../../tools/outline/same-outline';
import { showPanel } from '../dock-control';
import { enteredCreation, useDocument } from '../document';
import { subjectPaths, useOthers } from '../subjects';

/** Rows are named by their keys. */
interface OutlineState {
  readonly openings: Openings;
  readonly search: string;
  readonly cursor: string | undefined;
  /** Where a range that is chosen with Shift starts. */
  readonly anchor: string | undefined;
  readonly renaming: string | undefined;
}

const AT_FIRST: OutlineState = {
  openings: new Map(),
  search: '',
  cursor: undefined,
  anchor: undefined,
  renaming: undefined,
};

export const useOutline = create<OutlineState>(() => AT_FIRST);

let last: { document: JsonObject; openings: Openings; search: string; rows: Row[] } | undefined;

/** The same list for as long as the outline is the same, so a drag in the viewport builds none. */
export function rowsOf(document: JsonObject, openings: Openings, search: string): readonly Row[] {
  const holds =
    last?.openings === openings && last.search === search && sameOutline(last.document, document);
  last = {
    document,
    openings,
    search,
    rows: holds ? last!.rows : outlineRows(document, openings, search),
  };
  return last.rows;
}

export function currentRows(): readonly Row[] {
  const { openings, search } = useOutline.getState();
  return rowsOf(useDocument.getState().document, openings, search);
}

export function setOpen(keys: readonly string[], isOpen: boolean): void {
  const { openings } = useOutline.getState();
  if (keys.every((key) => openings.get(key) === isOpen)) return;
  useOutline.setState({
    openings: new Map([...openings, ...keys.map((key) => [key, isOpen] as const)]),
  });
}

/** A node is found under the placement that is entered, if that shows it. */
function keysTo(path: KeyPath): string[] {
  const state = useDocument.getState();
  const isEntered = path[1] === enteredCreation(state) && useOutline.getState().search === '';
  const via = isEntered ? placementPathOf(state.document, state.entered!) : undefined;
  return keysDownTo(state.document, path, via);
}

function reveal(keys: readonly string[]): void {
  setOpen(keys.slice(0, -1), true);
  useOutline.setState({ cursor: keys.at(-1), anchor: keys.at(-1) });
}

function cursorAmong(paths: readonly KeyPath[]): Row | undefined {
  const { cursor } = useOutline.getState();
  const row = currentRows().find(({ key }) => key === cursor);
  const own = row && pathsOfRow(row).at(0);
  return own &&
    paths.some((path) => path.at(-1) === own.at(-1) && pointerOf(path) === pointerOf(own))
    ? row
    : undefined;
}

export function renameSubject(what?: 'its folder'): void {
  const paths = subjectPaths();
  if (paths.length === 0 || ['lights', 'sky'].includes(String(paths[0][0]))) return;
  showPanel('outliner');
  if (what || !cursorAmong(paths)) {
    useOutline.setState({ search: '' });
    reveal(keysTo(paths[0]).slice(0, what ? -1 : undefined));
  }
  useOutline.setState(({ cursor }) => ({ renaming: cursor }));
}

let isChoosing = 0;

/** What the outliner chooses itself is in sight already. */
export function withoutRevealing(choosing: Promise<unknown>): Promise<unknown> {
  isChoosing++;
  return choosing.finally(() => isChoosing--);
}

function revealSubjects(): void {
  const paths = isChoosing > 0 ? [] : subjectPaths();
  if (paths.length > 0 && !cursorAmong(paths)) reveal(keysTo(paths.at(-1)!));
}

// Once the changes that come with a choice, such as what is entered, have been made too.
useDocument.subscribe(({ selection, arrivals }, before) => {
  if (arrivals !== before.arrivals) useOutline.setState(AT_FIRST);
  if (selection !== before.selection && isChoosing === 0) setTimeout(revealSubjects);
});
useOthers.subscribe(() => queueMicrotask(revealSubjects));
