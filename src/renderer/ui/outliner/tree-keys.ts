import type { KeyboardEvent } from 'react';

import { clamp } from '../../../shared/geometry/vector';
import { type Nudge, nudged, parentIndex } from '../../tools/outline/drops';
import { edits, useDocument } from '../document';
import { currentRows, setOpen, useOutline } from './outline-store';
import { activate, chooseRow, loadOf, openRowMenu, put } from './row-actions';

export const ROW_HEIGHT = 24;

/** For the sheet of shortcuts. */
export const TREE_KEYS = [
  { keys: '↑ ↓', label: 'Choose a row; with Shift, a range' },
  { keys: '← →', label: 'Close or open' },
  { keys: 'CmdOrCtrl+↑ ↓', label: 'Move the cursor alone' },
  { keys: 'Space', label: 'Add to the selection, or take out' },
  { keys: 'Enter', label: 'Sculpt, frame or look through' },
  { keys: 'Alt+↑ ↓', label: 'Move earlier or later' },
  { keys: 'Alt+← →', label: 'Move out, or into the row above' },
  { keys: 'Shift+F10', label: 'Context menu' },
  { keys: 'CmdOrCtrl+F', label: 'Search' },
];

const NUDGES: Partial<Record<string, Nudge>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'out',
  ArrowRight: 'in',
};

function cursorIndex(): number {
  const { cursor } = useOutline.getState();
  return currentRows().findIndex(({ key }) => key === cursor);
}

let nudging: Promise<unknown> = Promise.resolve();

/** One after another, since each starts from where the last one left the rows. */
function nudge(way: Nudge): void {
  nudging = nudging.then(async () => {
    await edits.settled();
    const [rows, index] = [currentRows(), cursorIndex()];
    if (index < 0 || rows[index].role === 'section') return;
    const load = loadOf(rows[index]);
    const destination = nudged(useDocument.getState().document, rows, index, load, way);
    if (destination) await put(load, destination);
  });
}

/** Gives whether the key is the tree's. */
function handle({
  key,
  shiftKey,
  altKey,
  ctrlKey,
  metaKey,
  currentTarget,
}: KeyboardEvent): boolean {
  const [rows, index] = [currentRows(), cursorIndex()];
  const row = index < 0 ? undefined : rows[index];
  const held = ctrlKey || metaKey;
  const page = Math.floor(currentTarget.clientHeight / ROW_HEIGHT) - 1;
  const goTo = (wanted: number): void => {
    const next = rows.at(clamp(wanted, 0, rows.length - 1));
    if (next && held) useOutline.setState({ cursor: next.key });
    else if (next) void chooseRow(next, shiftKey ? 'range' : 'only');
  };
  const steps = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    Home: -Infinity,
    End: Infinity,
  };

  if (altKey && NUDGES[key]) nudge(NUDGES[key]);
  else if (key in steps) goTo(index + steps[key as keyof typeof steps]);
  else if (held && key === 'f') currentTarget.closest('.panel')!.querySelector('input')!.focus();
  else if (!row) return false;
  else if (key === 'ArrowRight' && row.isOpen === false) setOpen([row.key], true);
  else if (key === 'ArrowRight') goTo(row.isOpen ? index + 1 : index);
  else if (key === 'ArrowLeft' && row.isOpen) setOpen([row.key], false);
  else if (key === 'ArrowLeft') goTo(row.depth > 0 ? parentIndex(rows, index) : index);
  else if (key === ' ') void chooseRow(row, 'toggle');
  else if (key === 'Enter') activate(row);
  else if (key === 'ContextMenu' || (key === 'F10' && shiftKey))
    void openRowMenu(row, currentTarget.querySelector('.cursor .name') ?? currentTarget);
  else return false;
  return true;
}

export function onTreeKey(event: KeyboardEvent): void {
  if (!handle(event)) return;
  event.preventDefault();
  event.stopPropagation();
}
