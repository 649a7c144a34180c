import { formatNumber, parseNumber } from '../../../shared/document/units';
import { perAxis } from '../../../shared/geometry/vector';
import { type Bench, gap, type Pointer } from '../bench';
import { snapped, snapsToGrid } from '../snap';
import type { Motion, Subject } from './subject';
import { type Constraint, TransformGesture } from './transform-gesture';

/** In pixels. From nearer the pivot than this, a drag to the right grows it and to the left shrinks it. */
const SHORTEST_LEVER = 24;
const PIXELS_PER_DOUBLING = 100;

/** Always along the subject's own axes, since a transform cannot skew. */
export class ScaleGesture extends TransformGesture {
  readonly hint = 'X, Y, Z: keep to an axis · Type a factor · Ctrl: snap or not · Esc: cancel';

  constructor(bench: Bench, subject: Subject, start: Pointer, constraint: Constraint = []) {
    super(bench, subject, start, constraint, subject.ownAxes, 'Scale');
  }

  protected dragged(): Motion {
    const { start, pointer } = this;
    const centre = this.lens.project(this.subject.pivot) ?? start;
    const lever = gap(start, centre);
    const reach =
      (pointer.x - centre.x) * (start.x - centre.x) + (pointer.y - centre.y) * (start.y - centre.y);
    const factor =
      lever < SHORTEST_LEVER
        ? 2 ** ((pointer.x - start.x) / PIXELS_PER_DOUBLING)
        : reach / lever ** 2;
    const step = snapsToGrid(this.bench, pointer) ? 0.05 : 0.001;
    return this.exact(Math.max(snapped(factor, step), step));
  }

  protected exact(factor: number): Motion {
    const { constraint, axes } = this;
    this.readout = `× ${formatNumber(factor)}`;
    const factors = perAxis((i) =>
      constraint.length === 0 || constraint.includes(i) ? factor : 1,
    );
    return { kind: 'scale', axes, factors };
  }

  protected parse(text: string): number | undefined {
    return parseNumber(text) || undefined;
  }
}
