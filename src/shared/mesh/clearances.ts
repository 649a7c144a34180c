/**
 * Tells a clearance from a crevice, where the mesh has welded a gap shut.
 *
 * From the weld, a walk follows the middle of the gap the way in which it narrows: against the sum
 * of its two walls' normals. In a crevice the width falls to nothing. In a clearance the walls turn
 * parallel first, at the narrowest place.
 */
import { add, dot, magnitude, scaled, subtract, type Vector } from '../geometry/vector';
import type { Weld } from './contour/flaws';
import type { FieldQueries, Slope } from './field-queries';
import { NARROWEST_GAP, type ThinFeature } from './thin-features';

/** The width's slope at which walls count as parallel: they meet at under a degree. */
const LEVEL = 0.014;

/** In cells: a walk that finds the gap this wide has lost it. */
const WIDEST = 2;

const MOST_STEPS = 32;

/** In cells. A gap that narrows for farther than the walk goes is welded farther on too. */
const LONGEST_STEP = 1.5;
const LONGEST_WALK = 4;

/** A cut across the gap, in metres. */
interface Section {
  readonly middle: Vector;
  /** Of unit length, from the first wall to the second. */
  readonly across: Vector;
  readonly width: number;
  /** The width's gradient. */
  readonly widening: Vector;
}

interface Walk {
  readonly start: Vector;
  /** Where the field is asked next. */
  readonly probes: Weld;
  /** The last section that saw both walls, and the length of the step from it. */
  readonly last?: Section;
  readonly step: number;
  /** The longest step allowed. It halves at each overshoot, or a walk would circle a sharp edge. */
  readonly limit: number;
}

/** Takes each wall as the plane that its probe sees. Nothing if both see the same wall. */
function sectionOf(probes: Weld, slopes: readonly Slope[]): Section | undefined {
  const normals = slopes.map(({ gradient }) => scaled(gradient, 1 / magnitude(gradient)));
  const apart = subtract(normals[0], normals[1]);
  const spread = magnitude(apart);
  if (!(spread > 0.5 && dot(apart, subtract(probes[1], probes[0])) > 0)) return undefined;
  const centre = scaled(add(probes[0], probes[1]), 0.5);
  const [first, second] = slopes.map(
    ({ value, gradient }, i) =>
      value / magnitude(gradient) + dot(normals[i], subtract(centre, probes[i])),
  );
  const way = subtract(probes[1], probes[0]);
  // Turning only halfway keeps the probes from swinging about a sharp edge.
  const across = add(scaled(apart, 1 / spread), scaled(way, 1 / magnitude(way)));
  return {
    middle: add(centre, scaled(apart, (second - first) / spread ** 2)),
    across: scaled(across, 1 / magnitude(across)),
    width: first + second,
    widening: add(normals[0], normals[1]),
  };
}

/** A secant step to where the width stops falling, but not past where it would reach zero. */
function stepLength(section: Section, last: Section | undefined, limit: number): number {
  const slope = magnitude(section.widening);
  const longest = Math.min(section.width / slope, limit);
  if (!last) return longest / 2;
  const moved = subtract(section.middle, last.middle);
  const curvature = dot(subtract(section.widening, last.widening), moved) / dot(moved, moved);
  return curvature > 0 ? Math.min(slope / curvature, longest) : longest;
}

function stepFrom(start: Vector, last: Section, step: number, limit: number): Walk {
  const { middle, across, width, widening } = last;
  const centre = add(middle, scaled(widening, -step / magnitude(widening)));
  const aside = scaled(across, width / 4);
  return { start, probes: [subtract(centre, aside), add(centre, aside)], last, step, limit };
}

/** The field's tape must have tags for sources, and reach around every weld. */
export function findClearances(
  welds: readonly Weld[],
  field: FieldQueries,
  cell: number,
): ThinFeature[] {
  const clearances: ThinFeature[] = [];
  let walks = welds.map((probes): Walk => ({
    start: probes[0],
    probes,
    step: 0,
    limit: LONGEST_STEP * cell,
  }));
  for (let steps = 0; steps < MOST_STEPS && walks.length > 0; steps++) {
    const slopes = field.slopes(walks.flatMap(({ probes }) => probes));
    walks = walks.flatMap(({ start, probes, last, step, limit }, i) => {
      const section = sectionOf(probes, slopes.slice(2 * i, 2 * i + 2));
      if (!section) {
        // The step was too long, or the gap is wider than its planes said and the middle is off.
        if (!last || last.width > WIDEST * cell) return [];
        return stepFrom(start, { ...last, width: 1.5 * last.width }, step / 2, step / 2);
      }
      const { middle, width, widening } = section;
      if (width < NARROWEST_GAP * cell || width > WIDEST * cell) return [];
      if (magnitude(subtract(middle, start)) > LONGEST_WALK * cell) return [];
      if (magnitude(widening) > LEVEL) {
        const allowed =
          last && dot(widening, last.widening) < 0
            ? step / 2
            : Math.min(1.2 * limit, LONGEST_STEP * cell);
        return stepFrom(start, section, stepLength(section, last, allowed), allowed);
      }
      if (width < cell) {
        // The later of the two shapes is the one that was put too close.
        const source = Math.max(...field.tags(probes));
        clearances.push({ source, kind: 'gap', thickness: width, position: middle, round: false });
      }
      return [];
    });
  }
  return clearances;
}
