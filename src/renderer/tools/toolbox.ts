/** The viewport's tools as one machine: input goes in, and edits and an overlay come out. */
import type { Vector } from '../../shared/geometry/vector';
import { messageOf } from '../../shared/refusal';
import { actionsOf, isSelecting, type Parts, placementToEnter } from './actions';
import type { Bench, Editor, Point, Pointer, Press } from './bench';
import { Navigator } from './camera/navigator';
import { type Scroll, ScrollReader } from './camera/scrolling';
import type { Handle, Soon, Tool } from './gesture';
import { PointEditor } from './handles/point-editor';
import { InputQueue } from './input-queue';
import { type ActionName, actionOf } from './key-table';

import { type Overlay, overlayOf } from './overlay';
import { dropCreation, landingAt } from './place/drop';
import { ScatterTool } from './place/scatter-tool';
import { PointerRouter, type Routes } from './pointer-router';
import { hitAt } from './scene/surface';
import { BrushTool } from './sculpt/brush-tool';
import { DrawTool } from './sculpt/draw-tool';
import { ShapeTool } from './sculpt/shape-tool';
import type { Spot } from './sculpt/site';
import { chooseForMenu } from './select/choosing';
import { SelectTool } from './select/select-tool';
import { FIRST_SETTINGS, type Settings, type ToolName } from './settings';
import { figureHandles } from './survey/figure';
import { MeasureTool } from './survey/measure-tool';
import { SectionTool } from './survey/section-tool';
import { Underway } from './underway';
import { heldPart, removePoint } from './views/camera-handles';
import { isWorkable, PaneFocus } from './views/pane-focus';
import { Touch } from './views/touch';

export interface ToolboxEvents {
  /** The overlay or the settings may be different. */
  onChange(): void;
  /** What is under that point has been selected by now. */
  onMenu(at: Point): void;
}

export interface KeyStroke {
  /** As the key table names it. */
  readonly keys: string;
  /** What it types, or nothing. */
  readonly text: string;
  /** Whether the viewport itself has the focus. Other controls have their own use for some keys. */
  readonly hasFocus: boolean;
}

const NEEDS_FOCUS = /^(Shift\+)?(Arrow|Page|Tab|Enter|Escape|Delete|Backspace)/;
const ANSWERS_A_CLICKED_HANDLE = /^((Shift\+)?[XYZ]|Enter|Escape)$/;

/** A pinch comes in much smaller steps than a wheel. */
const PINCH_GAIN = 7;

export class Toolbox {
  readonly bench: Bench;
  readonly navigator: Navigator;

  private settings = FIRST_SETTINGS;
  private readonly parts: Parts;
  private readonly tools: Readonly<Record<ToolName, Tool>>;
  private readonly actions: ReturnType<typeof actionsOf>;
  private readonly queue: InputQueue;
  private readonly scrolls = new ScrollReader();
  /** Keys in the queue that may start a gesture or a value, which the next keys would be for. */
  private starting = 0;
  private landing: Spot | undefined;

  constructor(
    editor: Editor,
    private readonly events: ToolboxEvents,
  ) {
    const focus = new PaneFocus(editor);
    const bench = (this.bench = {
      ...editor,
      ...focus.calls,
      settings: () => this.settings,
      adjust: (changes: Partial<Settings>) => {
        this.settings = { ...this.settings, ...changes };
        events.onChange();
      },
    });
    const points = new PointEditor(bench);
    this.navigator = new Navigator(bench, () => focus.freedom);
    this.tools = {
      select: new SelectTool(bench, points),
      move: new SelectTool(bench, points, 'move'),
      turn: new SelectTool(bench, points, 'turn'),
      scale: new SelectTool(bench, points, 'scale'),
      shape: new ShapeTool(bench),
      brush: new BrushTool(bench),
      draw: new DrawTool(bench),
      scatter: new ScatterTool(bench),
      measure: new MeasureTool(bench),
      section: new SectionTool(bench),
    };
    const routes: Routes = {
      bench,
      navigator: this.navigator,
      underway: new Underway(),
      focus,
      touch: new Touch(bench, focus),
      tool: () => this.tools[this.settings.tool],
      handles: () => this.handles(),
      openMenu: (at) => this.queue.add(() => this.offerMenu(at)),
    };
    this.parts = { ...routes, points, router: new PointerRouter(routes) };
    this.actions = actionsOf(this.parts);
    this.queue = new InputQueue(
      () => events.onChange(),
      (error) => {
        editor.tell(messageOf(error));
        void routes.underway.cancel();
      },
    );
  }

  /** Whether any input has not been dealt with yet. */
  get isBusy(): boolean {
    return this.queue.isBusy;
  }

  overlay(): Overlay {
    return overlayOf(this.parts, this.landing);
  }

  idle(): Promise<void> {
    return this.queue.idle();
  }

  press(press: Press): void {
    this.queue.add(() => this.parts.router.press(press));
  }

  move(pointer: Pointer): void {
    this.queue.addMove(pointer, (trail) => this.parts.router.move(trail));
  }

  release(): void {
    this.queue.add(() => this.parts.router.release());
  }

  doubleClick(pointer: Pointer): void {
    this.queue.add(() => this.parts.router.doubleClick(pointer));
  }

  /** The pointer has left the viewport. */
  leave(): void {
    this.andHover(() => void (this.landing = this.parts.router.pointer = undefined));
  }

  /** Cancels whatever is under way, as when the system takes the pointer or another world opens. */
  interrupt(): void {
    this.andHover(async () => {
      this.parts.router.spend();
      this.navigator.end();
      await this.parts.underway.cancel();
    });
  }

