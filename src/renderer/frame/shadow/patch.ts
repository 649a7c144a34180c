/** The part of a map that an edit may have changed. */
import type { Box } from '../../../shared/geometry/box';
import { clamp } from '../../../shared/geometry/vector';
import type { Patch } from '../cull/viewpoint';
import type { ShadowMap } from './map';

/** In texels. A caster's level may stand out of its bounds by one. */
const MARGIN = 2;

type Clip = readonly [x: number, y: number, depth: number, w: number];

/** None if nothing in the box could be drawn in the map. */
function cornersIn({ toClip, origin }: ShadowMap, { min, max }: Box, widening: number): Clip[] {
  const corners: Clip[] = [];
  // A bit for each side of the map that some corner is within.
  let within = 0;
  for (let corner = 0; corner < 8; corner++) {
    const x = (corner & 1 ? max : min)[0] - origin[0];
    const y = (corner & 2 ? max : min)[1] - origin[1];
    const z = (corner & 4 ? max : min)[2] - origin[2];
    const row = (i: number): number =>
      x * toClip[i] + y * toClip[i + 4] + z * toClip[i + 8] + toClip[i + 12];
    const clip: Clip = [row(0), row(1), row(2), row(3)];
    within |= Number(clip[2] >= 0);
    for (let side = 0; side < 4; side++)
      within |= Number(widening * clip[3] >= (side & 1 ? -1 : 1) * clip[side >> 1]) << (side + 1);
    corners.push(clip);
  }
  return within === 0b11111 ? corners : [];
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
