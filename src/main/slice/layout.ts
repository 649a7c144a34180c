/** Chooses a slice's lattice, and the part of it that each solid fills. */
import { type Box, centreOf, mapBox, sizeOf } from '../../shared/geometry/box';
import type { Affine } from '../../shared/geometry/affine';
import { add, cross, dot, normalized, scaled, type Vector } from '../../shared/geometry/vector';
import type { Section } from '../../shared/protocol/messages';
import { type PlaneLattice, SLICE_BANDS, type SliceRequest } from '../../shared/protocol/slice';

/** Along a side. */
const MOST_POINTS = 512;

/** Of the solids nearest to the focus, and of their samples together. */
const MOST_SOLIDS = 256;
const MOST_SAMPLES = 8 * MOST_POINTS ** 2;

/** About this many bands span the solids that are cut, or the view if that is smaller. */
const BANDS_ACROSS = 48;

export interface Solid {
  readonly toWorld: Affine;
  /** In its own frame, as is its cell. */
  readonly bounds: Box;
  readonly cell: number;
}

/** From least to greatest, along each of the plane's two axes. */
type Rectangle = readonly (readonly [low: number, high: number])[];

export interface Placing<Item> {
  readonly solid: Item;
  /** Its first point among the whole lattice's, and its numbers of points. */
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

export interface Layout<Item> {
  readonly lattice: PlaneLattice;
  readonly step: number;
  readonly band: number;
  readonly placings: readonly Placing<Item>[];
  readonly leftOut: number;
}

function axesOf({ normal }: Section): Vector[] {
  const across = normalized(cross(Math.abs(normal[1]) < 0.9 ? [0, 1, 0] : [0, 0, -1], normal));
  return [across, cross(normal, across)];
}

function spanAlong(box: Box, direction: Vector): [number, number] {
  const middle = dot(centreOf(box), direction);
  const half = sizeOf(box).reduce((sum, side, i) => sum + Math.abs(side * direction[i]) / 2, 0);
  return [middle - half, middle + half];
}

function clipped(rectangle: Rectangle, to: Rectangle, margin = 0): Rectangle {
  return rectangle.map(([low, high], i) => [
    Math.max(low - margin, to[i][0]),
    Math.min(high + margin, to[i][1]),
  ]);
}

function around(rectangles: readonly Rectangle[]): Rectangle {
  return [0, 1].map((i) => [
    Math.min(...rectangles.map((each) => each[i][0])),
    Math.max(...rectangles.map((each) => each[i][1])),
  ]);
}

function longerSide(rectangle: Rectangle): number {
  return Math.max(...rectangle.map(([low, high]) => high - low));
}

/** The nearest of 1, 2 and 5 times a power of ten. */
function roundLength(length: number): number {
  const power = Math.floor(Math.log10(length));
  const digit = [1, 2, 5, 10].find((each) => length / 10 ** power < 1.5 * each)!;
  return Number(`${digit}e${power}`);
}

/** Nothing if the plane cuts none of their bounds within reach. */
export function layoutOf<Item extends Solid>(
  solids: Iterable<Item>,
  { section, focus, reach }: SliceRequest,
): Layout<Item> | undefined {
  const axes = axesOf(section);
  const level = dot(section.point, section.normal);
  const middle = axes.map((axis) => dot(focus, axis));
  const window: Rectangle = middle.map((at) => [at - reach, at + reach]);
  const cut: { solid: Item; rectangle: Rectangle; gap: number }[] = [];
  for (const solid of solids) {
    const box = mapBox(solid.toWorld, solid.bounds);
    const [below, above] = spanAlong(box, section.normal);
    if (below > level || above < level) continue;
    const spans = axes.map((axis) => spanAlong(box, axis));
    const rectangle = clipped(spans, window);
    const gaps = rectangle.map(([low, high], i) => Math.max(low - middle[i], middle[i] - high, 0));
    if (rectangle.every(([low, high]) => low < high))
      cut.push({ solid, rectangle, gap: Math.hypot(...gaps) });
  }
  if (cut.length === 0) return undefined;

  const nearest = cut.sort((a, b) => a.gap - b.gap).slice(0, MOST_SOLIDS);
  const extent = around(nearest.map(({ rectangle }) => rectangle));
  const band = roundLength(Math.min(longerSide(extent), reach) / BANDS_ACROSS);
  const depth = SLICE_BANDS * band;
  const cell = Math.min(...nearest.map(({ solid }) => solid.cell));
  const leastStep = longerSide(clipped(extent, window, depth)) / (MOST_POINTS - 3);
  const step = cell * 2 ** Math.ceil(Math.log2(leastStep / cell));
  // In whole steps from the world's origin, so that the points stay put while the view moves.
  const pointsOf = (rectangle: Rectangle): Rectangle =>
    clipped(rectangle, window, depth).map(([low, high]) => [
      Math.floor(low / step),
      Math.ceil(high / step) + 1,
    ]);
  const [[left, right], [bottom, top]] = pointsOf(extent);

  const placings: Placing<Item>[] = [];
  let samples = 0;
  for (const { solid, rectangle } of nearest) {
    const [[from, to], [low, high]] = pointsOf(rectangle);
    const [columns, rows] = [to - from, high - low];
    if ((samples += columns * rows) > MOST_SAMPLES) break;
    placings.push({ solid, column: from - left, row: low - bottom, columns, rows });
  }
  const [across, up] = axes.map((axis) => scaled(axis, step));
  const origin = add(scaled(section.normal, level), add(scaled(across, left), scaled(up, bottom)));
  const lattice = { origin, across, up, columns: right - left, rows: top - bottom };
  return { lattice, step, band, placings, leftOut: cut.length - placings.length };
}