  /** Forgets what belongs to a world, when another has been opened. */
  reset(): void {
    this.interrupt();
    for (const tool of Object.values(this.tools)) tool.clear?.();
    this.bench.adjust({
      tool: 'move',
      blend: 'union',
      figure: undefined,
      cameraPart: undefined,
      gridStep: undefined,
    });
  }

  /** Ctrl, Shift or Alt has gone down or up while the pointer rests. */
  modify(keys: Pick<Pointer, 'shift' | 'ctrl' | 'alt'>): void {
    const { router } = this.parts;
    this.queue.add(() => router.pointer && router.move([{ ...router.pointer, ...keys }]));
  }

  scroll(scroll: Scroll): void {
    const { navigator, bench } = this;
    const startsRun = this.scrolls.startsRun(scroll);
    const meaning = this.scrolls.read(scroll, this.settings.scrolling);
    this.queue.add(async () => {
      this.parts.router.turnTo(scroll);
      const aims = startsRun && meaning !== 'orbit' && !navigator.gesture;
      const hit = aims ? await hitAt(bench, scroll) : null;
      if (hit) navigator.focus(hit.position);
      if (meaning === 'orbit') navigator.turn(-scroll.right, -scroll.down);
      else if (meaning === 'pan') navigator.pan(-scroll.right, -scroll.down);
      else navigator.zoom(scroll, scroll.down * (meaning === 'pinch' ? PINCH_GAIN : 1));
    });
  }

  /** Gives whether the key flies the camera. */
  steer(code: string, isDown: boolean): boolean {
    const steers = this.navigator.steer(code, isDown);
    if (steers) this.parts.router.spend();
    return steers;
  }

  /** Gives whether the key is the viewport's. A gesture takes them all. */
  key(stroke: KeyStroke): boolean {
    const { underway, router } = this.parts;
    const { keys, text } = stroke;
    const isValue = Underway.startsValue(text);
    const answers = isValue || ANSWERS_A_CLICKED_HANDLE.test(keys);
    const passesBy = underway.isIdle && this.starting === 0 && !answers;
    if (passesBy) this.queue.add(() => underway.cancel());
    // A click that is still in the queue may be on a handle, which then waits for this value.
    const startsValue = isValue && (underway.isIdle || this.isBusy);
    const isEngaged = (underway.gesture && !passesBy) || router.isPressed || this.starting > 0;
    if (!isEngaged && !startsValue && !this.hasUseFor(stroke)) return false;
    const starts = Number(startsValue || actionOf(keys)?.endsWith('Now') === true);
    this.starting += starts;
    this.andHover(async () => {
      try {
        await this.handleKey(stroke);
      } finally {
        this.starting -= starts;
      }
    });
    return true;
  }

  /** As its key would, after cancelling any gesture. */
  perform(action: ActionName): void {
    this.interrupt();
    this.andHover(() => this.actions[action](false));
  }

  adjust(changes: Partial<Settings>): void {
    if (changes.tool) this.interrupt();
    this.bench.adjust(changes);
  }

  lookFrom(side: Vector): void {
    this.queue.add(() => this.navigator.lookFrom(side));
  }

  /** Shows where a creation that is dragged over the viewport would stand. */
  carry(pointer: Pointer): void {
    this.queue.addMove(pointer, async (trail) => {
      const { router, focus } = this.parts;
      router.turnTo(trail.at(-1));
      this.landing = isWorkable(focus.pane)
        ? await landingAt(this.bench, trail.at(-1)!)
        : undefined;
    });
  }

  dropCreation(creation: string, pointer: Pointer): void {
    this.leave();
    this.interrupt();
    this.andHover(async () => {
      this.parts.router.turnTo(pointer);
      if (isWorkable(this.parts.focus.pane)) await dropCreation(this.bench, creation, pointer);
    });
  }

  /** What a job does may change what is under the pointer. */
  private andHover(job: () => Soon): void {
    this.queue.add(async () => {
      await job();
      await this.parts.router.hover();
    });
  }

  private handles(): Handle[] {
    if (!isWorkable(this.parts.focus.pane)) return [];
    const lens = this.bench.lens();
    return [...figureHandles(this.bench, lens), ...(this.parts.tool().handles?.(lens) ?? [])];
  }

  private removesPoint(keys: string): boolean {
    const isShown =
      typeof heldPart(this.bench) === 'number' ||
      (this.settings.tool === 'move' && this.parts.points.active !== undefined);
    return isShown && (keys === 'Delete' || keys === 'Backspace');
  }

  private hasUseFor({ keys, hasFocus }: KeyStroke): boolean {
    const { bench } = this;
    if (NEEDS_FOCUS.test(keys) && !hasFocus) return false;
    // With nothing to enter or leave, Tab moves the focus on.
    if (keys === 'Tab') return (bench.work().entered ?? placementToEnter(bench)) !== undefined;
    return actionOf(keys) !== undefined || this.removesPoint(keys);
  }

  private async handleKey({ keys, text }: KeyStroke): Promise<void> {
    const { underway, router, points } = this.parts;
    if (keys === 'Escape' && this.navigator.gesture) {
      router.spend();
      return this.navigator.cancel();
    }
    if (underway.gesture) return underway.key(keys, text);
    if (router.isPressed) return;
    await this.bench.edits.settled();
    const [action, part] = [actionOf(keys), heldPart(this.bench)];
    if (action?.endsWith('Now') || action?.startsWith('nudge')) this.parts.focus.pin();
    if (action) await this.actions[action](keys.startsWith('Shift+'));
    else if (this.removesPoint(keys))
      await (typeof part === 'number' ? removePoint(this.bench, part) : points.remove());
  }

  private async offerMenu(at: Point): Promise<void> {
    const { bench } = this;
    if (isSelecting(this.settings.tool)) await chooseForMenu(bench, at);
    this.events.onMenu(at);
  }
}
