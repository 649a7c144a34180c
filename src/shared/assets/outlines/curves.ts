/** From SVG path data, which fonts give too, to corners. */
import svgpath from 'svgpath';

import type { Corner } from '../../field/parts/profile';
import { hypot } from '../../geometry/portable';
import { FILE_LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { counted } from '../../wording';

export interface Run {
  readonly corners: Corner[];
  isClosed: boolean;
}

/** Counts the corners of one text or drawing as they are made. */
export class CornerBudget {
  private left: number = FILE_LIMITS.corners;

  spend(corners: number): void {
    if (!((this.left -= corners) >= 0)) {
      throw new Refusal(
        `its outlines have more than ${counted(FILE_LIMITS.corners, 'corner')} at this cell`,
      );
    }
  }
}

function pointOnCurve(controls: readonly Corner[], t: number): Corner {
  if (controls.length === 1) return controls[0];
  const between = controls
    .slice(1)
    .map(([x, y], i): Corner => [
      controls[i][0] * (1 - t) + x * t,
      controls[i][1] * (1 - t) + y * t,
    ]);
  return pointOnCurve(between, t);
}

/** Wang's bound: so many equal steps keep every chord within the tolerance of a Bézier curve. */
function stepsAlong(controls: readonly Corner[], tolerance: number): number {
  const degree = controls.length - 1;
  const bends = controls.slice(2).map(([x, y], i) => {
    const [[x0, y0], [x1, y1]] = controls.slice(i);
    return hypot(x0 - 2 * x1 + x, y0 - 2 * y1 + y);
  });
  const squared = (degree * (degree - 1) * Math.max(0, ...bends)) / (8 * tolerance);
  return Math.max(1, Math.ceil(Math.sqrt(squared)));
}

/** @param tolerance In the path's own units. Without it, a curve is two or three edges. */
export function runsOf(data: string, tolerance: number | undefined, budget: CornerBudget): Run[] {
  const path = svgpath(data);
  if (path.err) throw new Refusal(`a path is damaged: ${path.err.replace('SvgPath: ', '')}`);
  const runs: Run[] = [];
  const follow = (
    [command, ...numbers]: (typeof path.segments)[number],
    x: number,
    y: number,
  ): void => {
    if (command === 'M')
      return void runs.push({ corners: [numbers as [number, number]], isClosed: false });
    if (command === 'Z') return void (runs.at(-1)!.isClosed = true);
    if (runs.at(-1)!.isClosed) runs.push({ corners: [[x, y]], isClosed: false });
    const given = command === 'H' ? [numbers[0]!, y] : command === 'V' ? [x, numbers[0]!] : numbers;
    const controls: Corner[] = [[x, y]];
    for (let i = 0; i < given.length; i += 2) controls.push([given[i], given[i + 1]]);
    const steps = tolerance ? stepsAlong(controls, tolerance) : controls.length - 1;
    budget.spend(steps);
    for (let step = 1; step <= steps; step++)
      runs.at(-1)!.corners.push(pointOnCurve(controls, step / steps));
  };
  path
    .abs()
    .unarc()
    .unshort()
    .iterate((segment, _index, x, y) => follow(segment, x, y));
  return runs;
}
