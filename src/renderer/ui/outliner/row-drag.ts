import type { DragEvent, HTMLAttributes } from 'react';
import { create } from 'zustand';

import type { Destination } from '../../../shared/document/putting';
import { landing, type Load, type Place, placesAt } from '../../tools/outline/drops';
import type { Row } from '../../tools/outline/rows';
import { useDocument } from '../document';
import { CREATION_DRAG_TYPE } from '../library/creation-drag';
import { setOpen } from './outline-store';
import { loadOf, put } from './row-actions';

const ROWS_DRAG_TYPE = 'application/x-kiln-rows';

/** Where the drop would land. */
export const useDropMark = create<{ key?: string; place?: Place }>(() => ({}));

let load: Load | undefined;
/** A drag asks many times a second, and a large load is slow to judge. */
let judged: { spot: string; place?: Place; destination?: Destination } | undefined;

function judge(row: Row, { clientY, currentTarget }: DragEvent): typeof judged {
  const { top, height } = currentTarget.getBoundingClientRect();
  const places = placesAt(row, (clientY - top) / height);
  const spot = `${places.join()} ${row.key}`;
  if (!load || judged?.spot === spot) return judged;
  for (const place of places) {
    const destination = landing(useDocument.getState().document, load, row, place);
    if (destination) return (judged = { spot, place, destination });
  }
  return (judged = { spot });
}

function unmark(): void {
  useDropMark.setState({ key: undefined });
}

/** The tree listens for this, since the row that began the drag may have scrolled away. */
export function endDrag(): void {
  load = judged = undefined;
  unmark();
}

export function dragHandlers(row: Row): HTMLAttributes<HTMLElement> {
  const hover = (event: DragEvent): void => {
    const place = event.dataTransfer.types.includes(ROWS_DRAG_TYPE)
      ? judge(row, event)?.place
      : undefined;
    useDropMark.setState({ key: place && row.key, place });
    if (place) event.preventDefault();
  };
  return {
    onDragStart({ dataTransfer }) {
      [load, judged] = [loadOf(row), undefined];
      dataTransfer.setData(ROWS_DRAG_TYPE, row.key);
      if (row.path[0] === 'creations' && row.path.length === 2)
        dataTransfer.setData(CREATION_DRAG_TYPE, String(row.path[1]));
    },
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave: unmark,
    onDrop(event) {
      event.preventDefault();
      const { place, destination } = judge(row, event) ?? {};
      if (load && destination) void put(load, destination);
      if (place === 'into') setOpen([row.key], true);
      endDrag();
    },
  };
}
