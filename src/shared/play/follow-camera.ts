/**
 * A camera on a boom from a character's eyes. In first person the boom has no length. The host finds
 * how long it can be, and a page swings it round between ticks, so looking waits for nothing.
 */
import { axesOf, distanceOf, type Pose } from '../geometry/pose';
import { add, clamp, RADIANS, scaled, type Vector } from '../geometry/vector';
import type { Following, Look } from '../protocol/play';

export const STEEPEST_LOOK = 85;

/** Of the boom, in the character's heights. */
export const DISTANCES = { least: 0.7, usual: 2.5, most: 8 };

/** In degrees: how far the turns of `Following.room` go. */
export const FEELER = 30;

/** In degrees. The boom rises this much more than the look falls, so the middle of the picture clears the head. */
const LIFT = 5;

/** In metres, from the eyes to about where the target is. A sun's shadows reach as little as nine times as far. */
const AHEAD = 4;

export const NO_TURN: Look = { heading: 0, pitch: 0 };

export function turnBetween(from: Look, to: Look): Look {
  return { heading: to.heading - from.heading, pitch: to.pitch - from.pitch };
}

export function turnedBy({ heading, pitch }: Look, turn: Look): Look {
  return {
    heading: heading + turn.heading,
    pitch: clamp(pitch + turn.pitch, -STEEPEST_LOOK, STEEPEST_LOOK),
  };
}

function directionOf({ heading, pitch }: Look): Vector {
  const [around, level] = [heading * RADIANS, Math.cos(pitch * RADIANS)];
  return [-Math.sin(around) * level, Math.sin(pitch * RADIANS), -Math.cos(around) * level];
}

export function lookOf(pose: Pose): Look {
  const [x, y, z] = axesOf(pose).forward;
  return { heading: Math.atan2(-x, -z) / RADIANS, pitch: Math.asin(clamp(y, -1, 1)) / RADIANS };
}

/** A unit vector, from the eyes to the camera. */
export function boomOf({ heading, pitch }: Look): Vector {
  return scaled(directionOf({ heading, pitch: pitch - LIFT }), -1);
}

export function followPose(eyes: Vector, look: Look, length: number, fov: number): Pose {
  const position = add(eyes, scaled(boomOf(look), length));
  return { position, target: add(position, scaled(directionOf(look), length + AHEAD)), fov };
}

/** Before a flat wall it is the reciprocal of the room that changes evenly with the angle. */
function roomAfter(turn: number, ahead: number, more: number, less: number): number {
  const aside = turn > 0 ? more : less;
  if (aside >= ahead || turn === 0) return ahead;
  return 1 / (1 / ahead + ((1 / aside - 1 / ahead) * Math.abs(turn)) / FEELER) || 0;
}

/** A pose of `followPose`, for a page that has turned this far by now. */
export function aimed(pose: Pose, following: Following, turned: Look): Pose {
  const length = Math.max(distanceOf(pose) - AHEAD, 0);
  const eyes = add(pose.position, scaled(boomOf(lookOf(pose)), -length));
  const look = turnedBy(following.look, turnBetween(following.turned, turned));
  const { heading, pitch } = turnBetween(following.look, look);
  const { ahead, left, right, up, down } = following.room;
  const room = Math.min(roomAfter(heading, ahead, left, right), roomAfter(pitch, ahead, up, down));
  return followPose(eyes, look, Math.min(length, room), pose.fov);
}
