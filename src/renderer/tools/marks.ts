/** What tools draw over the picture, in the viewport's pixels. The page gives each tone its colour. */
import type { Vector } from '../../shared/geometry/vector';
import { gap, type Point } from './bench';
import type { FixtureKind } from './fixtures/fixtures';
import type { Lens } from './lens';
import type { AxisName, ToolBlend } from './settings';

export type Tone = AxisName | ToolBlend | 'plain' | 'selected';

interface Marked {
  readonly tone: Tone;
  readonly weight?: 'faint' | 'bold';
}

export interface Lines extends Marked {
  readonly kind: 'lines';
  readonly runs: readonly (readonly Point[])[];
  readonly style?: 'dashed' | 'tinted' | 'filled';
}

export interface Dot extends Marked {
  readonly kind: 'dot';
  readonly at: Point;
  readonly form: 'round' | 'square' | 'diamond' | 'ring' | 'plus';
  readonly radius: number;
}

export interface Label extends Marked {
  readonly kind: 'label';
  readonly at: Point;
  readonly text: string;
  /** To the right of its point, and not above it. */
  readonly isBeside?: boolean;
}

/** In pixels. */
export const ICON_RADIUS = 11;

export interface Icon extends Marked {
  readonly kind: 'icon';
  readonly at: Point;
  readonly icon: FixtureKind;
  /** In hex. */
  readonly color: string | undefined;
}

export type Mark = Lines | Dot | Label | Icon;

export function lines(
  lens: Lens,
  wires: readonly (readonly Vector[])[],
  tone: Tone,
  look: Pick<Lines, 'style' | 'weight'> = {},
): Lines {
  return { kind: 'lines', runs: wires.flatMap((wire) => lens.trace(wire)), tone, ...look };
}

/** None for a point behind the eye. */
export function dots(
  lens: Lens,
  points: readonly Vector[],
  tone: Tone,
  form: Dot['form'] = 'round',
  radius = 4,
): Dot[] {
  return points.flatMap((point): Dot[] => {
    const at = lens.project(point);
    return at ? [{ kind: 'dot', at, tone, form, radius }] : [];
  });
}

export function label(lens: Lens, point: Vector, text: string, tone: Tone = 'plain'): Label[] {
  const at = lens.project(point);
  return at ? [{ kind: 'label', at, text, tone }] : [];
}

function gapToSegment(point: Point, a: Point, b: Point): number {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const foot = ((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y || 1);
  const share = Math.min(Math.max(foot, 0), 1);
  return gap(point, { x: a.x + share * x, y: a.y + share * y });
}

function encloses(run: readonly Point[], { x, y }: Point): boolean {
  const crossings = run.filter((a, i) => {
    const b = run[(i + 1) % run.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}

/** In pixels, to what a mark draws. It is negative within a dot. */
export function gapToMark(mark: Mark, point: Point): number {
  if (mark.kind === 'label') return Infinity;
  if (mark.kind === 'dot') return gap(mark.at, point) - mark.radius;
  if (mark.kind === 'icon') return gap(mark.at, point) - ICON_RADIUS;
  const isArea = mark.style === 'filled' || mark.style === 'tinted';
  let least = Infinity;
  for (const run of mark.runs) {
    if (isArea && encloses(run, point)) return 0;
    for (let i = 1; i < run.length; i++)
      least = Math.min(least, gapToSegment(point, run[i - 1], run[i]));
  }
  return least;
}
