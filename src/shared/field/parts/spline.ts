/** A smooth curve through a path's points, as many short straight segments. */
import { hypot } from '../../geometry/portable';
import { clamp, magnitude, perAxis, subtract, type Vector } from '../../geometry/vector';

export interface Bead {
  readonly centre: Vector;
  readonly radius: number;
}

/** A chord may stray from the curve by this share of the radius: under a degree or two of shading. */
const FLATNESS = 1 / 400;
const MOST_SEGMENTS_PER_SPAN = 32;

function gap(a: Bead, b: Bead): number {
  return magnitude(subtract(a.centre, b.centre));
}

function beyond(end: Bead, neighbour: Bead): Bead {
  const centre = perAxis((i) => 2 * end.centre[i] - neighbour.centre[i]);
  return { centre, radius: 2 * end.radius - neighbour.radius };
}

/**
 * A centripetal Catmull-Rom spline, which neither loops nor overshoots between uneven points.
 * A path that ends where it began closes smoothly.
 */
export function splineThrough(points: readonly Bead[]): Bead[] {
  const beads = points.filter((bead, i) => i === 0 || gap(bead, points[i - 1]) > 0);
  if (beads.length < 3) return [...points];
  const last = beads.length - 1;
  const closed = gap(beads[0], beads[last]) === 0;
  const padded = [
    closed ? beads[last - 1] : beyond(beads[0], beads[1]),
    ...beads,
    closed ? beads[1] : beyond(beads[last], beads[last - 1]),
  ];
  return [beads[0], ...beads.slice(1).flatMap((_, i) => span(padded.slice(i, i + 4)))];
}

/** The beads after the second of four, up to the third. */
function span(four: readonly Bead[]): Bead[] {
  const [, from, to] = four;
  const [before, own, after] = [0, 1, 2].map((i) => Math.sqrt(gap(four[i], four[i + 1])));

  // One cubic for each of x, y, z and the radius, as the chord plus a bow at either end.
  const cubics = [0, 1, 2, 3].map((part) => {
    const [a, b, c, d] = four.map((bead) => (part < 3 ? bead.centre[part] : bead.radius));
    const leaving = own * ((b - a) / before - (c - a) / (before + own));
    const arriving = own * ((d - c) / after - (d - b) / (own + after));
    return { start: b, chord: c - b, leaving, arriving };
  });
  const valueAt = (part: number, t: number): number => {
    const { start, chord, leaving, arriving } = cubics[part];
    return start + t * chord + t * (1 - t) * ((1 - t) * leaving - t * arriving);
  };

  const bend = Math.max(
    hypot(...cubics.map(({ leaving, arriving }) => 4 * leaving + 2 * arriving)),
    hypot(...cubics.map(({ leaving, arriving }) => 2 * leaving + 4 * arriving)),
  );
  const [thin, thick] = [Math.min(from.radius, to.radius), Math.max(from.radius, to.radius)];
  const wanted = Math.ceil(Math.sqrt(bend / (8 * FLATNESS * (thick || 1))));
  const segments = clamp(wanted, 1, MOST_SEGMENTS_PER_SPAN);
  const inner = Array.from({ length: segments - 1 }, (_, i) => ({
    centre: perAxis((axis) => valueAt(axis, (i + 1) / segments)),
    radius: clamp(valueAt(3, (i + 1) / segments), thin, thick),
  }));
  return [...inner, to];
}
