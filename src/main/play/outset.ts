import { diff } from '../../shared/document/diff';
import type { JsonObject } from '../../shared/document/json';
import type { EditedDocument } from '../edit/edited-document';
import type { Step } from '../edit/history';

/** The document as play found it. */
export class Outset {
  private readonly steps: ReadonlySet<Step>;
  private readonly written: JsonObject;

  constructor(private readonly edited: EditedDocument) {
    this.steps = new Set(edited.history.done);
    this.written = edited.gesture?.before ?? edited.written;
  }

  /** Gives how many steps it undid. They can be redone. */
  restore(): number {
    const { edited, steps } = this;
    const { done, undone } = edited.history;
    edited.cancel();
    let count = 0;
    for (; done.length > 0 && !steps.has(done.at(-1)!); count++) edited.undo();
    // Earlier steps may have been undone in play, and an edit after that leaves no way to redo them.
    while (steps.has(undone.at(-1)!)) edited.redo();
    edited.edit('Restore the world', diff(edited.written, this.written));
    return count;
  }
}
