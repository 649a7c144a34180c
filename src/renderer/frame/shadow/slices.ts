/**
 * Divides what a camera sees among a sun's cascades, by distance. Each slice is held by a ball whose
 * size does not depend on which way the camera faces.
 */
import { type Box, centreOf, cornersOf, sizeOf } from '../../../shared/geometry/box';
import { axesOf, distanceOf, type Pose, spreadOf } from '../../../shared/geometry/pose';
import {
  add,
  clamp,
  dot,
  magnitude,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Size } from '../../../shared/protocol/messages';

/** The share of a slice, at its far end, over which it gives way to the next. */
const BLEND = 0.2;

/** In metres. However far the target is, the first slice ends about here, so that what is underfoot is sharp. */
const UNDERFOOT = 10;

export interface Slice {
  /** In metres from the anchor: where it starts to give way, and where it ends. */
  readonly blend: number;
  readonly end: number;
  readonly centre: Vector;
  readonly radius: number;
  /** In metres: the side of a pixel on the nearest of what it is likely to hold. */
  readonly pixel: number;
}

export interface Slicing {
  /** From where distances are measured. */
  readonly anchor: Vector;
  /** Ascending. */
  readonly ends: readonly number[];
  readonly sliceOf: (start: number, end: number) => Omit<Slice, 'blend' | 'end'>;
}

export type Sight = Size & { readonly pose: Pose };

/** The tangent of the angle from the axis to a corner, with a pixel's jitter. */
function cornerSpreadOf({ pose, width, height }: Sight): number {
  return (spreadOf(pose) * Math.hypot(width + 2, height + 2)) / height;
}

/** One slice ends just behind the target. The others lie before it if that is far, and else beyond. */
function perspectiveSlicing(sight: Sight, bounds: Box, count: number): Slicing {
  const { pose, height } = sight;
  const [eye, focus, spread] = [pose.position, distanceOf(pose), cornerSpreadOf(sight)];
  const { forward } = axesOf(pose);
  const nearest = magnitude(perAxis((i) => eye[i] - clamp(eye[i], bounds.min[i], bounds.max[i])));
  const close = 1.5 * Math.max(UNDERFOOT, 3 * nearest);
  // A long lens looks at a thin slice.
  const depth = clamp(1.5 * spread, 0.1, 0.5);
  const [before, behind] = [focus * (1 - 1.15 * depth), focus * (1 + depth)];
  const ends = [behind, 6 * behind];
  if (count > 2 && before > nearest && (behind > close || depth < 0.5)) ends.unshift(before);
  while (ends.length < count) {
    if (ends[0] > close) ends.unshift(ends[0] / 3);
    else ends.push(4 * ends.at(-1)!);
  }
  ends[0] = Math.min(ends[0], close);

  const [cosine, sine] = [1 / Math.hypot(1, spread), spread / Math.hypot(1, spread)];
  const sliceOf: Slicing['sliceOf'] = (start, end) => {
    // As far from the near corners as from the far ones, unless those alone decide.
    const along = Math.min((start + end) / (2 * cosine), end * cosine);
    return {
      centre: add(eye, scaled(forward, along)),
      radius: Math.hypot(end * cosine - along, end * sine),
      pixel: (2 * spreadOf(pose) * Math.max(start, nearest, Math.min(end, focus) / 8)) / height,
    };
  };
  return { anchor: eye, ends, sliceOf };
}

/** Parallel rays see all depths alike, so the slices are shells around the target, out to the last that is seen. */
function parallelSlicing(sight: Sight, bounds: Box, count: number): Slicing {
  const { pose, height } = sight;
  const { forward } = axesOf(pose);
  const [centre, size] = [centreOf(bounds), sizeOf(bounds)];
  const corner = cornerSpreadOf(sight) * distanceOf(pose);
  // The stretch of the axis, from the target, along which any of the picture is within the bounds.
  const depths = cornersOf(bounds).map((point) => dot(subtract(point, pose.target), forward));
  let [from, to] = [Math.min(...depths), Math.max(...depths)];
  for (const i of [0, 1, 2]) {
    if (Math.abs(forward[i]) < 1e-9) continue;
    const middle = (centre[i] - pose.target[i]) / forward[i];
    const half = (size[i] / 2 + corner * Math.sqrt(1 - forward[i] ** 2)) / Math.abs(forward[i]);
    [from, to] = [Math.max(from, middle - half), Math.min(to, middle + half)];
  }
  const at = from < to ? clamp(0, from, to) : 0;
  const anchor = add(pose.target, scaled(forward, at));
  const farthest = Math.hypot(corner, Math.max(at - from, to - at, 0)) / (1 - BLEND);
  const first = 1.5 * corner;
  const ratio = 2 ** Math.max(Math.ceil(Math.log2(farthest / first) / (count - 1)), 1);
  const all = Array.from({ length: count }, (_, i) => first * ratio ** i);
  const pixel = (2 * spreadOf(pose) * distanceOf(pose)) / height;
  return {
    anchor,
    ends: all.filter((_, i) => i === 0 || all[i - 1] < farthest),
    sliceOf: (_start, end) => ({ centre: anchor, radius: end, pixel }),
  };
}

/** @param distance Where the last slice ends, if the world says. */
export function slicingOf(sight: Sight, bounds: Box, count: number, distance?: number): Slicing {
  const slicing = (sight.pose.ortho ? parallelSlicing : perspectiveSlicing)(sight, bounds, count);
  if (distance === undefined) return slicing;
  const within = slicing.ends.filter((end) => end < distance).slice(0, count - 1);
  return { ...slicing, ends: [...within, distance] };
}

/** Each starts where the one before starts to give way. */
export function slicesOf({ sliceOf }: Slicing, ends: readonly number[]): Slice[] {
  let start = 0;
  return ends.map((end, i) => {
    const blend = end - BLEND * (end - (ends[i - 1] ?? 0));
    const slice = { ...sliceOf(start, end), blend, end };
    start = blend;
    return slice;
  });
}
