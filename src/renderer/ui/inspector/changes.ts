/** How a control's changes reach the document. */
import { createContext } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { Binding, Change } from '../../tools/forms/binding';
import { keysOf } from '../../tools/keys';
import { edits, useDocument } from '../document';

/** Roughly how large the things in the inspector are, in metres. Drags and new values scale to it. */
export const SizeContext = createContext(1);

/** The first of those things, as it is written. */
export const EntryContext = createContext<JsonObject>({});

export interface ControlProps<T> {
  /** For assistive technology, and for the undo step. */
  readonly label: string;
  readonly binding: Binding<T>;
}

function stepLabel(label: string): string {
  return `Set ${label.charAt(0).toLowerCase()}${label.slice(1)}`;
}

/** One undo step. Gives whether it was accepted. */
export function change<T>({ label, binding }: ControlProps<T>, how: Change<T>): Promise<boolean> {
  return edits.edit(stepLabel(label), () => binding.plan(useDocument.getState().document, how));
}

/** Many previews that are one undo step. Escape or Undo cancels it, wherever the focus is. */
export class Drag<T> {
  private before: JsonObject | undefined;
  private isOver = false;

  constructor(private readonly props: ControlProps<T>) {
    void edits.begin(stepLabel(props.label));
    window.addEventListener('keydown', this.onKey, true);
  }

  /** @param how Is given the values as they were when the drag began. */
  preview(how: Change<T>): void {
    if (this.isOver) return;
    void edits.preview(() =>
      this.props.binding.plan((this.before ??= useDocument.getState().document), how),
    );
  }

  /** Only the first call counts. */
  end(way: 'commit' | 'cancel'): void {
    if (this.isOver) return;
    this.isOver = true;
    window.removeEventListener('keydown', this.onKey, true);
    void edits[way]();
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' && keysOf(event) !== 'CmdOrCtrl+Z') return;
    event.preventDefault();
    event.stopPropagation();
    this.end('cancel');
  };
}
