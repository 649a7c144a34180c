import { type Box, enclosing, grown, overlap, pointBox } from '../geometry/box';
import { axesOf, framed, type Pose, seenFrom } from '../geometry/pose';
import { normalized, scaled, subtract, type Vector } from '../geometry/vector';
import type { SceneFinding } from '../protocol/diagnostics';

/** Around a worst witness, in its gaps or its budgets: the least and the most that is shown. */
const [LEAST, MOST] = [{ gaps: 2, budgets: 10 }, 4];

/** Looks at a box from the air before it, and partly from where the camera was, since a face seen square on shows no relief. */
export function facing(pose: Pose, box: Box, outward: Vector, aspect: number): Pose {
  return framed(
    seenFrom(pose, normalized(subtract(outward, scaled(axesOf(pose).forward, 0.6)))),
    box,
    aspect,
  );
}

export function poseAt({ worst, bounds, kind }: SceneFinding, pose: Pose, aspect: number): Pose {
  const { position, normal, gap, budget } = worst;
  const spot = pointBox(position);
  if (kind === 'coincident')
    return facing(
      pose,
      grown(bounds, 0.25 * Math.hypot(...subtract(bounds.max, bounds.min)) + 100 * budget),
      normal,
      aspect,
    );
  const least = Math.max(LEAST.gaps * (gap ?? 0), LEAST.budgets * budget);
  const near = overlap(bounds, grown(spot, MOST * least)) ?? spot;
  return facing(pose, enclosing(near, grown(spot, least)), normal, aspect);
}
