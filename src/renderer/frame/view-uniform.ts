import { type Box, cornersOf } from '../../shared/geometry/box';
import { axesOf, distanceOf, spreadOf } from '../../shared/geometry/pose';
import {
  clamp,
  magnitude,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../shared/geometry/vector';
import { DEBUG_VIEWS, type ViewState } from '../../shared/protocol/messages';

/** As a share of the distance to the target. Reversed float depth loses nothing by a small one. */
const NEAR = 1e-4;

/** From the eye to the nearest and the farthest point of the bounds. */
function depthRangeOf(eye: Vector, bounds: Box | undefined): [number, number] {
  if (!bounds) return [1, 2];
  const from = (point: Vector): number => magnitude(subtract(point, eye));
  const farthest = Math.max(...cornersOf(bounds).map(from));
  const nearest = from(perAxis((i) => clamp(eye[i], bounds.min[i], bounds.max[i])));
  return [Math.max(nearest, farthest / 50), farthest];
}

/** The values of the shaders' `View`. */
export function viewUniform(
  { pose, width, height, debugView }: ViewState,
  exposure: number,
  bounds: Box | undefined,
): object {
  const { right, up, forward } = axesOf(pose);
  const focus = distanceOf(pose);
  const [tall, wide] = [spreadOf(pose), (spreadOf(pose) * width) / height];
  const near = NEAR * focus;
  const columns = [0, 1, 2].flatMap((i) => [right[i] / wide, up[i] / tall, 0, forward[i]]);
  return {
    toClip: [...columns, 0, 0, near, 0],
    eye: pose.position,
    right: scaled(right, wide),
    up: scaled(up, tall),
    forward,
    exposure,
    near,
    focus,
    debugView: DEBUG_VIEWS.indexOf(debugView),
    depthRange: depthRangeOf(pose.position, bounds),
  };
}
