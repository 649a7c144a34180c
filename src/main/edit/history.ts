import type { Source } from '../../shared/document/rewrite/source';
import type { Op, Selection } from '../../shared/protocol/edits';

/** One way across a step. */
export interface Crossing {
  readonly ops: readonly Op[];
  /** The text that holds on the far side. Only a step that replaces the text changes it. */
  readonly source: Source;
  /** What was selected and vanished on the last crossing the other way. It is selected again. */
  reselect: Selection;
}

export interface Step {
  readonly label: string;
  readonly forward: Crossing;
  readonly back: Crossing;
}

/** The steps that can be undone and redone, with no limit, and the one at which the file stands. */
export class History {
  /** The latest last. */
  readonly done: Step[] = [];
  /** The next to be redone last. */
  readonly undone: Step[] = [];
  /** The `position` whose document the file holds, if there is one. */
  saved: object | undefined = this.position;

  /** The same object whenever undo and redo come back to the same document. */
  get position(): object {
    return this.done.at(-1) ?? this.done;
  }

  get isDirty(): boolean {
    return this.position !== this.saved;
  }

  add(step: Step): void {
    this.done.push(step);
    this.undone.length = 0;
  }
}
