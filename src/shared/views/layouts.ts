/** Which panes a view has, and where they are. */
import { type Layout, layoutSchema, type Pane, type Rect } from '../document/views/layout';
import type { Size } from '../protocol/messages';

export const BUILT_IN_LAYOUTS = ['auto', 'single', 'four-way', 'split'] as const;

const QUARTERS: readonly Rect[] = [
  [0, 0, 0.5, 0.5],
  [0.5, 0, 0.5, 0.5],
  [0, 0.5, 0.5, 0.5],
  [0.5, 0.5, 0.5, 0.5],
];

const FOUR_WAY = layoutSchema.parse({
  panes: [
    { type: 'parallel', from: 'top', rect: QUARTERS[0] },
    { type: 'seat', rect: QUARTERS[1] },
    { type: 'parallel', from: 'front', rect: QUARTERS[2] },
    { type: 'parallel', from: 'side', rect: QUARTERS[3] },
  ],
});

/** For one seat to four. */
const SPLITS = [
  [[0, 0, 1, 1]],
  [
    [0, 0, 0.5, 1],
    [0.5, 0, 0.5, 1],
  ],
  [[0, 0, 1, 0.5], ...QUARTERS.slice(2)],
  QUARTERS,
].map((rects) =>
  layoutSchema.parse({ panes: rects.map((rect, i) => ({ type: 'seat', seat: i + 1, rect })) }),
);

export const SINGLE = SPLITS[0];

/** The world's own come first. An unknown name is `auto`, which gives a pane to each of the seats that are taken. */
export function layoutNamed(
  name: string,
  own: Readonly<Record<string, Layout>> = {},
  seats = 1,
): Layout {
  if (Object.hasOwn(own, name)) return own[name];
  if (name === 'four-way') return FOUR_WAY;
  if (name === 'single') return SINGLE;
  return SPLITS[Math.max(seats, name === 'split' ? 2 : 1) - 1];
}

/** What each pane shows, by which it is known from one layout to the next. */
export function paneNamesOf({ panes }: Layout): string[] {
  const subjectOf = (pane: Pane): string => {
    if (pane.type === 'seat') return `seat ${pane.seat}`;
    if (pane.type === 'parallel') return pane.from;
    return `${pane.type} ${(pane.type === 'camera' ? pane.camera : pane.pane) ?? ''}`;
  };
  const subjects = panes.map(subjectOf);
  return subjects.map((name, i) => (subjects.indexOf(name) < i ? `${name} (${i + 1})` : name));
}

export const MAIN_PANE = paneNamesOf(SINGLE)[0];

/** In pixels from the top left. */
export interface Area extends Size {
  readonly x: number;
  readonly y: number;
}

/** Panes that meet in the layout meet in pixels too. None is empty, or reaches out of the view. */
export function areaOf([left, top, wide, tall]: Rect, { width, height }: Size): Area {
  const span = (from: number, length: number, whole: number): [number, number] => {
    const first = Math.min(Math.round(from * whole), whole - 1);
    return [first, Math.max(Math.min(Math.round((from + length) * whole), whole) - first, 1)];
  };
  const [[x, across], [y, down]] = [span(left, wide, width), span(top, tall, height)];
  return { x, y, width: across, height: down };
}

export function isWithin({ x, y, width, height }: Area, atX: number, atY: number): boolean {
  return atX >= x && atY >= y && atX < x + width && atY < y + height;
}
