/** What a motion in the world does to the transform of a placement or a node. */
import { anglesOf, directionWithin } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import {
  affineOf,
  compose,
  determinant,
  mapDirection,
  mapPoint,
  scaleOf,
  type Transform,
} from '../../../shared/geometry/affine';
import {
  add,
  along,
  clamp,
  dot,
  normalized,
  ORIGIN,
  perAxis,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import { rounded } from '../../../shared/wording';
import type { Thing } from '../scene/entered';
import { frameOfThing } from '../scene/outlines';
import { axesWithin, mainAxis, turnAbout, unlessZero } from '../space';
import type { Motion } from './subject';

export function movedPoint(point: Vector, motion: Motion, pivot: Vector): Vector {
  if (motion.kind === 'move') return add(point, motion.by);
  const offset = subtract(point, pivot);
  if (motion.kind === 'turn')
    return add(pivot, mapDirection(turnAbout(motion.axis, motion.degrees), offset));
  return motion.axes.reduce(
    (sum, axis, i) => along(sum, axis, motion.factors[i] * dot(offset, axis)),
    pivot,
  );
}

function rotationAfter({ entry, outer }: Thing, axis: Vector, degrees: number): unknown {
  // A mirrored parent reverses the sense of a turn.
  const sense = Math.sign(determinant(outer));
  const turn = turnAbout(normalized(directionWithin(outer, axis)), sense * degrees);
  const angles = anglesOf(compose(turn, affineOf({ rotation: (entry as Transform).rotation })));
  return unlessZero(perAxis((i) => Number(angles[i].toFixed(6))));
}

/** A transform cannot skew, so each of the thing's axes takes the factor of the one nearest to it. */
function scaleAfter(thing: Thing, { axes, factors }: Motion & { kind: 'scale' }): unknown {
  const own = axesWithin(frameOfThing(thing));
  const scale = perAxis((i) => {
    const factor = scaleOf(thing.entry)[i] * factors[mainAxis(own[i], axes)];
    return Math.sign(factor) * rounded(clamp(Math.abs(factor), 1 / LIMITS.scale, LIMITS.scale), 9);
  });
  if (scale.some((factor) => factor !== scale[0])) return scale;
  return scale[0] === 1 ? undefined : scale[0];
}

/** The keys that change. One that is `undefined` is to be left out. */
export function keysAfter(thing: Thing, motion: Motion, pivot: Vector): JsonObject {
  const { position = ORIGIN } = thing.entry as Transform;
  const before = mapPoint(thing.outer, position);
  const shift = directionWithin(thing.outer, subtract(movedPoint(before, motion, pivot), before));
  return {
    position: unlessZero(add(position, shift)),
    ...(motion.kind === 'turn' &&
      motion.degrees !== 0 && { rotation: rotationAfter(thing, motion.axis, motion.degrees) }),
    ...(motion.kind === 'scale' && { scale: scaleAfter(thing, motion) }),
  };
}
