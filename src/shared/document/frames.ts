/** The frames that placements and nodes stand in, and how to change frames without moving. */
import {
  type Affine,
  affineOf,
  compose,
  determinant,
  IDENTITY,
  inverseRows,
  mapDirection,
  scaleOf,
  type Transform,
} from '../geometry/affine';
import { dot, magnitude, perAxis, scaled, subtract, type Vector } from '../geometry/vector';
import type { Op } from '../protocol/edits';
import type { KeyPath } from './fault';
import type { JsonObject } from './json';
import { entryAt, keyOps, lineageOf } from './written';

const AXES = ['x', 'y', 'z'] as const;
const DEGREES = 180 / Math.PI;
const ROUNDING = 1e-9;

/** To a nanometre, so that a round number stays round in the file. */
export function neat(value: number): number {
  return Number(value.toFixed(9)) || 0;
}

/** From a placement's frame to the world's, or from a node's to its creation's. Modifiers aside. */
export function frameOf(document: JsonObject, path: KeyPath | undefined): Affine {
  const lineage = path ? lineageOf(document, path) : [];
  return lineage.reduce(
    (inner, each) => compose(affineOf(entryAt(document, each)!), inner),
    IDENTITY,
  );
}

/** A direction of the outer frame, in this one. */
export function directionWithin(frame: Affine, direction: Vector): Vector {
  const rows = inverseRows(frame);
  return perAxis((i) => dot(rows[i], direction));
}

/** Degrees about the fixed X, then Y, then Z axes, for a frame that only turns. */
export function anglesOf({ x, y, z }: Affine): Vector {
  const level = Math.hypot(x[0], x[1]);
  const pitch = Math.atan2(-x[2], level);
  const choices: Vector[] =
    level < ROUNDING
      ? [[Math.atan2(-z[1], y[1]), pitch, 0]]
      : [
          [Math.atan2(y[2], z[2]), pitch, Math.atan2(x[1], x[0])],
          [Math.atan2(-y[2], -z[2]), Math.atan2(-x[2], -level), Math.atan2(-x[1], -x[0])],
        ];
  // Of two ways to say one turn, [0, 120, 0] reads better than [180, 60, 180].
  const [angles] = choices.sort((a, b) => magnitude(a) - magnitude(b));
  return perAxis((i) => neat(angles[i] * DEGREES));
}

/** Gives nothing for a skewed frame. It keeps the mirrored axes of `like` where it can. */
export function transformOf(frame: Affine, like: Transform): Required<Transform> | undefined {
  const signs = scaleOf(like).map(Math.sign);
  if (signs[0] * signs[1] * signs[2] * determinant(frame) < 0) signs[0] *= -1;
  const scale = perAxis((i) => signs[i] * magnitude(frame[AXES[i]]));
  const [x, y, z] = AXES.map((axis, i) => scaled(frame[axis], 1 / scale[i]));
  if (Math.hypot(dot(x, y), dot(y, z), dot(z, x)) > 1e-6) return undefined;
  const factors = perAxis((i) => Number(scale[i].toPrecision(10)));
  return {
    scale: factors.every((factor) => factor === factors[0]) ? factors[0] : factors,
    rotation: anglesOf({ ...frame, x, y, z }),
    position: perAxis((i) => neat(frame.origin[i])),
  };
}

function isSameTurn(a: Affine, b: Affine): boolean {
  return AXES.every((axis) => magnitude(subtract(a[axis], b[axis])) < ROUNDING);
}

/**
 * The ops that leave an entry where it is in space when its parent's frame changes. Gives nothing if
 * no transform can say that, as when a turned entry enters an unevenly scaled frame.
 */
export function reframing(
  path: KeyPath,
  entry: Transform,
  from: Affine,
  to: Affine,
): Op[] | undefined {
  if (isSameTurn(from, to) && magnitude(subtract(from.origin, to.origin)) === 0) return [];
  const own = affineOf(entry);
  const [x, y, z] = AXES.map((axis) => directionWithin(to, mapDirection(from, own[axis])));
  const origin = directionWithin(to, subtract(compose(from, own).origin, to.origin));
  const transform = transformOf({ x, y, z, origin }, entry);
  if (!transform) return undefined;
  const { scale, rotation, position } = transform;
  const unlessZero = (parts: readonly number[]): unknown =>
    parts.some(Boolean) ? parts : undefined;
  const turn = { scale: scale === 1 ? undefined : scale, rotation: unlessZero(rotation) };
  return keyOps(path, entry, {
    ...(!isSameTurn(from, to) && turn),
    position: unlessZero(position),
  });
}
