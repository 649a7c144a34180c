/** A view's pose in the shaders' terms. All of it is worked out in doubles, relative to the eye. */
import type { Box } from '../../shared/geometry/box';
import { axesOf, distanceOf, type Pose, spreadOf } from '../../shared/geometry/pose';
import {
  clamp,
  dot,
  magnitude,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../shared/geometry/vector';
import {
  DEBUG_VIEWS,
  type Section,
  type Size,
  type ViewState,
} from '../../shared/protocol/messages';

/** As a share of the distance to the target. Reversed float depth loses nothing by a small one. */
const NEAR = 1e-4;

/** In pixels at the picture's centre: the error at which a level is chosen. */
const ALLOWED_ERROR = 1;

/** Column by column, from positions relative to `origin`. */
export interface Projection {
  readonly toClip: readonly number[];
  readonly origin: Vector;
}

/** In pixels, to the right and down. */
export type Jitter = readonly [number, number];

export const NO_JITTER: Jitter = [0, 0];

/** The grid of rays that a sample is drawn on. */
export interface Sampling extends Size {
  readonly jitter: Jitter;
}

/** What a picture shows, however it is sampled. */
export interface Framing {
  readonly pose: Pose;
  readonly aspect: number;
  /** Its height in pixels, which the levels of detail are chosen for. */
  readonly lines: number;
}

export interface Camera extends Projection, Sampling {
  readonly aspect: number;
  readonly near: number;
  readonly errorPerMetre: number;
  readonly fixedError: number;
}

/** A point as the sum of two in float32. */
export function split(point: Vector): [Vector, Vector] {
  const rough = perAxis((i) => Math.fround(point[i]));
  return [rough, subtract(point, rough)];
}

/** The same projection, from positions relative to another origin. */
export function rebased({ toClip, origin }: Projection, to: Vector): number[] {
  const way = subtract(to, origin);
  const moved = toClip.slice();
  for (let row = 0; row < 4; row++)
    moved[12 + row] =
      toClip[12 + row] + way[0] * toClip[row] + way[1] * toClip[4 + row] + way[2] * toClip[8 + row];
  return moved;
}

/** With parallel rays, the depths reach as far behind the eye as ahead, and hold all of the bounds. */
function parallelCameraOf(
  { pose, aspect, lines }: Framing,
  sampling: Sampling,
  bounds: Box | undefined,
): Camera {
  const { right, up, forward } = axesOf(pose);
  const { width, height, jitter } = sampling;
  const tall = spreadOf(pose) * distanceOf(pose);
  const reach = 1.1 * depthRangeOf(pose.position, bounds)[1];
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / (tall * aspect),
    up[i] / tall,
    -forward[i] / (2 * reach),
    0,
  ]);
  return {
    ...sampling,
    aspect,
    toClip: [...columns, (-2 * jitter[0]) / width, (2 * jitter[1]) / height, 0.5, 1],
    origin: pose.position,
    near: 0,
    errorPerMetre: 0,
    fixedError: (ALLOWED_ERROR * 2 * tall) / lines,
  };
}

export function cameraOf(framing: Framing, sampling: Sampling, bounds: Box | undefined): Camera {
  const { pose, aspect, lines } = framing;
  if (pose.ortho) return parallelCameraOf(framing, sampling, bounds);
  const { right, up, forward } = axesOf(pose);
  const { width, height, jitter } = sampling;
  const [tall, wide] = [spreadOf(pose), spreadOf(pose) * aspect];
  const [near, [shiftX, shiftY]] = [NEAR * distanceOf(pose), pose.shift ?? NO_JITTER];
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / wide - (2 * jitter[0] * forward[i]) / width - shiftX * forward[i],
    up[i] / tall + (2 * jitter[1] * forward[i]) / height - shiftY * forward[i],
    0,
    forward[i],
  ]);
  return {
    ...sampling,
    aspect,
    toClip: [...columns, 0, 0, near, 0],
    origin: pose.position,
    near,
    errorPerMetre: (ALLOWED_ERROR * 2 * tall) / lines,
    fixedError: 0,
  };
}

/** From the eye to the nearest and the farthest point of the bounds. */
function depthRangeOf(eye: Vector, bounds: Box | undefined): [number, number] {
  if (!bounds) return [1, 2];
  const { min, max } = bounds;
  const farthest = magnitude(perAxis((i) => Math.max(eye[i] - min[i], max[i] - eye[i])));
  const nearest = magnitude(perAxis((i) => clamp(eye[i], min[i], max[i]) - eye[i]));
  return [Math.max(nearest, farthest / 50), farthest];
}

/** The normal, and the plane's distance along it from the origin. Zeros for none. */
export function planeOf(section: Section | null, origin: Vector): number[] {
  return section
    ? [...section.normal, dot(section.normal, subtract(section.point, origin))]
    : [0, 0, 0, 0];
}

/** What a camera leaves out on its own side of an opening, as a section would. */
export function clipOf({ clip }: Pose): Section | null {
  return clip ? { point: clip.point, normal: scaled(clip.normal, -1) } : null;
}

/** The values of the shaders' `View`. */
export function viewUniform(
  { pose, debugView, grid, section }: ViewState,
  { errorPerMetre, fixedError, jitter, width, height, aspect }: Camera,
  { sample, exposure, bounds }: { sample: number; exposure: number; bounds: Box | undefined },
): object {
  const { right, up, forward } = axesOf(pose);
  const [eye, eyeRest] = split(pose.position);
  return {
    eye,
    eyeRest,
    forward,
    exposure,
    sample,
    errorPerMetre,
    fixedError,
    jitter,
    parallel: pose.ortho ? distanceOf(pose) : 0,
    section: planeOf(section, pose.position),
    clip: planeOf(clipOf(pose), pose.position),
    shift: pose.shift ?? NO_JITTER,
    right: scaled(right, spreadOf(pose) * aspect),
    up: scaled(up, spreadOf(pose)),
    size: [width, height],
    gridFocus: grid ? distanceOf(pose) : 0,
    debugView: DEBUG_VIEWS.indexOf(debugView),
    depthRange: depthRangeOf(pose.position, bounds),
  };
}
