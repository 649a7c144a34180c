/** Where a named camera is at a time. */
import type { Camera, Move } from '../document/views/camera';
import { type Affine, mapPoint } from '../geometry/affine';
import { distanceOf, orbitedAbout, type Pose } from '../geometry/pose';
import {
  add,
  between,
  magnitude,
  normalized,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../geometry/vector';

export type Following = Extract<Move, { type: 'follow' }>;
type Path = Extract<Move, { type: 'path' }>;

/** Gives how what a camera follows has moved from its rest, if it has. */
export type Shifts = (move: Following, camera: Camera) => Affine | undefined;

/** Between two of a path's points. */
const STEPS = 32;

/** As a share of a path: a camera that looks ahead goes by this much to either side, and so turns gently. */
const GLANCE = 0.02;

interface Curve {
  readonly points: readonly Vector[];
  /** From the start to each. */
  readonly lengths: readonly number[];
}

/** A spline whose tangents are no longer than the span, so that it makes no loop between near points. */
function spanOf([before, from, to, after]: readonly Vector[]): Vector[] {
  const length = magnitude(subtract(to, from));
  const tangent = (a: Vector, b: Vector): Vector => {
    const way = subtract(b, a);
    return scaled(way, Math.min(0.5, length / (magnitude(way) || 1)));
  };
  const [leaving, arriving] = [tangent(before, to), tangent(from, after)];
  return Array.from({ length: STEPS }, (_, step) => {
    const t = step / STEPS;
    const along = t * t * (3 - 2 * t);
    const bow = (i: number): number => t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
    return perAxis((i) => from[i] + along * (to[i] - from[i]) + bow(i));
  });
}

const curves = new WeakMap<Camera, Curve>();

export function curveOf(camera: Camera, { points: through, closed }: Path): Curve {
  if (curves.has(camera)) return curves.get(camera)!;
  const knots = [camera.position, ...through];
  const count = knots.length;
  const knot = (i: number): Vector =>
    knots[closed ? (i + count) % count : Math.min(Math.max(i, 0), count - 1)];
  const spans = closed ? count : count - 1;
  const points = Array.from({ length: spans }, (_, i) =>
    spanOf([-1, 0, 1, 2].map((step) => knot(i + step))),
  ).flat();
  points.push(knot(spans));
  const lengths = [0];
  for (let i = 1; i < points.length; i++)
    lengths.push(lengths[i - 1] + magnitude(subtract(points[i], points[i - 1])));
  curves.set(camera, { points, lengths });
  return { points, lengths };
}

function pointAlong({ points, lengths }: Curve, share: number): Vector {
  const length = share * lengths.at(-1)!;
  const next = lengths.findIndex((each) => each > length);
  if (next <= 0) return points[next === 0 ? 0 : points.length - 1];
  const part = (length - lengths[next - 1]) / (lengths[next] - lengths[next - 1]);
  return between(points[next - 1], points[next], part);
}

function onPath(camera: Camera, path: Path, time: number): Pick<Pose, 'position' | 'target'> {
  const [curve, turns] = [curveOf(camera, path), time / path.seconds];
  const share = path.closed ? turns % 1 : 1 - Math.abs(1 - (turns % 2));
  const at = (step: number): Vector =>
    pointAlong(curve, path.closed ? (share + step + 1) % 1 : share + step);
  const [position, way] = [at(0), subtract(at(GLANCE), at(-GLANCE))];
  if (path.looks === 'target' || magnitude(way) === 0) return { position, target: camera.target };
  return { position, target: add(position, scaled(normalized(way), distanceOf(camera))) };
}

function moved(camera: Camera, time: number, shifts?: Shifts): Pick<Pose, 'position' | 'target'> {
  const { position, target, move } = camera;
  if (move?.type === 'path') return onPath(camera, move, time);
  if (move?.type === 'orbit' && time !== 0) {
    const degrees = (move.clockwise ? -360 : 360) * ((time / move.seconds) % 1);
    return { position: orbitedAbout(camera, target, degrees, 0).position, target };
  }
  const shift = move?.type === 'follow' && shifts?.(move, camera);
  if (!shift) return camera;
  const aim = mapPoint(shift, target);
  if (move.mode === 'ride') return { position: mapPoint(shift, position), target: aim };
  return {
    position: move.mode === 'aim' ? position : add(position, subtract(aim, target)),
    target: aim,
  };
}

/** @param time In seconds. */
export function poseOfCamera(camera: Camera, time: number, shifts?: Shifts): Pose {
  const { position, target } = moved(camera, time, shifts);
  const pose = { position, target, fov: camera.fov };
  // On its way it may pass through its own target.
  if (distanceOf(pose) > 1e-6) return pose;
  return { ...pose, target: add(position, subtract(camera.target, camera.position)) };
}

/** Whether time alone moves it. */
export function runsByClock({ move }: Camera): boolean {
  return move?.type === 'orbit' || move?.type === 'path';
}
