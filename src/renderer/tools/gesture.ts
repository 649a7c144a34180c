/**
 * The parts that tools are made of. Their input arrives one event at a time, and the next waits
 * while a handler asks the host, so each reads as plain steps.
 */
import type { Op, Selection } from '../../shared/protocol/edits';
import type { Bench, Pointer } from './bench';
import type { Lens } from './lens';
import type { Mark } from './marks';

export type Soon<T = void> = T | Promise<T>;

/** Something under way. It ends in exactly one of `finish` and `cancel`. */
export interface Gesture {
  /** What the pointer and the keys do now. */
  readonly hint: string;
  /** Its value so far, shown beside the pointer. */
  readonly readout?: string;
  /** What a click does in place of a drag: wait for a typed value, or go on with the button up. */
  readonly afterClick?: 'typing' | 'following';

  /** @param trail Every position since the last call, which ends in `pointer`. */
  move(pointer: Pointer, trail: readonly Pointer[]): Soon;
  /** A further click. Gives whether the gesture goes on; without this, a click finishes it. */
  click?(pointer: Pointer): Soon<boolean>;
  /** A key, named as in the key table, that is no part of a typed value. */
  key?(keys: string): Soon;
  /** For Undo. Gives whether it had a step of its own to take back; if not, Undo cancels it. */
  takeBack?(): boolean;
  /** Takes the place of the pointer until it is empty again. Gives whether the text is a value. */
  type?(text: string): boolean;
  marks?(lens: Lens): Mark[];
  finish(): Soon;
  cancel(): Soon;
}

/** Something on the overlay that can be dragged. Its marks are also what the pointer must be near. */
export interface Handle {
  readonly name: string;
  readonly marks: readonly Mark[];
  /** Drawn with it, but not to be grabbed. */
  readonly guides?: readonly Mark[];
  /** Nothing if the press has done all that there is to do. */
  grab(pointer: Pointer): Soon<Gesture | undefined>;
}

export interface Tool {
  hint(): string;
  handles?(lens: Lens): Handle[];
  marks?(lens: Lens): Mark[];
  /** Nothing when the pointer has left, or is busy with something else. */
  hover?(pointer: Pointer | undefined): Soon;
  /** A press on no handle. Without a gesture, a drag moves the camera. */
  press?(pointer: Pointer): Soon<Gesture | undefined>;
  /** Follows a press that started no gesture and did not move. */
  click?(pointer: Pointer): Soon;
  doubleClick?(pointer: Pointer): Soon;
  /** For Escape. Gives whether there was anything to clear. */
  clear?(): boolean;
}

/** A gesture's hold on the document: any number of previews, and then one undo step or none. */
export class Change {
  private lastPreview: Promise<boolean> | undefined;

  constructor(
    private readonly bench: Bench,
    private readonly label: string,
  ) {}

  preview(ops: readonly Op[]): void {
    if (!this.lastPreview) void this.bench.edits.begin(this.label);
    this.lastPreview = this.bench.edits.preview(ops);
  }

  /** Gives whether the last preview became an undo step. If that was refused, nothing changes. */
  async commit(selection?: Selection): Promise<boolean> {
    const { edits } = this.bench;
    if (!(await this.lastPreview)) return this.cancel().then(() => false);
    const isDone = await edits.commit();
    if (isDone && selection) await edits.select(selection);
    return isDone;
  }

  async cancel(): Promise<void> {
    if (this.lastPreview) await this.bench.edits.cancel();
  }
}
