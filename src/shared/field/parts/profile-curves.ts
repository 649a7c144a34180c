/** A profile's rounded corners and smooth curves, as many short straight edges. */
import { atan2, hypot, pow, sin, squared, tan } from '../../geometry/portable';
import { clamp } from '../../geometry/vector';
import type { Corner, Loop } from './profile';

/** A point of a profile as it is written. With a radius, even 0, it is a corner and no curve smooths it. */
export type Knot = readonly [x: number, y: number, radius?: number];

export interface Drawing {
  /** Whether the outline runs smoothly through the knots that have no radius. */
  readonly curve?: boolean;
  /** Whether x = 0 is an axis about which the outline turns. */
  readonly isTurned?: boolean;
  /** In radians: the most by which one short edge turns from the last. */
  readonly step?: number;
}

/** An arc's edges then stray from it by 1/6500 of its radius. */
export const FINEST_STEP = Math.PI / 90;

/** The directions in which the outline reaches a knot and leaves it. */
interface Passage {
  readonly arriving: Corner;
  readonly leaving: Corner;
}

const moved = ([x, y]: Knot, [u, v]: Corner, by: number): Corner => [x + u * by, y + v * by];
const gap = (a: Knot, b: Knot): number => hypot(b[0] - a[0], b[1] - a[1]);
const cosine = (a: Corner, b: Corner): number => a[0] * b[0] + a[1] * b[1];

function heading(from: Knot, to: Knot): Corner {
  const span = gap(from, to) || 1;
  return [(to[0] - from[0]) / span, (to[1] - from[1]) / span];
}

/** Positive to the left. */
function turnBetween(a: Corner, b: Corner): number {
  return atan2(a[0] * b[1] - a[1] * b[0], cosine(a, b));
}

/** Of knots in one place, such as a last that repeats the first, one stays. */
function distinct(knots: readonly Knot[]): Knot[] {
  const kept: Knot[] = [];
  for (const knot of knots) {
    if (kept.length === 0 || gap(knot, kept.at(-1)!) > 0) kept.push(knot);
    else if (knot[2] !== undefined) kept[kept.length - 1] = knot;
  }
  if (kept.length > 1 && gap(kept[0], kept.at(-1)!) === 0) {
    const last = kept.pop()!;
    if (kept[0][2] === undefined) kept[0] = last;
  }
  return kept;
}

/** A smooth knot is passed along the circle through it and its neighbours. */
function passagesOf(knots: readonly Knot[], { curve, isTurned }: Drawing): Passage[] {
  const beside = (i: number): [Knot, Knot] => [knots.at(i - 1)!, knots[(i + 1) % knots.length]];
  const isAxis = (a: Knot, b: Knot): boolean => isTurned === true && a[0] === 0 && b[0] === 0;
  const tangents = knots.map((knot, i): Corner | undefined => {
    if (!curve || knot[2] !== undefined) return undefined;
    const [before, after] = beside(i);
    if (isAxis(before, knot)) return [1, 0];
    if (isAxis(knot, after)) return [-1, 0];
    const share = moved([0, 0], heading(before, knot), gap(knot, after));
    return heading([0, 0], moved(share, heading(knot, after), gap(before, knot)));
  });
  // From a corner, a circle's arc leads to the next smooth knot.
  const along = (from: Knot, to: Knot, own?: Corner, other?: Corner): Corner => {
    const chord = heading(from, to);
    if (isAxis(from, to) || !(own ?? other)) return chord;
    return own ?? moved([-other![0], -other![1]], chord, 2 * cosine(other!, chord));
  };
  return knots.map((knot, i) => {
    const [before, after] = beside(i);
    return {
      arriving: along(before, knot, tangents[i], tangents.at(i - 1)),
      leaving: along(knot, after, tangents[i], tangents[(i + 1) % knots.length]),
    };
  });
}

/** How far from each corner its arc begins. Two arcs that would overlap on an edge share it. */
function setbacksOf(knots: readonly Knot[], passages: readonly Passage[]): number[] {
  const wanted = knots.map(([, , radius = 0], i) => {
    const { arriving, leaving } = passages[i];
    return radius * tan(Math.abs(turnBetween(arriving, leaving)) / 2);
  });
  const shares = knots.map((knot, i) => {
    const next = (i + 1) % knots.length;
    return Math.min(1, gap(knot, knots[next]) / (wanted[i] + wanted[next]));
  });
  return wanted.map((setback, i) => setback * Math.min(shares.at(i - 1)!, shares[i]));
}

