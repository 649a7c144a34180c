import type { JsonObject } from '../../../shared/document/json';
import type { Bead } from '../../../shared/field/parts/spline';
import type { Affine } from '../../../shared/geometry/affine';
import { rounded } from '../../../shared/wording';
import { fineStep, snapped } from '../snap';
import { meanScale, pointWithin } from '../space';

/** A creation that starts with a path gets a cell for a solid of this many of its radii. */
export const RADII_ACROSS = 20;

/** A path through beads of the world, in a creation's frame. It has no transform. */
export function pathNode(beads: readonly Bead[], toWorld: Affine, curves: boolean): JsonObject {
  const scale = meanScale(toWorld);
  const points = beads.map(({ centre, radius }) => {
    const step = fineStep(radius / scale / 10);
    const place = pointWithin(toWorld, centre).map((part) => snapped(part, step));
    return [...place, rounded(radius / scale)];
  });
  return {
    shape: 'path',
    points,
    curve: (curves && points.length > 2) || undefined,
  };
}
