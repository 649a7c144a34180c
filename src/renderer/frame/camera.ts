/** A view's pose in the shaders' terms. All of it is worked out in doubles, relative to the eye. */
import { type Box, cornersOf } from '../../shared/geometry/box';
import { axesOf, distanceOf, spreadOf } from '../../shared/geometry/pose';
import {
  clamp,
  dot,
  magnitude,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../shared/geometry/vector';
import { DEBUG_VIEWS, type Section, type ViewState } from '../../shared/protocol/messages';

/** As a share of the distance to the target. Reversed float depth loses nothing by a small one. */
const NEAR = 1e-4;

/** In pixels at the picture's centre: the error at which a level is chosen. */
const ALLOWED_ERROR = 1;

/** Column by column, from positions relative to `origin`. */
export interface Projection {
  readonly toClip: readonly number[];
  readonly origin: Vector;
}

export interface Camera extends Projection {
  readonly near: number;
  readonly errorPerMetre: number;
  readonly fixedError: number;
  /** In pixels, to the right and down. */
  readonly jitter: readonly [number, number];
}

/** A point as the sum of two in float32. */
export function split(point: Vector): [Vector, Vector] {
  const rough = perAxis((i) => Math.fround(point[i]));
  return [rough, subtract(point, rough)];
}

/** The same projection, from positions relative to another origin. */
export function rebased({ toClip, origin }: Projection, to: Vector): number[] {
  const [x, y, z] = subtract(to, origin);
  return toClip.map((value, i) =>
    i < 12 ? value : value + x * toClip[i - 12] + y * toClip[i - 8] + z * toClip[i - 4],
  );
}

/** The first is the pixel's centre, and any first few are spread evenly over it. */
function jitterOf(sample: number): [number, number] {
  return [((0.5 + 0.75487767 * sample) % 1) - 0.5, ((0.5 + 0.56984029 * sample) % 1) - 0.5];
}

/** With parallel rays, the depths reach as far behind the eye as ahead, and hold all of the bounds. */
function parallelCameraOf(
  { pose, width, height }: ViewState,
  sample: number,
  bounds: Box | undefined,
): Camera {
  const { right, up, forward } = axesOf(pose);
  const tall = spreadOf(pose) * distanceOf(pose);
  const reach = 1.1 * depthRangeOf(pose.position, bounds)[1];
  const jitter = jitterOf(sample);
  const columns = [0, 1, 2].flatMap((i) => [
    (right[i] * height) / (tall * width),
    up[i] / tall,
    -forward[i] / (2 * reach),
    0,
  ]);
  const toClip = [...columns, (-2 * jitter[0]) / width, (2 * jitter[1]) / height, 0.5, 1];
  return {
    toClip,
    origin: pose.position,
    near: 0,
    errorPerMetre: 0,
    fixedError: (ALLOWED_ERROR * 2 * tall) / height,
    jitter,
  };
}

export function cameraOf(state: ViewState, sample: number, bounds: Box | undefined): Camera {
  const { pose, width, height } = state;
  if (pose.ortho) return parallelCameraOf(state, sample, bounds);
  const { right, up, forward } = axesOf(pose);
  const [tall, wide] = [spreadOf(pose), (spreadOf(pose) * width) / height];
  const near = NEAR * distanceOf(pose);
  const jitter = jitterOf(sample);
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / wide - (2 * jitter[0] * forward[i]) / width,
    up[i] / tall + (2 * jitter[1] * forward[i]) / height,
    0,
    forward[i],
  ]);
  const errorPerMetre = (ALLOWED_ERROR * 2 * tall) / height;
  return {
    toClip: [...columns, 0, 0, near, 0],
    origin: pose.position,
    near,
    errorPerMetre,
    fixedError: 0,
    jitter,
  };
}

/** From the eye to the nearest and the farthest point of the bounds. */
function depthRangeOf(eye: Vector, bounds: Box | undefined): [number, number] {
  if (!bounds) return [1, 2];
  const from = (point: Vector): number => magnitude(subtract(point, eye));
  const farthest = Math.max(...cornersOf(bounds).map(from));
  const nearest = from(perAxis((i) => clamp(eye[i], bounds.min[i], bounds.max[i])));
  return [Math.max(nearest, farthest / 50), farthest];
}

/** The normal, and the plane's distance along it from the origin. Zeros for none. */
export function planeOf(section: Section | null, origin: Vector): number[] {
  return section
    ? [...section.normal, dot(section.normal, subtract(section.point, origin))]
    : [0, 0, 0, 0];
}

/** The values of the shaders' `View`. */
export function viewUniform(
  { pose, width, height, debugView, grid, section }: ViewState,
  { errorPerMetre, fixedError, jitter }: Camera,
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
    right: scaled(right, (spreadOf(pose) * width) / height),
    up: scaled(up, spreadOf(pose)),
    size: [width, height],
    gridFocus: grid ? distanceOf(pose) : 0,
    debugView: DEBUG_VIEWS.indexOf(debugView),
    depthRange: depthRangeOf(pose.position, bounds),
  };
}
