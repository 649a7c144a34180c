import { axesOf, distanceOf, type Pose, spreadOf } from '../../shared/geometry/pose';
import type { Ray } from '../../shared/geometry/ray';
import {
  add,
  between,
  dot,
  normalized,
  scaled,
  subtract,
  type Vector,
} from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import type { Size } from '../../shared/protocol/messages';
import type { Point } from './bench';

/** As a share of the distance to the target: lines are cut off nearer than this. */
const NEAR = 1e-2;

/** Between the world and the viewport's CSS pixels, as the frame projects it. */
export class Lens {
  readonly right: Vector;
  readonly up: Vector;
  readonly forward: Vector;
  /** To the target. */
  readonly distance: number;

  /** Metres for a pixel, at a depth of one metre. */
  private readonly pitch: number;

  constructor(
    readonly pose: Pose,
    /** Of the picture, which may be one pane of the viewport. */
    readonly size: Size & Partial<Point>,
  ) {
    ({ right: this.right, up: this.up, forward: this.forward } = axesOf(pose));
    this.distance = distanceOf(pose);
    this.pitch = (2 * spreadOf(pose)) / Math.max(size.height, 1);
  }

  get centre(): Point {
    const { x = 0, y = 0, width, height } = this.size;
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Whether a pixel is in the picture. */
  holds({ x, y }: Point): boolean {
    const { centre, size } = this;
    return 2 * Math.abs(x - centre.x) <= size.width && 2 * Math.abs(y - centre.y) <= size.height;
  }

  /** The metres that a pixel covers there. */
  pixelAt(point: Vector = this.pose.target): number {
    return this.pitch * Math.max(this.depthOf(point), NEAR * this.distance);
  }

  /** The unit direction in which the view sees a point. */
  sightOf(point: Vector): Vector {
    return this.pose.ortho ? this.forward : normalized(subtract(point, this.pose.position));
  }

  /** Nothing for a point behind the eye. */
  project(point: Vector): Point | undefined {
    return this.depthOf(point) < NEAR * this.distance ? undefined : this.place(point);
  }

  /** The parts of a line that lie in front of the eye. */
  trace(points: readonly Vector[]): Point[][] {
    const runs: Point[][] = [[]];
    const clearances = points.map((point) => this.depthOf(point) - NEAR * this.distance);
    points.forEach((point, i) => {
      const [before, own] = [clearances[i - 1], clearances[i]];
      if (i > 0 && before >= 0 !== own >= 0) {
        if (own >= 0) runs.push([]);
        runs.at(-1)!.push(this.place(between(points[i - 1], point, before / (before - own))));
      }
      if (own >= 0) runs.at(-1)!.push(this.place(point));
    });
    return runs.filter((run) => run.length > 1);
  }

  ray({ x, y }: Point): Ray {
    const { right, up, forward, centre, pose, pitch } = this;
    const aside = add(scaled(right, (x - centre.x) * pitch), scaled(up, (centre.y - y) * pitch));
    if (!pose.ortho) return { origin: pose.position, direction: normalized(add(forward, aside)) };
    const origin = add(pose.position, scaled(aside, this.distance));
    return { origin, direction: forward, near: -LIMITS.metres };
  }

  /** What lies under a pixel at the same depth as `point`. */
  beside(point: Vector, pixel: Point): Vector {
    const { origin, direction } = this.ray(pixel);
    const t = dot(subtract(point, origin), this.forward) / dot(direction, this.forward);
    return add(origin, scaled(direction, t));
  }

  private depthOf(point: Vector): number {
    const { pose, forward, distance } = this;
    return pose.ortho ? distance : dot(subtract(point, pose.position), forward);
  }

  private place(point: Vector): Point {
    const [offset, metres] = [subtract(point, this.pose.position), this.pixelAt(point)];
    const { x, y } = this.centre;
    return { x: x + dot(offset, this.right) / metres, y: y - dot(offset, this.up) / metres };
  }
}
