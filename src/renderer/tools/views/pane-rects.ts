/** What a drag in the diagram of a layout does to one pane's rectangle. */
import { sameJson } from '../../../shared/document/json';
import type { Pane, Rect } from '../../../shared/document/views/layout';
import { clamp } from '../../../shared/geometry/vector';
import { capitalized } from '../../../shared/wording';
import { snapped } from '../snap';

/** For each axis: -1 holds the left or the top edge, 1 the other one, and 0 neither. With two zeros it moves whole. */
export type Hold = readonly [number, number];

/** As shares of the view. */
const LEAST = 0.05;
const STEP = 0.01;
const MAGNET = 0.025;

/** Beside other panes' edges, an edge is drawn to these. */
const DIVISIONS = [0, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1];

/** The way, near to the wanted one, that puts one of the edges on a line. */
function drawnTo(lines: readonly number[], edges: readonly number[], wanted: number): number {
  const [nearest] = edges
    .flatMap((edge) => lines.map((line) => line - edge))
    .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  return Math.abs(nearest - wanted) <= MAGNET ? nearest : snapped(wanted, STEP);
}

/** It stays within the view. `by` is to the right and down, in shares of that. */
export function draggedRect(rect: Rect, hold: Hold, by: Hold, others: readonly Rect[]): Rect {
  const isWhole = hold[0] === 0 && hold[1] === 0;
  const [[left, right], [top, bottom]] = [0, 1].map((i) => {
    const [from, to] = [rect[i], Math.min(rect[i] + rect[i + 2], 1)];
    const lines = [...DIVISIONS, ...others.flatMap((each) => [each[i], each[i] + each[i + 2]])];
    const way = (edges: number[], least: number, most: number): number =>
      clamp(drawnTo(lines, edges, by[i]), least, most);
    if (isWhole) return [from, to].map((edge) => edge + way([from, to], -from, 1 - to));
    const spare = Math.max(to - from - LEAST, 0);
    if (hold[i] < 0) return [from + way([from], -from, spare), to];
    return [from, hold[i] > 0 ? to + way([to], -spare, 1 - to) : to];
  });
  const short = (share: number): number => Number(share.toFixed(4));
  const side = (from: number, to: number): number => Math.max(short(short(to) - short(from)), STEP);
  return [short(left) || 0, short(top) || 0, side(left, right), side(top, bottom)];
}

/** Small, over the others, and in a corner that has none such yet. */
export function insetAmong(rects: readonly Rect[]): Rect {
  const corners = [0.68, 0.02].flatMap((x) => [0.68, 0.02].map((y): Rect => [x, y, 0.3, 0.3]));
  return corners.find((corner) => !rects.some((rect) => sameJson(rect, corner))) ?? corners[0];
}

export function titleOfPane(shows: Pane): string {
  if (shows.type === 'seat') return `Seat ${shows.seat}`;
  if (shows.type === 'parallel') return capitalized(shows.from);
  return shows.type === 'camera' ? (shows.camera ?? 'No camera') : (shows.pane ?? 'No shader pane');
}
