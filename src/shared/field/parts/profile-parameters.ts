/** How `extrude` and `revolve` are given their outline, its holes and its curves. */
import { z } from 'zod';

import { LIMITS } from '../../limits';
import { margin, metres } from '../parameters';
import type { Loop } from './profile';
import { FINEST_STEP, type Knot, loopThrough } from './profile-curves';
import { withHoles } from './profile-holes';

export interface Profile {
  readonly profile: readonly Knot[];
  readonly holes?: readonly (readonly Knot[])[];
  readonly curve?: boolean;
}

/** Curves are cut more coarsely where they could come to more edges than about this. */
const MOST_EDGES = 50_000;

function hasArea([[x0, y0] = [0, 0], ...rest]: readonly Knot[]): boolean {
  const [x1, y1] = rest.find(([x, y]) => x !== x0 || y !== y0) ?? [x0, y0];
  return rest.some(([x, y]) => (x - x0) * (y1 - y0) !== (y - y0) * (x1 - x0));
}

export function profileSchema(x: z.ZodNumber): z.ZodType<Knot[]> {
  return z
    .array(z.tuple([x, metres, margin.optional()]))
    .min(3)
    .max(LIMITS.points)
    .refine(hasArea, 'its points lie on one line, so it encloses nothing');
}

/** @param across The name of the first coordinate. */
export function profileParameters(
  x: z.ZodNumber,
  across: string,
): {
  profile: z.ZodType<Knot[]>;
  holes: z.ZodOptional<z.ZodType<Knot[][]>>;
  curve: z.ZodDefault<z.ZodBoolean>;
} {
  return {
    profile: profileSchema(x).describe(
      `The corners, as [${across}, y]. A third number rounds a corner by that radius, as far as it fits.`,
    ),
    curve: z
      .boolean()
      .default(false)
      .describe(
        'Run smoothly through the points. One with a third number, even 0, stays a corner.',
      ),
    holes: z
      .array(profileSchema(x))
      .refine(
        (holes) => holes.reduce((total, hole) => total + hole.length, 0) <= LIMITS.points,
        `they have more than ${LIMITS.points} points in all`,
      )
      .optional()
      .describe('Outlines like `profile`, which are cut out of it.'),
  };
}

/** The outline and then each hole, as polygons. */
export function drawnLoops({ profile, holes = [], curve }: Profile, isTurned: boolean): Loop[] {
  const written = [profile, ...holes];
  const points = written.reduce((total, knots) => total + knots.length, 0);
  const step = Math.max(FINEST_STEP, (Math.PI * points) / MOST_EDGES);
  return written.map((knots) => loopThrough(knots, { curve, isTurned, step }));
}

/** The borders of what the profile fills, by the even-odd rule. */
export function filledLoops(profile: Profile, isTurned: boolean): Loop[] {
  const [outline, ...holes] = drawnLoops(profile, isTurned);
  return withHoles(outline, holes);
}
