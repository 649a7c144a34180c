import { along } from '../../../shared/geometry/vector';
import type { Bench, Pointer } from '../bench';
import type { Gesture, Soon } from '../gesture';
import type { Lens } from '../lens';
import { lines, type Mark } from '../marks';
import { AXIS_NAMES } from '../settings';
import { type Axes, WORLD_AXES } from '../space';
import type { Grip, Motion, Subject } from './subject';

/** The indices of the axes that a gesture keeps to. With none it is free. */
export type Constraint = readonly number[];

/** In pixels. */
const GUIDE_LENGTH = 3000;

export function chosenAxes(bench: Bench, subject: Subject): Axes {
  const isLocal = bench.settings().axes === 'local' || subject.keepsOwnAxes;
  return isLocal ? subject.ownAxes : WORLD_AXES;
}

/** What moving, turning and scaling share: a constraint that keys can change, and a typed value. */
export abstract class TransformGesture implements Gesture {
  afterClick: Gesture['afterClick'] = 'typing';
  readout = '';
  abstract readonly hint: string;

  protected pointer: Pointer;
  /** As it was at the press. The gesture is measured against that, even if the camera moves. */
  protected readonly lens: Lens;

  private typed: number | undefined;
  private readonly grip: Grip;

  constructor(
    protected readonly bench: Bench,
    protected readonly subject: Subject,
    protected readonly start: Pointer,
    protected constraint: Constraint,
    protected readonly axes: Axes,
    verb: string,
  ) {
    this.pointer = start;
    this.lens = bench.lens();
    this.grip = subject.grip(verb, start.alt);
  }

  async move(pointer: Pointer): Promise<void> {
    this.pointer = pointer;
    const motion = this.typed === undefined ? await this.dragged() : this.exact(this.typed);
    if (motion) this.grip.apply(motion);
  }

  /** X, Y or Z keeps to that axis, and with Shift to the other two. The same again sets it free. */
  async key(keys: string): Promise<void> {
    const axis = 'XYZ'.indexOf(keys.replace('Shift+', ''));
    if (axis < 0 || axis === this.subject.flat) return;
    const wanted = keys.length > 1 ? [0, 1, 2].filter((other) => other !== axis) : [axis];
    this.constraint = String(wanted) === String(this.constraint) ? [] : wanted;
    await this.move(this.pointer);
  }

  type(text: string): boolean {
    this.typed = this.parse(text);
    if (this.typed !== undefined) this.grip.apply(this.exact(this.typed));
    return this.typed !== undefined;
  }

  marks(lens: Lens): Mark[] {
    const { pivot } = this.subject;
    const length = GUIDE_LENGTH * lens.pixelAt(pivot);
    return this.constraint.map((i) => {
      const guide = [-length, length].map((end) => along(pivot, this.axes[i], end));
      return lines(lens, [guide], AXIS_NAMES[i]);
    });
  }

  async finish(): Promise<void> {
    await this.grip.commit();
  }

  cancel(): Soon {
    return this.grip.cancel();
  }

  /** Nothing where the pointer has no meaning, as beyond the horizon. Both set `readout`. */
  protected abstract dragged(): Soon<Motion | undefined>;
  protected abstract exact(value: number): Motion;
  protected abstract parse(text: string): number | undefined;
}
