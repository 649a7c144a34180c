/** Which part of a picture a face takes, and the camera that looks through it. It needs no GPU. */
import { type Affine, determinant, mapDirection, mapPoint } from '../../../shared/geometry/affine';
import { axesOf, distanceOf, panned, type Pose, spreadOf } from '../../../shared/geometry/pose';
import { add, clamp, dot, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Size } from '../../../shared/protocol/messages';
import { cornersOfRectangle, type Rectangle } from '../../../shared/views/faces';
import type { Area } from '../../../shared/views/layouts';

export type Sight = Size & { readonly pose: Pose };

/** In metres: what lies in the plane of an exit, such as the wall that it hangs on, is left out. */
const CLEARANCE = 1e-4;

/** A point in clip space, with its height over the plane that the camera clips at. */
interface Corner {
  readonly x: number;
  readonly y: number;
  readonly span: number;
  readonly clear: number;
}

/** That plane, and the picture's four edges. */
const SIDES = 5;

function heightOver(side: number, { x, y, span, clear }: Corner): number {
  return side === 0 ? clear : span + (side & 1 ? 1 : -1) * (side < 3 ? x : y);
}

function clipped(polygon: Corner[], side: number): Corner[] {
  let inside = 0;
  for (const corner of polygon) inside += Number(heightOver(side, corner) >= 0);
  if (inside === polygon.length) return polygon;
  const kept: Corner[] = [];
  if (inside === 0) return kept;
  polygon.forEach((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const height = heightOver(side, from);
    const next = heightOver(side, to);
    if (height >= 0) kept.push(from);
    if (height >= 0 === next >= 0) return;
    const share = height / (height - next);
    kept.push({
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
      span: from.span + share * (to.span - from.span),
      clear: from.clear + share * (to.clear - from.clear),
    });
  });
  return kept;
}

/** How far a point lies along a direction from another. */
function along(direction: Vector, point: Vector, from: Vector): number {
  return (
    direction[0] * (point[0] - from[0]) +
    direction[1] * (point[1] - from[1]) +
    direction[2] * (point[2] - from[2])
  );
}

export class Sightlines {
  private readonly axes: ReturnType<typeof axesOf>;
  private readonly spread: number;

  constructor(private readonly sight: Sight) {
    this.axes = axesOf(sight.pose);
    this.spread = spreadOf(sight.pose);
  }

  seesFrontOf({ frame }: Rectangle): boolean {
    const { position, ortho } = this.sight.pose;
    return ortho
      ? dot(this.axes.forward, frame.z) < 0
      : along(frame.z, position, frame.origin) >= 0;
  }

  /** From within its plane it has no outline, and may take all of the picture. */
  areaOfFace(face: Rectangle, margin = 0): Area | undefined {
    const { pose, width, height } = this.sight;
    const isWithin = !pose.ortho && gapTo(face, pose.position) < 1e-6;
    return isWithin ? { x: 0, y: 0, width, height } : this.areaOf(cornersOfRectangle(face, margin));
  }

  /** In pixels, around what is in the picture of flat, convex polygons. */
  areaOf(...polygons: (readonly Vector[])[]): Area | undefined {
    const { width, height } = this.sight;
    const edges = { left: Infinity, right: 0, top: Infinity, bottom: 0 };
    for (const corners of polygons) {
      for (const { x, y, span } of this.within(corners)) {
        if (span < 1e-9) return { x: 0, y: 0, width, height };
        const across = (0.5 + 0.5 * clamp(x / span, -1, 1)) * width;
        const down = (0.5 - 0.5 * clamp(y / span, -1, 1)) * height;
        edges.left = Math.min(edges.left, across);
        edges.right = Math.max(edges.right, across);
        edges.top = Math.min(edges.top, down);
        edges.bottom = Math.max(edges.bottom, down);
      }
    }
    if (edges.left === Infinity) return undefined;
    const { left, right, top, bottom } = edges;
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** For each of its metres, at its nearest point. */
  pixelsOn(rectangle: Rectangle): number {
    const { pose, height } = this.sight;
    const distance = pose.ortho ? distanceOf(pose) : gapTo(rectangle, pose.position);
    return height / (2 * this.spread * Math.max(distance, 1e-3));
  }

  /**
   * The camera whose picture is a part of this one's, and whose rays are this one's after a map.
   * @param exit The frame of what it looks out of. Without it nothing is clipped.
   */
  through(part: Area, by: Affine, exit?: Affine): Pose {
    const { pose, width, height } = this.sight;
    const [shiftX, shiftY] = pose.shift ?? [0, 0];
    const spread = (this.spread * part.height) / height;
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

  private within(corners: readonly Vector[]): Corner[] {
    let polygon: Corner[] = [];
    for (const corner of corners) polygon.push(this.project(corner));
    for (let side = 0; side < SIDES; side++) polygon = clipped(polygon, side);
    return polygon;
  }

  private project(point: Vector): Corner {
    const { axes, spread } = this;
    const { pose, width, height } = this.sight;
    const { position, clip, shift } = pose;
    const span = pose.ortho ? distanceOf(pose) : along(axes.forward, point, position);
    const across = (along(axes.right, point, position) * height) / (spread * width);
    return {
      x: across - (shift?.[0] ?? 0) * span,
      y: along(axes.up, point, position) / spread - (shift?.[1] ?? 0) * span,
      span,
      clear: clip ? along(clip.normal, point, clip.point) : 0,
    };
  }
}

/** In metres. */
export function gapTo({ frame, half }: Rectangle, point: Vector): number {
  const x = Math.max(Math.abs(along(frame.x, point, frame.origin)) - half[0], 0);
  const y = Math.max(Math.abs(along(frame.y, point, frame.origin)) - half[1], 0);
  return Math.sqrt(x * x + y * y + along(frame.z, point, frame.origin) ** 2);
}
