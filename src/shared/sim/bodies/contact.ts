import { dot, ORIGIN, subtract, type Vector } from '../../geometry/vector';
import type { Owner } from '../scenery/touch';

/** Where a body touches something, or may within the tick. */
export interface Meeting {
  readonly other: Owner;
  /** On the other's surface. */
  readonly position: Vector;
  /** Out of the other. */
  readonly normal: Vector;
  /** Negative where they overlap. */
  readonly gap: number;
}

export interface Contact extends Meeting {
  /** From the body's centre to its own point of contact. */
  readonly arm: Vector;
  /** In N·s for each substep: along the normal, across it, and as a torque against rolling. */
  impulse: number;
  friction: Vector;
  rolling: Vector;
}

/** In metres. */
const FLUSH = 0.002;
const LEVEL = 1e-4;

function isNear(a: Vector, b: Vector, distance: number): boolean {
  const apart = subtract(a, b);
  return dot(apart, apart) < distance * distance;
}

/** A point in the plane that a body rests on cannot be run into. It is a seam between two floors. */
function isSeam(meeting: Meeting, rest: Meeting): boolean {
  const cosine = dot(meeting.normal, rest.normal);
  return (
    rest.gap < FLUSH &&
    cosine < 0.9999 &&
    cosine > 0 &&
    meeting.gap > rest.gap &&
    Math.abs(dot(subtract(meeting.position, rest.position), rest.normal)) < FLUSH / 4
  );
}

/** Leaves out seams, and of those that are within `spacing` of each other keeps the deepest. */
export function thinned(meetings: readonly Meeting[], spacing: number): Meeting[] {
  const real = meetings.filter((each) => !meetings.some((rest) => isSeam(each, rest)));
  const kept: Meeting[] = [];
  for (const meeting of real) {
    const twin = kept.findIndex(
      ({ position, normal }) =>
        isNear(position, meeting.position, spacing) && dot(normal, meeting.normal) > 0.95,
    );
    if (twin < 0) kept.push(meeting);
    else if (meeting.gap < kept[twin].gap - LEVEL) kept[twin] = meeting;
  }
  return kept;
}

/** Each takes over the impulses of the nearest contact of the last tick, which holds a stack still. */
export function continued(
  meetings: readonly Meeting[],
  centre: Vector,
  earlier: readonly Contact[],
  within: number,
): Contact[] {
  const left = earlier.filter(({ impulse }) => impulse > 0);
  return meetings.map(({ other, position, normal, gap }) => {
    const [x, y, z] = subtract(position, centre);
    const arm: Vector = [x + normal[0] * gap, y + normal[1] * gap, z + normal[2] * gap];
    let [nearest, least] = [-1, within * within];
    left.forEach((each, i) => {
      const apart = subtract(each.arm, arm);
      if (dot(apart, apart) < least && dot(each.normal, normal) > 0.95)
        [nearest, least] = [i, dot(apart, apart)];
    });
    const [last] = nearest < 0 ? [] : left.splice(nearest, 1);
    const { impulse = 0, friction = ORIGIN, rolling = ORIGIN } = last ?? {};
    return { other, position, normal, gap, arm, impulse, friction, rolling };
  });
}
