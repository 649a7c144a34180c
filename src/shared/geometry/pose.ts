/** A camera that orbits a target with +Y up, and the moves that the pointer and the console share. */
import { type Box, centreOf, cornersOf, sizeOf } from './box';
import {
  add,
  clamp,
  cross,
  dot,
  magnitude,
  normalized,
  RADIANS,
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
  /** The rest is of a camera that looks through an opening. This takes the place of +Y. */
  readonly up?: Vector;
  /** In half-widths and half-heights, to the right and up: where the picture's centre lies off the axis. */
  readonly shift?: readonly [number, number];
  /** It sees only what lies on the side that the unit `normal` points to. */
  readonly clip?: { readonly point: Vector; readonly normal: Vector };
}

export const DEFAULT_POSE: Pose = { position: [3.2, 2.4, 4.8], target: [0, 0, 0], fov: 40 };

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
export function axesOf({
  position,
  target,
  up = [0, 1, 0],
}: Pose): Record<'right' | 'up' | 'forward', Vector> {
  const forward = normalized(subtract(target, position));
  const level = cross(forward, up);
  const right: Vector = magnitude(level) > 1e-9 ? normalized(level) : [1, 0, 0];
  return { right, up: cross(right, forward), forward };
}

/** One that looks down the middle of its picture, and sees all that this one does. */
export function onAxis(pose: Pose, aspect: number): Pose {
  if (!pose.shift) return pose;
  const [{ right, up, forward }, [x, y], spread] = [axesOf(pose), pose.shift, spreadOf(pose)];
  const sight = (across: number, above: number): Vector =>
    normalized(
      add(
        forward,
        add(scaled(right, (x + across) * spread * aspect), scaled(up, (y + above) * spread)),
      ),
    );
  const middle = sight(0, 0);
  const cosines = [-1, 1].flatMap((i) => [-1, 1].map((j) => dot(middle, sight(i, j))));
  const corner = Math.tan(Math.min(Math.acos(Math.min(...cosines, 1)), STEEPEST_PITCH));
  return {
    position: pose.position,
    target: add(pose.position, scaled(middle, distanceOf(pose))),
    fov: (2 * Math.atan(corner / Math.hypot(1, aspect))) / RADIANS,
  };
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

/** As `orbited`, about any point, which keeps its place in the picture. About the eye, it looks around. */
export function orbitedAbout(pose: Pose, pivot: Vector, yaw: number, pitch: number): Pose {
  const turned = orbited(pose, yaw, pitch);
  const [before, after] = [pose, turned].map((each) => {
    const { right, up, forward } = axesOf(each);
    return [right, up, forward].map((axis) => dot(subtract(pivot, each.position), axis));
  });
  return panned(turned, after[0] - before[0], after[1] - before[1], after[2] - before[2]);
}

/** The same picture, with the target at a point's depth. Zoom, pan and flight then suit that point. */
export function focusedOn(pose: Pose, point: Vector): Pose {
  const { forward } = axesOf(pose);
  const depth = dot(subtract(point, pose.position), forward);
  if (pose.ortho || depth < DISTANCE.least) return pose;
  return { ...pose, target: add(pose.position, scaled(forward, depth)) };
}

/** Looks at the same target from the side that this unit vector points to. */
export function seenFrom(pose: Pose, side: Vector): Pose {
  return { ...pose, position: add(pose.target, scaled(side, distanceOf(pose))) };
}

/** Part of the way from one pose to another, by the shorter way round. It has the second's lens. */
export function poseBetween(from: Pose, to: Pose, share: number): Pose {
  const [before, after] = [from, to].map((pose) => {
    const { right, forward } = axesOf(pose);
    return [Math.atan2(-right[2], right[0]), Math.asin(clamp(-forward[1], -1, 1))];
  });
  const yaw = (((after[0] - before[0]) / RADIANS + 540) % 360) - 180;
  const { forward } = axesOf(
    orbited(from, share * yaw, (share * (after[1] - before[1])) / RADIANS),
  );
  const target = add(from.target, scaled(subtract(to.target, from.target), share));
  const distance = distanceOf(from) * (distanceOf(to) / distanceOf(from)) ** share;
  return { ...to, target, position: add(target, scaled(forward, -distance)) };
}
