import type { Pointer } from './bench';
import type { Gesture } from './gesture';

/** Whether the button is still down, the gesture follows a free pointer, or it waits for a value. */
export type Manner = 'held' | 'following' | 'typing';

const STARTS_A_VALUE = /^[\d.,(-]$/;

/** The gesture under way, if there is one, and the value being typed into it. */
export class Underway {
  gesture: Gesture | undefined;
  manner: Manner = 'held';
  typed = '';
  /** Whether `typed` reads as a value. */
  isValid = true;

  private pointer: Pointer = { x: 0, y: 0 };

  /** A handle was clicked and nothing has been typed, so any other act may take its place. */
  get isIdle(): boolean {
    return this.gesture !== undefined && this.manner === 'typing' && this.typed === '';
  }

  static startsValue(text: string): boolean {
    return STARTS_A_VALUE.test(text);
  }

  begin(gesture: Gesture, pointer: Pointer, manner: Manner): void {
    Object.assign(this, { gesture, pointer, manner, typed: '', isValid: true });
  }

  async move(trail: readonly Pointer[]): Promise<void> {
    if (this.manner === 'typing') return;
    this.pointer = trail.at(-1)!;
    await this.gesture?.move(this.pointer, trail);
  }

  /** @param text What the key types, if anything. No unit has an X, Y or Z, which choose axes. */
  async key(keys: string, text: string): Promise<void> {
    const { gesture, typed } = this;
    if (keys === 'CmdOrCtrl+Z' && gesture?.takeBack?.()) return;
    if (keys === 'Escape' || keys === 'CmdOrCtrl+Z') return this.cancel();
    if (keys === 'Enter') return this.isValid ? this.finish() : undefined;
    const isValue = typed === '' ? Underway.startsValue(text) : /^[^xyz]$/i.test(text);
    const erases = typed !== '' && keys === 'Backspace';
    if (!gesture?.type || !(isValue || erases)) return gesture?.key?.(keys);
    this.typed = erases ? typed.slice(0, -1) : typed + text;
    this.isValid = gesture.type(this.typed) || this.typed === '';
    if (this.typed === '') await gesture.move(this.pointer, []);
  }

  /** Text that is no value leaves a number in the preview that nobody asked for, so it cancels. */
  async finish(): Promise<void> {
    if (!this.isValid) return this.cancel();
    await this.take()?.finish();
  }

  async cancel(): Promise<void> {
    await this.take()?.cancel();
  }

  private take(): Gesture | undefined {
    const { gesture } = this;
    Object.assign(this, { gesture: undefined, typed: '', isValid: true });
    return gesture;
  }
}
