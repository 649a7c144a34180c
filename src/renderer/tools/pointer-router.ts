import type { Vector } from '../../shared/geometry/vector';
import { type Bench, gap, type Point, type Pointer, type Press } from './bench';
import type { Navigator } from './camera/navigator';
import type { Handle, Tool } from './gesture';
import { gapToMark } from './marks';
import { hitAt } from './scene/surface';
import { selectionSubject } from './transform/selection-subject';
import type { Underway } from './underway';
import { isWorkable, PaneFocus } from './views/pane-focus';
import type { Touch } from './views/touch';

/** In pixels: how far a click may slip, and how near to a handle's marks it must be. */
const CLICK_SLACK = 4;
const HANDLE_REACH = 6;

interface Pressed {
  readonly start: Press;
  /** `spent` has done all that it does. `undecided` is a click, unless it moves the camera. */
  owner: 'gesture' | 'undecided' | 'camera' | 'spent';
  isDrag: boolean;
}

export interface Routes {
  readonly bench: Bench;
  readonly navigator: Navigator;
  readonly underway: Underway;
  readonly focus: PaneFocus;
  readonly touch: Touch;
  tool(): Tool;
  handles(): Handle[];
  openMenu(at: Point): void;
}

/** Decides whom a press is for: a handle, the tool, the gesture under way or the camera. */
export class PointerRouter {
  /** Missing while it is outside the viewport. */
  pointer: Pointer | undefined;
  /** The name of the handle under the pointer. */
  hot: string | undefined;

  private pressed: Pressed | undefined;
  /** Whether the last press had a meaning of its own, and so is no half of a double click. */
  private wasTaken = false;

  constructor(private readonly routes: Routes) {}

  get isPressed(): boolean {
    return this.pressed !== undefined;
  }

  private get isFree(): boolean {
    const { underway } = this.routes;
    return !this.pressed && (!underway.gesture || underway.isIdle);
  }

  async press(start: Press): Promise<void> {
    if (this.pressed) return;
    const { bench, navigator, underway, focus, touch } = this.routes;
    this.turnTo(start);
    focus.pin();
    const pressed: Pressed = { start, owner: 'undecided', isDrag: false };
    [this.pressed, this.pointer, this.wasTaken] = [pressed, start, false];
    if (underway.manner === 'typing') await underway.finish();
    if (start.button === 'middle' || (underway.gesture && start.alt)) return;
    if (underway.gesture) {
      [pressed.owner, this.wasTaken] = ['spent', true];
      return start.button === 'right' ? underway.cancel() : this.clickInGesture(start);
    }
    const isBlank = !isWorkable(focus.pane);
    if (isBlank) [pressed.owner, this.wasTaken] = ['spent', true];
    if (start.button === 'right') return navigator.start('looking', start);

    await bench.edits.settled();
    const handle = this.handleAt(start);
    const touching = handle ? undefined : await touch.press(start);
    if (touching) {
      [pressed.owner, this.wasTaken] = ['gesture', true];
      underway.begin(touching, start, 'held');
    }
    if (touching || isBlank) return;
    if (!handle && start.alt) return;
    const gesture = await (handle ? handle.grab(start) : this.routes.tool().press?.(start));
    if (gesture) underway.begin(gesture, start, 'held');
    pressed.owner = gesture ? 'gesture' : handle ? 'spent' : 'undecided';
    // The first click of two selects a placement, and its gizmo may then be under the second.
    this.wasTaken = handle !== undefined && bench.work().entered !== undefined;
  }

  async move(trail: readonly Pointer[]): Promise<void> {
    const { pressed } = this;
    const { navigator, underway } = this.routes;
    const pointer = (this.pointer = trail.at(-1)!);
    if (!pressed) return underway.gesture && !underway.isIdle ? underway.move(trail) : this.hover();
    pressed.isDrag ||= trail.some((each) => gap(each, pressed.start) > CLICK_SLACK);
    if (!pressed.isDrag) return;
    if (pressed.owner === 'gesture') return underway.move(trail);
    if (pressed.owner === 'undecided') await this.startCamera(pressed);
    navigator.move(pointer);
  }

  async release(): Promise<void> {
    const { pressed } = this;
    const { navigator, underway } = this.routes;
    if (!pressed) return;
    const { start, owner, isDrag } = pressed;
    this.pressed = undefined;
    navigator.end();
    const { gesture } = underway;
    if (owner === 'gesture' && gesture) {
      const isClick = !isDrag && underway.typed === '';
      const manner = gesture.click ? 'following' : isClick && gesture.afterClick;
      if (manner) underway.manner = manner;
      else await underway.finish();
    } else if (owner === 'undecided' && !gesture) {
      if (start.button === 'left') await this.routes.tool().click?.(start);
      if (start.button === 'right') this.routes.openMenu(start);
    }
    await this.hover();
  }

  async doubleClick(pointer: Pointer): Promise<void> {
    const { underway } = this.routes;
    if (this.wasTaken || (underway.gesture && !underway.isIdle)) return;
    await underway.cancel();
    await this.routes.tool().doubleClick?.(pointer);
  }

  /** The press no longer ends in a click, as when a key has flown the camera or cancelled a drag. */
  spend(): void {
    if (this.pressed?.owner === 'undecided') this.pressed.owner = 'camera';
  }

  /** Asks again what is under the pointer. */
  async hover(): Promise<void> {
    const { pointer, routes } = this;
    const { isFree } = this;
    this.turnTo(pointer);
    this.hot = pointer && isFree ? this.handleAt(pointer)?.name : undefined;
    const over = isFree && !this.hot ? pointer : undefined;
    if (isFree) await routes.touch.hover(over);
    await routes.tool().hover?.(isWorkable(routes.focus.pane) ? over : undefined);
  }

  /** Makes the pane under a point the one that tools work in, unless something is under way in another. */
  turnTo(point: Point | undefined): void {
    if (this.isFree) this.routes.focus.follow(point);
  }

  private async clickInGesture(pointer: Pointer): Promise<void> {
    const { underway } = this.routes;
    await underway.move([pointer]);
    if (!(await underway.gesture?.click?.(pointer))) await underway.finish();
  }

  /** The nearest. Of two that are as near, the later one, which is drawn over the other. */
  private handleAt(point: Point): Handle | undefined {
    let [nearest, least]: [Handle | undefined, number] = [undefined, HANDLE_REACH];
    for (const handle of this.routes.handles()) {
      const away = Math.min(...handle.marks.map((mark) => gapToMark(mark, point)));
      if (away <= least) [nearest, least] = [handle, away];
    }
    return nearest;
  }

  private async startCamera(pressed: Pressed): Promise<void> {
    const { start } = pressed;
    pressed.owner = 'camera';
    await this.hover();
    if (start.button === 'right') return;
    const surface = (await hitAt(this.routes.bench, start))?.position;
    if (start.shift) this.routes.navigator.start('panning', start, surface);
    else this.routes.navigator.start('orbiting', start, surface ?? this.selectionInSight());
  }

  private selectionInSight(): Vector | undefined {
    const { bench } = this.routes;
    const [pivot, lens] = [selectionSubject(bench)?.pivot, bench.lens()];
    const at = pivot && lens.project(pivot);
    return at && lens.holds(at) ? pivot : undefined;
  }
}
