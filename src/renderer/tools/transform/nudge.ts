import { along, dot, scaled } from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import { gridStepAt } from '../snap';
import { mainAxis, nearestAxis } from '../space';
import type { Subject } from './subject';
import { chosenAxes } from './transform-gesture';

/** Moves by whole grid steps, along the axis that lies most that way in the picture. Each way has its own. */
export async function nudge(
  bench: Bench,
  subject: Subject,
  way: 'right' | 'up' | 'forward',
  steps: number,
): Promise<void> {
  const [lens, axes] = [bench.lens(), chosenAxes(bench, subject)];
  const right = nearestAxis(lens.right, axes);
  const up = nearestAxis(along(lens.up, right, -dot(lens.up, right)), axes);
  const third = axes[3 - mainAxis(right, axes) - mainAxis(up, axes)];
  const forward = scaled(third, Math.sign(dot(third, lens.forward)));
  const by = scaled({ right, up, forward }[way], steps * gridStepAt(bench, subject.pivot));
  const grip = subject.grip('Nudge');
  grip.apply({ kind: 'move', by });
  await grip.commit();
}
