import type { KeyPath } from '../../../shared/document/fault';
import { directionWithin, neat } from '../../../shared/document/frames';
import { keyOps } from '../../../shared/document/written';
import { type Affine, mapPoint } from '../../../shared/geometry/affine';
import type { Vector } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import type { Thing } from '../scene/entered';
import { frameOfThing } from '../scene/outlines';

/** `[x, y, z, radius]` of a path, or a corner of a profile. */
export type Numbers = readonly number[];

/** The points of a path, or the corners of a profile or of one of its holes, as one version of a node has them. */
export class PointList {
  readonly isPath: boolean;
  readonly frame: Affine;

  private readonly isTurned: boolean;

  /** @param path Of the list, from the document. */
  private constructor(
    readonly thing: Thing,
    readonly path: KeyPath,
    readonly points: readonly Numbers[],
    readonly hole?: number,
  ) {
    const { shape } = thing.entry;
    this.isPath = path.at(-1) === 'points';
    this.isTurned = String(shape).toLowerCase() === 'revolve';
    this.frame = frameOfThing(thing);
  }

  /** A node's own list, and then one for each hole. */
  static allOf(thing: Thing | undefined): PointList[] {
    const key = ['points', 'profile'].find((each) => thing?.entry[each]);
    if (!thing || !key) return [];
    const holes = (thing.entry.holes ?? []) as Numbers[][];
    return [
      new PointList(thing, [...thing.path, key], thing.entry[key] as Numbers[]),
      ...holes.map((points, i) => new PointList(thing, [...thing.path, 'holes', i], points, i)),
    ];
  }

  /** The mean of a profile's corners. */
  get middle(): Numbers {
    const { points } = this;
    return [0, 1].map((i) => points.reduce((sum, point) => sum + point[i], 0) / points.length);
  }

  /** Which of a point's numbers is its radius. A corner may lack it. */
  get radiusAt(): number {
    return this.isPath ? 3 : 2;
  }

  get fewest(): number {
    return this.isPath ? 1 : 3;
  }

  /** In the world. */
  placeOf([x, y, z]: Numbers): Vector {
    return mapPoint(this.frame, [x, y, this.isPath ? z : 0]);
  }

  /** By a move in the world. A turned profile stays on its own side of the axis. */
  moved(point: Numbers, by: Vector): Numbers {
    const shift = directionWithin(this.frame, by);
    const moved = point.map((part, i) => (i < this.radiusAt ? neat(part + shift[i]) : part));
    return this.isTurned ? moved.with(0, Math.max(moved[0], 0)) : moved;
  }

  /** The point to insert before this index: halfway, or a little beyond either end of a path. */
  proposed(index: number): Numbers {
    const { points, isPath } = this;
    const last = points.length - 1;
    const mixed = (a: Numbers, b: Numbers, share: number): Numbers =>
      a.map((part, i) => neat(part + (b[i] - part) * share));
    if (!isPath) return mixed(points[index - 1].slice(0, 2), points[index % points.length], 0.5);
    if (index > 0 && index <= last) return mixed(points[index - 1], points[index], 0.5);
    const [end, inner] = index === 0 ? [points[0], points[1]] : [points[last], points[last - 1]];
    const span = inner ? Math.hypot(...[0, 1, 2].map((i) => end[i] - inner[i])) : 0;
    if (span === 0) return end.with(1, neat(end[1] + (index === 0 ? -2 : 2) * end[3]));
    return mixed(end, inner, -Math.max(0.5, (2 * end[3]) / span)).with(3, end[3]);
  }

  set(index: number, value: Numbers): Op[] {
    return [{ op: 'set', path: [...this.path, index], value }];
  }

  insert(index: number, value: Numbers): Op[] {
    return [{ op: 'insert', path: [...this.path, index], value }];
  }

  remove(index: number): Op[] {
    return [{ op: 'remove', path: [...this.path, index] }];
  }

  /** A corner needs no radius of 0, unless that keeps a curve from smoothing it. */
  setRadius(index: number, radius: number): Op[] {
    const isSaid = radius > 0 || this.isPath || this.thing.entry.curve === true;
    return this.set(index, [
      ...this.points[index].slice(0, this.radiusAt),
      ...(isSaid ? [radius] : []),
    ]);
  }

  /** By a move in the world. A turned hole stops whole at the axis. */
  moveAll(by: Vector): Op[] {
    const leftmost = this.points.reduce((a, b) => (b[0] < a[0] ? b : a));
    const [x, y] = this.moved(leftmost, by).map((part, i) => part - leftmost[i]);
    const value = this.points.map(([u, v, ...radius]) => [neat(u + x), neat(v + y), ...radius]);
    return [{ op: 'set', path: this.path, value }];
  }

  removeHole(): Op[] {
    const { path, entry } = this.thing;
    const isLast = (entry.holes as unknown[]).length === 1;
    return isLast ? keyOps(path, entry, { holes: undefined }) : [{ op: 'remove', path: this.path }];
  }
}
