/**
 * Finds rods, beads and round holes that the samples see, but too coarsely to keep their volume.
 * A rounded edge curves as tightly as they do, but its surface does not go all the way around.
 */
import { add, cross, scaled, type Vector } from '../geometry/vector';
import type { TightCurve } from './contour/flaws';
import type { FieldQueries } from './field-queries';
import type { ThinFeature } from './thin-features';

/** In radii: a ring this wide clears a rod. */
const RING = 1.15;

/** Around the ring. The far side comes first, as it rules out the most. */
const EIGHTHS = [4, 3, 5, 2, 6, 1, 7];

/** In radii: this deep within the circle a real rod is still solid. */
const CORE = 0.7;

/** In radii: this far along either way, a rod is no wider than the ring. A tapering tip is. */
const ALONG = 2;

function around(
  { centre, radius, axes }: TightCurve,
  radii: number,
  eighths: number,
  along = 0,
): Vector {
  const angle = (eighths * Math.PI) / 4;
  const direction = add(scaled(axes[0], Math.cos(angle)), scaled(axes[1], Math.sin(angle)));
  const offset = add(scaled(direction, radii), scaled(cross(...axes), along));
  return add(centre, scaled(offset, radius));
}

/** The field's tape must have tags for sources, and reach around every curve. */
export function findSlenderRods(curves: readonly TightCurve[], field: FieldQueries): ThinFeature[] {
  let rods = curves;
  /** Keeps those whose points lie, on average, outside the rod for a side of 1, or within for -1. */
  const keep = (side: number, ...points: ((rod: TightCurve) => Vector)[]): void => {
    const values = points.map((pointOf) => field.values(rods.map(pointOf)));
    rods = rods.filter(
      ({ sign }, i) => side * sign * values.reduce((sum, each) => sum + each[i], 0) > 0,
    );
  };
  for (const eighths of EIGHTHS) keep(1, (rod) => around(rod, RING, eighths));
  for (const eighths of EIGHTHS) keep(-1, (rod) => around(rod, CORE, eighths));
  // Opposite points go together, since a rod that bends nears one as it leaves the other.
  for (const along of [-ALONG, ALONG]) {
    keep(
      1,
      (rod) => around(rod, RING, 0, along),
      (rod) => around(rod, RING, 4, along),
    );
  }
  const sources = field.tags(rods.map((rod) => around(rod, 1, 0)));
  return rods.map(({ centre, radius, sign }, i) => ({
    source: sources[i],
    kind: sign > 0 ? 'solid' : 'gap',
    thickness: 2 * radius,
    position: centre,
    round: true,
  }));
}
