import { formatNumber, parseAngle } from '../../../shared/document/units';
import { mapDirection } from '../../../shared/geometry/affine';
import { meetPlane } from '../../../shared/geometry/ray';
import {
  along,
  clamp,
  cross,
  dot,
  normalized,
  RADIANS,
  scaled,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Bench, Point, Pointer } from '../bench';
import type { Lens } from '../lens';
import { lines, type Mark } from '../marks';
import { AXIS_NAMES } from '../settings';
import { angleStepOf, snapped } from '../snap';
import { turnAbout } from '../space';
import type { Motion, Subject } from './subject';
import { chosenAxes, type Constraint, TransformGesture } from './transform-gesture';

/** In pixels. */
export const RING_RADIUS = 70;

/** A ring that faces the view less than this is too thin to follow, and is rolled like a wheel. */
const EDGE_ON = 0.25;

export class TurnGesture extends TransformGesture {
  readonly hint = 'X, Y, Z: turn about an axis · Type an angle · Ctrl: snap or not · Esc: cancel';

  /** In degrees, counting whole turns, before snapping and after. */
  private swept = 0;
  private shown = 0;

  constructor(bench: Bench, subject: Subject, start: Pointer, constraint: Constraint = []) {
    super(bench, subject, start, constraint, chosenAxes(bench, subject), 'Turn');
  }

  private get axis(): Vector {
    const [first, second] = this.constraint;
    if (first === undefined) return scaled(this.lens.forward, -1);
    return this.axes[second === undefined ? first : 3 - first - second];
  }

  override key(keys: string): Promise<void> {
    this.swept = 0;
    return super.key(keys.replace('Shift+', ''));
  }

  override marks(lens: Lens): Mark[] {
    const { pivot } = this.subject;
    const from = this.armTo(this.start);
    if (!from) return super.marks(lens);
    const arc = Array.from({ length: 49 }, (_, i) => {
      const arm = mapDirection(turnAbout(this.axis, (clamp(this.shown, -360, 360) * i) / 48), from);
      return along(pivot, arm, RING_RADIUS * lens.pixelAt(pivot));
    });
    const tone = AXIS_NAMES[this.constraint[0]] ?? 'plain';
    return [...super.marks(lens), lines(lens, [[pivot, ...arc, pivot]], tone, { style: 'tinted' })];
  }

  protected dragged(): Motion | undefined {
    const degrees = this.sweep();
    if (degrees === undefined) return undefined;
    this.swept = degrees;
    return this.exact(snapped(degrees, angleStepOf(this.bench, this.pointer)));
  }

  protected exact(degrees: number): Motion {
    this.shown = degrees;
    this.readout = `${formatNumber(degrees)}°`;
    return { kind: 'turn', axis: this.axis, degrees };
  }

  protected parse(text: string): number | undefined {
    return parseAngle(text);
  }

  /** From the pivot, in the ring's plane. */
  private armTo(point: Point): Vector | undefined {
    const { pivot } = this.subject;
    const met = meetPlane(this.lens.ray(point), pivot, this.axis);
    return met && normalized(subtract(met, pivot));
  }

  private sweep(): number | undefined {
    const { axis, lens, start, pointer } = this;
    const { pivot } = this.subject;
    const sight = lens.sightOf(pivot);
    if (Math.abs(dot(axis, sight)) < EDGE_ON) {
      const drag = subtract(lens.beside(pivot, pointer), lens.beside(pivot, start));
      return (
        dot(drag, normalized(cross(sight, axis))) / lens.pixelAt(pivot) / RING_RADIUS / RADIANS
      );
    }
    const [from, to] = [this.armTo(start), this.armTo(pointer)];
    if (!from || !to) return undefined;
    const degrees = Math.atan2(dot(cross(from, to), axis), dot(from, to)) / RADIANS;
    return degrees + 360 * Math.round((this.swept - degrees) / 360);
  }
}
