/** A camera that orbits a target with +Y up, and the moves that the pointer and the console share. */
import { type Box, centreOf, cornersOf, sizeOf } from './box';
import {
  add,
  clamp,
  cross,
  dot,
  magnitude,
  normalized,
  scaled,
  subtract,
  type Vector,
} from './vector';

export interface Pose {
  readonly position: Vector;
  readonly target: Vector;
  /** Vertical, in degrees. */
  readonly fov: number;
  /** With parallel rays, which show at every depth what the lens would at the target's. */
  readonly ortho?: boolean;
}

export const DEFAULT_POSE: Pose = { position: [3.2, 2.4, 4.8], target: [0, 0, 0], fov: 40 };

const RADIANS = Math.PI / 180;
const STEEPEST_PITCH = 89.9 * RADIANS;
const DISTANCE = { least: 1e-4, most: 1e6 };

export function distanceOf({ position, target }: Pose): number {
  return magnitude(subtract(position, target));
}

/** The tangent of half the vertical field of view. */
export function spreadOf({ fov }: Pose): number {
  return Math.tan((fov * RADIANS) / 2);
}

/** Unit vectors. Looking straight up or down, +X is to the right. */
export function axesOf({ position, target }: Pose): Record<'right' | 'up' | 'forward', Vector> {
  const forward = normalized(subtract(target, position));
  const level = cross(forward, [0, 1, 0]);
  const right: Vector = magnitude(level) > 1e-9 ? normalized(level) : [1, 0, 0];
  return { right, up: cross(right, forward), forward };
}

/** Moves the camera about its target: to its right by `yaw`, and upward by `pitch`, in degrees. */
export function orbited(pose: Pose, yaw: number, pitch: number): Pose {
  const { right, forward } = axesOf(pose);
  const heading = Math.atan2(-right[2], right[0]) + yaw * RADIANS;
  const rise = clamp(
    Math.asin(clamp(-forward[1], -1, 1)) + pitch * RADIANS,
    -STEEPEST_PITCH,
    STEEPEST_PITCH,
  );
  const away: Vector = [
    Math.sin(heading) * Math.cos(rise),
    Math.sin(rise),
    Math.cos(heading) * Math.cos(rise),
  ];
  return { ...pose, position: add(pose.target, scaled(away, distanceOf(pose))) };
}

/** Moves the camera and its target together, in metres along the camera's own axes. */
export function panned(pose: Pose, right: number, up: number, forward = 0): Pose {
  const axes = axesOf(pose);
  const move = add(
    add(scaled(axes.right, right), scaled(axes.up, up)),
    scaled(axes.forward, forward),
  );
  return { ...pose, position: add(pose.position, move), target: add(pose.target, move) };
}

/**
 * Multiplies the distance to the target. What lies at the target's depth under (x, y) stays there;
 * those are in half-heights of the picture, from its centre, with y up.
 */
export function zoomed(pose: Pose, factor: number, x = 0, y = 0): Pose {
  const before = distanceOf(pose);
  const after = clamp(before * factor, DISTANCE.least, DISTANCE.most);
  const slide = (before - after) * spreadOf(pose);
  const { target } = panned(pose, x * slide, y * slide);
  return { ...pose, target, position: add(target, scaled(axesOf(pose).forward, -after)) };
}

/** Keeps the direction of view, and comes as near as it can with the whole box in the picture. */
export function framed(pose: Pose, box: Box, aspect: number): Pose {
  const { right, up, forward } = axesOf(pose);
  const target = centreOf(box);
  const spread = 0.9 * spreadOf(pose);
  const distances = cornersOf(box).map((corner) => {
    const offset = subtract(corner, target);
    const aside = Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up)));
    return aside / spread - dot(offset, forward);
  });
  const distance = Math.max(...distances, 0.6 * magnitude(sizeOf(box)), DISTANCE.least);
  return { ...pose, target, position: add(target, scaled(forward, -distance)) };
}
