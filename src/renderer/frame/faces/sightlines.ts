/** Which part of a picture a face takes, and the camera that looks through it. It needs no GPU. */
import {
  type Affine,
  determinant,
  inverse,
  mapDirection,
  mapPoint,
} from '../../../shared/geometry/affine';
import { axesOf, distanceOf, panned, type Pose, spreadOf } from '../../../shared/geometry/pose';
import { add, clamp, dot, scaled, subtract, type Vector } from '../../../shared/geometry/vector';
import { between } from '../../../shared/motion/track';
import type { Size } from '../../../shared/protocol/messages';
import { cornersOfRectangle, type Rectangle } from '../../../shared/views/faces';
import type { Area } from '../../../shared/views/layouts';

export type Sight = Size & { readonly pose: Pose };

/** In metres: what lies in the plane of an exit, such as the wall that it hangs on, is left out. */
const CLEARANCE = 1e-4;

function clipped(polygon: readonly Vector[], heightOf: (corner: Vector) => number): Vector[] {
  const heights = polygon.map(heightOf);
  const kept: Vector[] = [];
  polygon.forEach((corner, i) => {
    const next = (i + 1) % polygon.length;
    if (heights[i] >= 0) kept.push(corner);
    if (heights[i] >= 0 !== heights[next] >= 0)
      kept.push(between(corner, polygon[next], heights[i] / (heights[i] - heights[next])));
  });
  return kept;
}

export class Sightlines {
  private readonly axes: ReturnType<typeof axesOf>;

  constructor(private readonly sight: Sight) {
    this.axes = axesOf(sight.pose);
  }

  seesFrontOf({ frame }: Rectangle): boolean {
    const { position, ortho } = this.sight.pose;
    return ortho
      ? dot(this.axes.forward, frame.z) < 0
      : dot(subtract(position, frame.origin), frame.z) >= 0;
  }

  /** From within its plane it has no outline, and may take all of the picture. */
  areaOfFace(face: Rectangle, margin = 0): Area | undefined {
    const { pose, width, height } = this.sight;
    const isWithin = !pose.ortho && gapTo(face, pose.position) < 1e-6;
    return isWithin ? { x: 0, y: 0, width, height } : this.areaOf(cornersOfRectangle(face, margin));
  }

  /** In pixels, around what is in the picture of a flat, convex polygon. */
  areaOf(corners: readonly Vector[]): Area | undefined {
    const [{ pose, width, height }, { right, up, forward }] = [this.sight, this.axes];
    const { clip, shift: [shiftX, shiftY] = [0, 0] } = pose;
    const tall = spreadOf(pose);
    let polygon = (
      clip ? clipped(corners, (at) => dot(subtract(at, clip.point), clip.normal)) : corners
    ).map((corner): Vector => {
      const way = subtract(corner, pose.position);
      const span = pose.ortho ? distanceOf(pose) : dot(way, forward);
      const across = (dot(way, right) * height) / (tall * width);
      return [across - shiftX * span, dot(way, up) / tall - shiftY * span, span];
    });
    for (const axis of [0, 1])
      for (const sign of [1, -1]) polygon = clipped(polygon, (at) => at[2] - sign * at[axis]);
    if (polygon.length === 0) return undefined;
    if (polygon.some(([, , span]) => span < 1e-9)) return { x: 0, y: 0, width, height };
    const xs = polygon.map(([x, , span]) => (0.5 + 0.5 * clamp(x / span, -1, 1)) * width);
    const ys = polygon.map(([, y, span]) => (0.5 - 0.5 * clamp(y / span, -1, 1)) * height);
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }

  /** For each of its metres, at its nearest point. */
  pixelsOn(rectangle: Rectangle): number {
    const { pose, height } = this.sight;
    const distance = pose.ortho ? distanceOf(pose) : gapTo(rectangle, pose.position);
    return height / (2 * spreadOf(pose) * Math.max(distance, 1e-3));
  }

  /**
   * The camera whose picture is a part of this one's, and whose rays are this one's after a map.
   * @param exit The frame of what it looks out of. Without it nothing is clipped.
   */
  through(part: Area, by: Affine, exit?: Affine): Pose {
    const { pose, width, height } = this.sight;
    const [shiftX, shiftY] = pose.shift ?? [0, 0];
    const spread = (spreadOf(pose) * part.height) / height;
    const hand = Math.sign(determinant(by));
    const shift = [
      (hand * (2 * part.x + part.width + (shiftX - 1) * width)) / part.width,
      ((shiftY + 1) * height - 2 * part.y - part.height) / part.height,
    ] as const;
    const moved: Pose = {
      position: mapPoint(by, pose.position),
      target: mapPoint(by, pose.target),
      up: mapDirection(by, this.axes.up),
      fov: (360 / Math.PI) * Math.atan(spread),
      ...(exit && { clip: { point: add(exit.origin, scaled(exit.z, CLEARANCE)), normal: exit.z } }),
    };
    if (!pose.ortho) return { ...moved, shift };
    const half = spread * distanceOf(pose);
    const aside = (shift[0] * half * part.width) / part.height;
    return { ...panned(moved, aside, shift[1] * half), ortho: true };
  }
}

/** In metres. */
export function gapTo({ frame, half }: Rectangle, point: Vector): number {
  const [x, y, z] = mapPoint(inverse(frame), point);
  return Math.hypot(Math.max(Math.abs(x) - half[0], 0), Math.max(Math.abs(y) - half[1], 0), z);
}
