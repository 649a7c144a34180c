/** What an SVG paints, as outlines. */
import { EndType, getBoundsPaths, inflatePaths, JoinType } from 'clipper2-ts';

import type { Loop } from '../../field/parts/profile';
import { mapPoint } from '../../geometry/affine';
import { hypot } from '../../geometry/portable';
import { clamp } from '../../geometry/vector';
import { FILE_LIMITS, LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { Outlines } from '../digests';
import {
  type Area,
  filled,
  islandsOf,
  onGrid,
  STEPS_PER_TOLERANCE,
  within,
  without,
} from '../outlines/areas';
import { CornerBudget, type Run, runsOf } from '../outlines/curves';
import type { Recipes } from '../recipes';
import { elementsOf } from './elements';
import { METRES_PER_PIXEL } from './geometry';
import { type Mark, Marks } from './marks';

/** As shares of the drawing's longer side. */
const [FINEST, COARSEST] = [1e-6, 1e-3];

/** Each cut goes over all that was painted before it. This many corners may be gone over in all. */
const MOST_CORNERS_CUT = 50 * FILE_LIMITS.corners;

const JOINS: Partial<Record<string, JoinType>> = { round: JoinType.Round, bevel: JoinType.Bevel };
const CAPS: Partial<Record<string, EndType>> = { round: EndType.Round, square: EndType.Square };

function stretchOf({ affine: { x, y } }: Mark): number {
  return Math.max(hypot(...x), hypot(...y));
}

function onPage({ affine }: Mark, loop: Loop, step: number): Loop {
  return loop.map(([x, y]) => {
    const [u, v] = mapPoint(affine, [x, y, 0]);
    return [u / step, v / step];
  });
}

/** Paints marks on a grid whose step is in pixels. */
class Painter {
  readonly step: number;

  private readonly budget = new CornerBudget();
  private readonly clips = new Map<readonly Mark[], Area>();
  private cornersCut = 0;

  constructor(private readonly tolerance: number) {
    this.step = tolerance / STEPS_PER_TOLERANCE;
  }

  paint(marks: readonly Mark[]): Area {
    const erases = marks.some(({ isWhite }) => !isWhite);
    let [painted, erased]: Area[] = [[], []];
    marks.forEach((mark, i) => {
      const area = mark.clips.reduce(
        (shown, clip) => this.cut(within, shown, this.clip(clip)),
        this.areaOf(mark),
      );
      for (const loop of area) (erases && mark.isWhite ? erased : painted).push(loop);
      if (erased.length > 0 && !marks[i + 1]?.isWhite)
        [painted, erased] = [this.cut(without, painted, erased), []];
    });
    return painted;
  }

  private cut(operation: typeof within, area: Area, other: Area): Area {
    this.cornersCut += [...area, ...other].reduce((sum, loop) => sum + loop.length, 0);
    if (this.cornersCut > MOST_CORNERS_CUT)
      throw new Refusal(
        'it has too many clips and white shapes. Unite its paths, and save it again',
      );
    return operation(area, other);
  }

  private clip(marks: readonly Mark[]): Area {
    if (!this.clips.has(marks)) this.clips.set(marks, this.paint(marks));
    return this.clips.get(marks)!;
  }

  private areaOf(mark: Mark): Area {
    const stretch = stretchOf(mark);
    if (stretch === 0) return [];
    const runs = runsOf(mark.data, this.tolerance / stretch, this.budget);
    const isFill = mark.strokeWidth === undefined;
    const loops = isFill
      ? runs.map(({ corners }) => corners)
      : runs.flatMap((run) => this.stroked(run, mark, this.step / stretch));
    const rule = isFill && mark.style['fill-rule'] === 'evenodd' ? 'evenodd' : 'nonzero';
    return filled(
      loops.map((loop) => onPage(mark, loop, this.step)),
      rule,
    );
  }

  /** @param step Of a grid in the mark's own units. */
  private stroked({ corners, isClosed }: Run, { style, strokeWidth }: Mark, step: number): Loop[] {
    if (corners.length < 2) return [];
    const outline = inflatePaths(
      onGrid([corners.map(([x, y]) => [x / step, y / step])]),
      strokeWidth! / 2 / step,
      JOINS[style['stroke-linejoin']] ?? JoinType.Miter,
      isClosed ? EndType.Joined : (CAPS[style['stroke-linecap']] ?? EndType.Butt),
      parseFloat(style['stroke-miterlimit']) || 4,
      STEPS_PER_TOLERANCE,
    );
    this.budget.spend(outline.reduce((sum, loop) => sum + loop.length, 0));
    return outline.map((loop) => loop.map(({ x, y }) => [step * x, step * y]));
  }
}

/** In pixels: about the longer side of all the marks together. */
function extentOf(marks: readonly Mark[]): number {
  const budget = new CornerBudget();
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  let widest = 0;
  for (const mark of marks) {
    widest = Math.max(widest, stretchOf(mark) * (mark.strokeWidth ?? 0));
    for (const { corners } of runsOf(mark.data, undefined, budget)) {
      for (const corner of onPage(mark, corners, 1)) {
        corner.forEach(
          (value, i) => ([low[i], high[i]] = [Math.min(low[i], value), Math.max(high[i], value)]),
        );
      }
    }
  }
  return Math.max(high[0] - low[0], high[1] - low[1]) + widest;
}

/** With Y up, and the middle of what is painted at the origin. */
export function drawingOf(
  bytes: Uint8Array,
  { width, height, tolerance }: Recipes['drawing'],
): Outlines {
  const { list: marks, ignored } = new Marks(elementsOf(bytes));
  const notes = ignored.size > 0 ? [`Kiln ignores its ${[...ignored].join(', ')}`] : [];
  const extent = extentOf(marks);

  const painted = (pixels: number): { area: Area; metresPerStep: number; step: number } => {
    const painter = new Painter(pixels);
    const area = extent > 0 && extent < Infinity ? painter.paint(marks) : [];
    if (area.length === 0) throw new Refusal(['it paints no area', ...notes].join('. '));
    const { left, right, top, bottom } = getBoundsPaths(area);
    const { step } = painter;
    const metresPerStep = width
      ? width / (right - left)
      : height
        ? height / (bottom - top)
        : METRES_PER_PIXEL * step;
    return { area, metresPerStep, step };
  };
  // Its scale, and so the tolerance in pixels, follows from the size of what it paints.
  const draft = painted(COARSEST * extent);
  const pixels = (tolerance * draft.step) / draft.metresPerStep;
  const { area, metresPerStep } = painted(clamp(pixels, FINEST * extent, COARSEST * extent));

  const { left, right, top, bottom } = getBoundsPaths(area);
  if (metresPerStep * Math.max(right - left, bottom - top) > LIMITS.metres)
    throw new Refusal(`it is larger than ${LIMITS.metres / 1000} km`);
  const islands = islandsOf(area, (x, y) => [
    metresPerStep * (x - (left + right) / 2),
    metresPerStep * ((top + bottom) / 2 - y),
  ]);
  return { islands, notes };
}
