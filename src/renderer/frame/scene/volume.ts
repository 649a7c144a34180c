/** A box or an ellipsoid in the world, as fog volumes and paints are. */
import {
  type Affine,
  affineOf,
  compose,
  inverseRows,
  inverseTurn,
  mapPoint,
  toMatrix,
  type Transform,
} from '../../../shared/geometry/affine';
import { axesOf, distanceOf, spreadOf } from '../../../shared/geometry/pose';
import { dot, ORIGIN, scaled, subtract, type Vector } from '../../../shared/geometry/vector';
import type { ViewState } from '../../../shared/protocol/messages';

export interface Placing {
  /** From the ball or the cube that reaches from -1 to 1. */
  readonly toWorld: Affine;
  /** The reverse, from positions relative to its centre. */
  readonly toOwn: Affine;
}

/** @param outer The frame that it lies in. */
export function placingOf(entry: Transform & { readonly size: Vector }, outer: Affine): Placing {
  const toWorld = compose(
    outer,
    compose(affineOf(entry), affineOf({ scale: scaled(entry.size, 0.5) })),
  );
  const [x, y, z] = inverseRows(toWorld);
  return { toWorld, toOwn: inverseTurn({ x, y, z, origin: ORIGIN }) };
}

/** For a shader: from a position relative to the eye, to the volume's own. */
export function fromEye({ toWorld, toOwn }: Placing, eye: Vector): number[] {
  return toMatrix({ ...toOwn, origin: mapPoint(toOwn, subtract(eye, toWorld.origin)) });
}

/** Those whose boxes reach into the view, in the same order. */
export function reachingView<T extends Placing>(
  volumes: readonly T[],
  { pose, width, height }: ViewState,
): T[] {
  const { right, up, forward } = axesOf(pose);
  const [tall, wide] = [spreadOf(pose), (spreadOf(pose) * width) / height];
  const [shiftX, shiftY] = pose.shift ?? [0, 0];
  const sides = [1, -1].flatMap((sign) => [
    { outward: scaled(right, sign), spread: wide * (1 + sign * shiftX) },
    { outward: scaled(up, sign), spread: tall * (1 + sign * shiftY) },
  ]);
  const planes = sides.map(({ outward, spread }): [Vector, number] =>
    pose.ortho
      ? [outward, spread * distanceOf(pose)]
      : [subtract(outward, scaled(forward, spread)), 0],
  );
  if (!pose.ortho) planes.push([scaled(forward, -1), 0]);
  return volumes.filter(({ toWorld: { x, y, z, origin } }) =>
    planes.every(
      ([normal, offset]) =>
        dot(normal, subtract(origin, pose.position)) - offset <=
        Math.abs(dot(normal, x)) + Math.abs(dot(normal, y)) + Math.abs(dot(normal, z)),
    ),
  );
}
