import { formatLength, parseLength } from '../../../shared/document/units';
import { passLine } from '../../../shared/geometry/ray';
import { magnitude, normalized, type Vector } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import type { Bench, Point, Pointer } from '../bench';
import { Change, type Gesture } from '../gesture';
import type { Lens } from '../lens';
import { snapped, stepAt } from '../snap';

/** One number of a node that a handle changes. It is in the metres in which the file has it. */
export interface Length {
  readonly name: string;
  readonly value: number;
  /** Where the handle is, and how far it goes when the value grows by one. Both are in the world. */
  readonly at: Vector;
  readonly rate: Vector;
  readonly mayBeZero?: boolean;
  ops(value: number): Op[];
}

export class LengthGesture implements Gesture {
  readonly hint = 'Type a length · Ctrl: snap or not · Esc: cancel';
  readonly afterClick = 'typing';
  readout = '';

  private readonly change: Change;
  private readonly lens: Lens;
  private isTyped = false;

  constructor(
    private readonly bench: Bench,
    private readonly length: Length,
    private readonly start: Pointer,
  ) {
    this.change = new Change(bench, `Set the ${length.name}`);
    this.lens = bench.lens();
    this.say(length.value);
  }

  move(pointer: Pointer): void {
    const { value, at, rate, mayBeZero } = this.length;
    const [from, to] = [this.reach(this.start), this.reach(pointer)];
    if (this.isTyped || from === undefined || to === undefined) return;
    const step = stepAt(this.bench, at, pointer);
    // The step is round in the file's metres, which a scaled frame makes larger or smaller.
    const own = step * 10 ** -Math.round(Math.log10(magnitude(rate)));
    const wanted = snapped(value + (to - from) / magnitude(rate), own);
    this.set(Math.max(wanted, mayBeZero ? 0 : Math.min(own, value)));
  }

  type(text: string): boolean {
    const value = parseLength(text, this.bench.work().units) ?? -1;
    this.isTyped = value > 0 || (value === 0 && this.length.mayBeZero === true);
    if (this.isTyped) this.set(value);
    return this.isTyped;
  }

  async finish(): Promise<void> {
    await this.change.commit();
  }

  cancel(): Promise<void> {
    return this.change.cancel();
  }

  private reach(point: Point): number | undefined {
    return passLine(this.lens.ray(point), this.length.at, normalized(this.length.rate));
  }

  private set(value: number): void {
    this.say(value);
    this.change.preview(this.length.ops(value));
  }

  private say(value: number): void {
    this.readout = `${this.length.name} ${formatLength(value, this.bench.work().units)}`;
  }
}
