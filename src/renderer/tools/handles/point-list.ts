import { directionWithin, neat } from '../../../shared/document/frames';
import { type Affine, mapPoint } from '../../../shared/geometry/affine';
import type { Vector } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import type { Thing } from '../scene/entered';
import { frameOfThing } from '../scene/outlines';

/** `[x, y, z, radius]` of a path, or a corner of a profile. */
export type Numbers = readonly number[];

/** The points of a path, or the corners of a profile, as one version of a node has them. */
export class PointList {
  readonly isPath: boolean;
  readonly points: readonly Numbers[];
  readonly frame: Affine;

  private readonly isTurned: boolean;

  private constructor(readonly thing: Thing) {
    const { points, profile, shape } = thing.entry;
    this.isPath = points !== undefined;
    this.isTurned = String(shape).toLowerCase() === 'revolve';
    this.points = (points ?? profile) as Numbers[];
    this.frame = frameOfThing(thing);
  }

  static of(thing: Thing | undefined): PointList | undefined {
    return thing && (thing.entry.points ?? thing.entry.profile) ? new PointList(thing) : undefined;
  }

  get fewest(): number {
    return this.isPath ? 1 : 3;
  }

  /** In the world. */
  placeOf([x, y, z = 0]: Numbers): Vector {
    return mapPoint(this.frame, [x, y, z]);
  }

  /** By a move in the world. A turned profile stays on its own side of the axis. */
  moved(point: Numbers, by: Vector): Numbers {
    const shift = directionWithin(this.frame, by);
    const moved = point.map((part, i) => neat(part + (shift[i] ?? 0)));
    return this.isTurned ? moved.with(0, Math.max(moved[0], 0)) : moved;
  }

  /** The point to insert before this index: halfway, or a little beyond either end of a path. */
  proposed(index: number): Numbers {
    const { points, isPath } = this;
    const last = points.length - 1;
    const mixed = (a: Numbers, b: Numbers, share: number): Numbers =>
      a.map((part, i) => neat(part + (b[i] - part) * share));
    if (!isPath || (index > 0 && index <= last))
      return mixed(points.at(index - 1)!, points[index % points.length], 0.5);
    const [end, inner] = index === 0 ? [points[0], points[1]] : [points[last], points[last - 1]];
    const span = inner ? Math.hypot(...[0, 1, 2].map((i) => end[i] - inner[i])) : 0;
    if (span === 0) return end.with(1, neat(end[1] + (index === 0 ? -2 : 2) * end[3]));
    return mixed(end, inner, -Math.max(0.5, (2 * end[3]) / span)).with(3, end[3]);
  }

  set(index: number, value: Numbers): Op[] {
    return [{ op: 'set', path: this.pathOf(index), value }];
  }

  insert(index: number, value: Numbers): Op[] {
    return [{ op: 'insert', path: this.pathOf(index), value }];
  }

  remove(index: number): Op[] {
    return [{ op: 'remove', path: this.pathOf(index) }];
  }

  private pathOf(index: number): (string | number)[] {
    return [...this.thing.path, this.isPath ? 'points' : 'profile', index];
  }
}
