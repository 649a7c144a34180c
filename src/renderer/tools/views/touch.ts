/** Gives the pointer to shader panes: one in the layout, or one on a screen that asks for it. */
import { childOf, type JsonObject } from '../../../shared/document/json';
import { isSelecting } from '../actions';
import type { Bench, Pointer } from '../bench';
import type { Gesture } from '../gesture';
import { faceAt } from './faces';
import { isWorkable, PaneFocus } from './pane-focus';

function takesPointer(face: object): boolean {
  return childOf(face, 'pointer') === true;
}

export function hasPointerScreens(document: JsonObject): boolean {
  return Object.values((document.screens ?? {}) as Record<string, object>).some(takesPointer);
}

export class Touch {
  /** Whether a shader pane may have the pointer now. */
  isOver = false;

  constructor(
    private readonly bench: Bench,
    private readonly focus: PaneFocus,
  ) {}

  /** It does not wait for the picture, so the tools are no slower for it. */
  async hover(pointer: Pointer | undefined): Promise<void> {
    const wasOver = this.isOver;
    this.isOver = pointer !== undefined && (await this.mayBeOver(pointer));
    if (this.isOver || wasOver) void this.bench.touch(this.isOver ? pointer : undefined, false);
  }

  async press(start: Pointer): Promise<Gesture | undefined> {
    const { bench } = this;
    if (!(await this.mayBeOver(start))) return undefined;
    this.isOver = true;
    let last = start;
    const letGo = (): void => void bench.touch(last, false);
    if (!(await bench.touch(start, true))) return void letGo();
    return {
      hint: 'The shader pane has the pointer',
      move: (pointer) => void bench.touch((last = pointer), true),
      finish: letGo,
      cancel: letGo,
    };
  }

  /** In play the screens may have moved, so only the picture can tell. */
  private async mayBeOver(pointer: Pointer): Promise<boolean> {
    const { bench, focus } = this;
    if (!isWorkable(focus.pane)) return true;
    const isPlain = !pointer.shift && !pointer.ctrl && !pointer.alt;
    if (!isPlain || !isSelecting(bench.settings().tool)) return false;
    if (!hasPointerScreens(bench.work().document)) return false;
    return bench.isPlaying() || takesPointer((await faceAt(bench, pointer))?.face ?? {});
  }
}
