import { formatLength, parseLength } from '../../../shared/document/units';
import { meetPlane, passLine } from '../../../shared/geometry/ray';
import {
  along,
  cross,
  dot,
  magnitude,
  normalized,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Bench, Point, Pointer } from '../bench';
import { surfaceAt } from '../scene/surface';
import { fineStep, snapped, stepAt } from '../snap';
import type { Motion, Subject } from './subject';
import { chosenAxes, type Constraint, TransformGesture } from './transform-gesture';

/** Along an axis, in a plane, across the view, or from surface to surface. */
export class MoveGesture extends TransformGesture {
  readonly hint = 'X, Y, Z: keep to an axis · Type a length · Ctrl: snap or not · Esc: cancel';

  /** The way that the pointer last went, which a typed length follows. */
  private heading: Vector = ORIGIN;

  constructor(bench: Bench, subject: Subject, start: Pointer, constraint: Constraint = []) {
    super(bench, subject, start, constraint, chosenAxes(bench, subject), 'Move');
  }

  /** The axes along which it may go. */
  private get freedom(): Constraint {
    const allowed = this.constraint.length > 0 ? this.constraint : [0, 1, 2];
    return allowed.filter((axis) => axis !== this.subject.flat);
  }

  protected async dragged(): Promise<Motion | undefined> {
    const by = this.bench.settings().surfaceSnap ? await this.toSurface() : this.withPointer();
    if (by && magnitude(by) > 0) this.heading = normalized(by);
    return by && this.moved(by);
  }

  protected exact(length: number): Motion {
    const { freedom, axes, heading } = this;
    const allowed = freedom.reduce((sum, i) => along(sum, axes[i], dot(heading, axes[i])), ORIGIN);
    const followsPointer = freedom.length > 1 && magnitude(allowed) > 1e-9;
    return this.moved(scaled(followsPointer ? normalized(allowed) : axes[freedom[0]], length));
  }

  protected parse(text: string): number | undefined {
    return parseLength(text, this.bench.work().units);
  }

  private moved(by: Vector): Motion {
    const { units } = this.bench.work();
    const parts = this.freedom.map(
      (i) => `${'XYZ'[i]} ${formatLength(dot(by, this.axes[i]), units)}`,
    );
    this.readout = parts.join('   ');
    return { kind: 'move', by };
  }

  private under(point: Point): Vector | undefined {
    const { lens, freedom, subject } = this;
    const [first, second] = freedom.map((i) => this.axes[i]);
    if (freedom.length === 3) return lens.beside(subject.pivot, point);
    if (freedom.length === 2)
      return meetPlane(lens.ray(point), subject.pivot, cross(first, second));
    const length = passLine(lens.ray(point), subject.pivot, first);
    return length === undefined ? undefined : along(subject.pivot, first, length);
  }

  private withPointer(): Vector | undefined {
    const [from, to] = [this.under(this.start), this.under(this.pointer)];
    const step = stepAt(this.bench, this.subject.pivot, this.pointer);
    return from && to && this.stepped(subtract(to, from), step);
  }

  /** The pivot goes to the surface under the pointer, or as near as the constraint lets it. */
  private async toSurface(): Promise<Vector | undefined> {
    const { pivot, itself } = this.subject;
    const without = this.start.alt ? undefined : itself;
    const surface = await surfaceAt(this.bench, this.pointer, { without });
    if (!surface) return this.withPointer();
    return this.stepped(subtract(surface.position, pivot), fineStep(this.lens.pixelAt(pivot)));
  }

  /** Along one of the world's axes it ends on the grid. Along any other, it goes in whole steps. */
  private stepped(by: Vector, step: number): Vector {
    return this.freedom.reduce((sum, i) => {
      const [axis, length] = [this.axes[i], dot(by, this.axes[i])];
      if (Math.abs(length) < step / 2) return sum;
      const from = axis.some((part) => Math.abs(part) === 1) ? dot(this.subject.pivot, axis) : 0;
      return along(sum, axis, snapped(from + length, step) - from);
    }, ORIGIN);
  }
}
