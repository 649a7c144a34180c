import { z } from 'zod';

import { enclosing, grown, pointBox } from '../../geometry/box';
import { dot as dotOfNumbers, magnitude, scaled, subtract } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { defineShape, type Numbers } from '../definition';
import { dot, LENGTH, length, literal, RATIO, type Scalar } from '../maths/scalar';
import { margin, metres } from '../parameters';
import { around } from '../parts/extent';
import { type Bead, splineThrough } from '../parts/spline';

/** A segment is the hull of two spheres. `taper` and `lean` are the sine and tangent of its cone. */
const COLUMNS = {
  x: LENGTH,
  y: LENGTH,
  z: LENGTH,
  radius: LENGTH,
  alongX: RATIO,
  alongY: RATIO,
  alongZ: RATIO,
  span: LENGTH,
  taper: RATIO,
  lean: RATIO,
};

/** Few enough that a brick far along a long stroke pays for its own part alone. */
const SEGMENTS_PER_PIECE = 4;

interface PathParameters {
  readonly points: readonly (readonly [number, number, number, number])[];
  readonly curve: boolean;
}

function beadsOf({ points, curve }: PathParameters): Bead[] {
  const beads = points.map(([x, y, z, radius]): Bead => ({ centre: [x, y, z], radius }));
  return curve ? splineThrough(beads) : beads;
}

function segment(from: Bead, to: Bead): Numbers<keyof typeof COLUMNS> {
  const chord = subtract(to.centre, from.centre);
  const span = magnitude(chord);
  const taper = (to.radius - from.radius) / span;
  if (!(Math.abs(taper) < 1)) {
    // One sphere holds the other.
    const { centre, radius } = to.radius > from.radius ? to : from;
    const [x, y, z] = centre;
    return { x, y, z, radius, alongX: 0, alongY: 0, alongZ: 0, span: 0, taper: 0, lean: 0 };
  }
  const [x, y, z] = from.centre;
  const [alongX, alongY, alongZ] = scaled(chord, 1 / span);
  const lean = taper / Math.sqrt(1 - taper * taper);
  return { x, y, z, radius: from.radius, alongX, alongY, alongZ, span, taper, lean };
}

export const path = defineShape({
  name: 'path',
  summary: 'A sphere swept along points, changing its radius on the way.',
  parameters: {
    points: z
      .array(z.tuple([metres, metres, metres, margin]))
      .min(1)
      .max(LIMITS.points)
      .describe('Each is [x, y, z, radius].'),
    curve: z.boolean().default(false).describe('Follow a smooth spline through the points.'),
  },
  fields: {},
  columns: COLUMNS,
  lipschitz: 1,
  pack(parameters) {
    const beads = beadsOf(parameters);
    const ends = beads.length > 1 ? beads.slice(1) : beads;
    const rows = ends.map((end, i) => segment(beads[i], end));
    return Array.from({ length: Math.ceil(rows.length / SEGMENTS_PER_PIECE) }, (_, i) => ({
      fields: {},
      rows: rows.slice(i * SEGMENTS_PER_PIECE, (i + 1) * SEGMENTS_PER_PIECE),
    }));
  },
  bounds(parameters, level) {
    const boxes = beadsOf(parameters).map(({ centre, radius }) => grown(pointBox(centre), radius));
    return around(boxes.reduce(enclosing), level);
  },
  support: (parameters, direction) =>
    beadsOf(parameters).reduce(
      (most, { centre, radius }) => Math.max(most, dotOfNumbers(centre, direction) + radius),
      -Infinity,
    ),
  distance([x, y, z], _fields, segments) {
    const [nearest] = segments.fold([literal(4 * LIMITS.metres, LENGTH)], ([least], row) => {
      const offset = [x.minus(row.x), y.minus(row.y), z.minus(row.z)];
      const axis = [row.alongX, row.alongY, row.alongZ];
      const distanceFrom = (along: Scalar): Scalar =>
        length(...offset.map((component, i) => component.minus(axis[i].times(along))));
      const foot = dot(offset, axis);
      const touching = foot.plus(distanceFrom(foot).times(row.lean)).clamp(0, row.span).held();
      return [least.min(distanceFrom(touching).minus(row.radius.plus(touching.times(row.taper))))];
    });
    return nearest;
  },
});
