/** A wall's thickness is how far a ray goes from a triangle's middle straight into the solid. */
import { add, perAxis, scaled } from '../../geometry/vector';
import type { Clusters } from './clusters';
import type { MeetingTree } from './meeting-tree';
import type { Planes } from './planes';
import { middleOf } from './surface';

/** The cosine between two faces' normals below which they make a wall, and not a corner: 40° apart. */
const OPPOSITE = -0.766;

export interface WallSearch {
  /** In metres: a wall under this is a fault. */
  readonly least: number;
  /** In metres: the most that rounding can move a point. */
  readonly noise: number;
  /** For each triangle: 1 if its normal tells nothing of the solid. */
  readonly isUnsound: Uint8Array;
}

export function findThinWalls(
  planes: Planes,
  tree: MeetingTree,
  { least, noise, isUnsound }: WallSearch,
  thin: Clusters,
): void {
  for (let triangle = 0; triangle < isUnsound.length; triangle++) {
    if (isUnsound[triangle]) continue;
    const origin = middleOf(planes.surface, triangle);
    const inward = perAxis((i) => -planes.normals[3 * triangle + i]);
    let thickness = least;
    let facing = 0;
    tree.eachAlong(origin, inward, [0, least], (other) => {
      const slope = planes.along(other, inward[0], inward[1], inward[2]);
      if (slope <= 0 || isUnsound[other]) return thickness;
      const reach = -planes.height(other, origin[0], origin[1], origin[2]) / slope;
      if (reach <= noise || reach >= thickness) return thickness;
      const [x, y, z] = add(origin, scaled(inward, reach));
      if (planes.holds(other, x, y, z, -noise)) [thickness, facing] = [reach, -slope];
      return thickness;
    });
    if (facing < OPPOSITE) thin.add(origin, thickness);
  }
}