function arcAround(knot: Knot, passage: Passage, setback: number, step: number): Corner[] {
  const { arriving, leaving } = passage;
  const start = moved(knot, arriving, -setback);
  if (setback === 0) return [start];
  const turn = turnBetween(arriving, leaving);
  const radius = setback / tan(turn / 2);
  const left: Corner = [-arriving[1], arriving[0]];
  const edges = Math.ceil(Math.abs(turn) / step);
  const points = Array.from({ length: edges }, (_, i) => {
    const angle = (turn * i) / edges;
    const ahead = moved(start, arriving, radius * sin(angle));
    return moved(ahead, left, 2 * radius * squared(sin(angle / 2)));
  });
  return [...points, moved(knot, leaving, setback)];
}

/** The points between two ends, on the cubic that is nearly a circle's arc wherever one would fit. */
function spanBetween(from: Corner, to: Corner, headings: Passage, step: number): Corner[] {
  const { leaving, arriving } = headings;
  const [chord, span] = [heading(from, to), gap(from, to)];
  const handle = (tangent: Corner): number =>
    (2 * span) / (3 + 3 * clamp(cosine(tangent, chord), 0, 1));
  const [b, c] = [moved(from, leaving, handle(leaving)), moved(to, arriving, -handle(arriving))];
  const middle = heading(b, c);
  const turn = Math.abs(turnBetween(leaving, middle)) + Math.abs(turnBetween(middle, arriving));
  const edges = Math.round(turn / step);
  return Array.from({ length: Math.max(edges - 1, 0) }, (_, i) => {
    const [t, s] = [(i + 1) / edges, 1 - (i + 1) / edges];
    const at = (axis: 0 | 1): number =>
      pow(s, 3) * from[axis] + 3 * s * t * (s * b[axis] + t * c[axis]) + pow(t, 3) * to[axis];
    return [at(0), at(1)];
  });
}

export function loopThrough(written: readonly Knot[], drawing: Drawing = {}): Loop {
  const { curve, isTurned, step = FINEST_STEP } = drawing;
  if (!curve && written.every(([, , radius]) => !radius)) return written.map(([x, y]) => [x, y]);
  // A corner on the axis is the tip of a cone, which an arc in the profile would not round.
  const knots = distinct(written).map((knot): Knot =>
    isTurned && knot[0] === 0 && knot[2] ? [0, knot[1], 0] : knot,
  );
  const passages = passagesOf(knots, drawing);
  const arcs = setbacksOf(knots, passages).map((setback, i) =>
    arcAround(knots[i], passages[i], setback, step),
  );
  const loop = arcs.flatMap((arc, i) => {
    const next = (i + 1) % knots.length;
    const isStraight = !curve || (knots[i][2] !== undefined && knots[next][2] !== undefined);
    if (isStraight) return arc;
    const headings = { leaving: passages[i].leaving, arriving: passages[next].arriving };
    return [...arc, ...spanBetween(arc.at(-1)!, arcs[next][0], headings, step)];
  });
  return isTurned ? loop.map(([r, y]) => [Math.max(r, 0), y]) : loop;
}

/** The largest radius that fits all of a polygon's corners that turn left, and the polygon with it. */
export function evenlyRounded(polygon: Loop, asked: number): { loop: Loop; round: number } {
  const corners = distinct(polygon);
  const passages = passagesOf(corners, {});
  const turns = passages.map(({ arriving, leaving }) =>
    Math.max(turnBetween(arriving, leaving), 0),
  );
  const round = corners.reduce((most, corner, i) => {
    const next = (i + 1) % corners.length;
    const setbacks = tan(turns[i] / 2) + tan(turns[next] / 2);
    return Math.min(most, gap(corner, corners[next]) / setbacks);
  }, asked);
  const knots = corners.map(([x, y], i): Knot => [x, y, turns[i] > 0 ? round : 0]);
  return { loop: loopThrough(knots), round };
}
