/** The part of a map that an edit may have changed. */
import { type Box, cornersOf } from '../../../shared/geometry/box';
import { clamp, subtract } from '../../../shared/geometry/vector';
import type { Patch } from '../cull/viewpoint';
import type { ShadowMap } from './map';

/** In texels. A caster's level may stand out of its bounds by one. */
const MARGIN = 2;

/** In clip space. None if nothing in the box could be drawn in the map. */
function cornersIn({ toClip, origin }: ShadowMap, box: Box, widening: number): number[][] {
  const corners = cornersOf(box).map((corner) => {
    const [x, y, z] = subtract(corner, origin);
    return [0, 1, 2, 3].map(
      (row) => x * toClip[row] + y * toClip[row + 4] + z * toClip[row + 8] + toClip[row + 12],
    );
  });
  const gaps = corners.map(([x, y, depth, w]) => [
    depth,
    ...[x, -x, y, -y].map((aside) => widening * w - aside),
  ]);
  return gaps[0].every((_, side) => gaps.some((each) => each[side] >= 0)) ? corners : [];
}

/** Around all that lies in the boxes. Nothing if the map shows none of that. */
export function patchOver(map: ShadowMap, boxes: readonly Box[]): Patch | undefined {
  const { width, height } = map;
  const widening = 1 + (2 * MARGIN) / Math.min(width, height);
  const corners = boxes.flatMap((box) => cornersIn(map, box, widening));
  if (corners.length === 0) return undefined;
  if (corners.some(([, , , w]) => w <= 0)) return { x: 0, y: 0, width, height };
  const [[left, right], [top, bottom]] = [width, height].map((side, axis) => {
    const texels = corners.map(
      (clip) => (side / 2) * (1 + ((1 - 2 * axis) * clip[axis]) / clip[3]),
    );
    return [
      clamp(Math.floor(Math.min(...texels)) - MARGIN, 0, side - 1),
      clamp(Math.ceil(Math.max(...texels)) + MARGIN, 1, side),
    ];
  });
  return { x: left, y: top, width: right - left, height: bottom - top };
}
