/**
 * The exact distance to the thread's profile, in a section square to the helix at half its depth.
 * Nearer to the axis the helix steepens without limit, so there the core's distance takes over.
 */
import { z } from 'zod';

import { sweptAboutY } from '../../geometry/box';
import { hypot } from '../../geometry/portable';
import { LIMITS } from '../../limits';
import { defineShape, type Scalars } from '../definition';
import { atan2 } from '../maths/functions';
import { dot, LENGTH, length, PER_METRE, RATIO, type Scalar } from '../maths/scalar';
import { choice, margin, size } from '../parameters';
import { around } from '../parts/extent';
import {
  EDGE_COLUMNS,
  profileBox,
  profileDistance,
  profileSupport,
  turnedEdgesOf,
} from '../parts/profile';
import { THREAD_ENDS, threadForm } from '../parts/thread-form';

const FIELDS = {
  perPitch: PER_METRE,
  /** Pitches gained in one turn; negative for a left hand. */
  starts: RATIO,
  crest: LENGTH,
  root: LENGTH,
  // Square to the helix: the pitch, and the way from a crest's middle to both ends of its flank.
  spacing: LENGTH,
  shoulder: LENGTH,
  foot: LENGTH,
  // The flank's direction, from the crest down.
  sideways: RATIO,
  inward: RATIO,
  clearance: LENGTH,
  // The countersinks are the cones r < bottomCone - y and r < topCone + y.
  bottomCone: LENGTH,
  topCone: LENGTH,
};

/** A countersink that lies beyond any thread. */
const NO_CONE = -2 * LIMITS.metres;

/** @param aside From the middle of the nearest crest. */
function toothDistance(r: Scalar, aside: Scalar, form: Scalars<keyof typeof FIELDS>): Scalar {
  const { sideways, inward } = form;
  const [fromShoulder, fromFoot] = [
    [aside.minus(form.shoulder), r.minus(form.crest)],
    [aside.minus(form.foot), r.minus(form.root)],
  ];
  const down = [sideways, inward.negated()];
  const flank = dot(fromShoulder, [inward, sideways]);
  const outside = dot(fromShoulder, down)
    .max(fromShoulder[0].negated())
    .below(0)
    .choose(length(...fromShoulder), flank.max(fromShoulder[1]))
    .min(fromFoot[1]);
  const inside = dot(fromFoot, down)
    .negated()
    .max(fromFoot[0])
    .below(0)
    .choose(length(...fromFoot).negated(), flank.min(fromFoot[1]))
    .max(fromShoulder[1]);
  return outside.below(0).choose(inside, outside);
}

export const thread = defineShape({
  name: 'thread',
  summary:
    'A threaded rod along Y, with the ISO metric profile unless told otherwise. With a `clearance`, ' +
    'the cutter for its nut.',
  parameters: {
    radius: size.describe('To the crests: 0.004 for M8. The same for a bolt and for its nut.'),
    height: size,
    pitch: size.describe('From one crest to the next: 0.00125 for M8.'),
    clearance: margin
      .optional()
      .describe(
        'Makes the cutter for an internal thread, to be subtracted: larger by this gap all round, ' +
          'with chamfers that flare.',
      ),
    chamfer: choice(THREAD_ENDS).default('both').describe('The ends that have a 45° lead-in.'),
    starts: z.int().min(1).max(LIMITS.sides).default(1).describe('Ridges wound side by side.'),
    leftHand: z.boolean().default(false),
    angle: z
      .number()
      .min(0)
      .max(120)
      .meta({ unit: '°' })
      .default(60)
      .describe('Between the flanks.'),
    depth: size
      .optional()
      .describe("From crest to root, as far as it fits. Without it, ISO's 0.541 of the pitch."),
  },
  fields: FIELDS,
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack(parameters) {
    const { radius: crest, height, pitch, starts, leftHand, clearance } = parameters;
    const { root, halfCrest, flank, chamfers, mouth, envelope } = threadForm(parameters);
    const secantAt = (r: number): number => hypot(1, (starts * pitch) / (2 * Math.PI * r));
    const squeeze = 1 / secantAt((crest + root) / 2);
    const span = hypot(squeeze * flank, crest - root);
    const [bottomCone, topCone] = chamfers.map((isCut) =>
      isCut && clearance !== undefined ? mouth - height / 2 : NO_CONE,
    );
    const fields = {
      ...{
        perPitch: 1 / pitch,
        starts: leftHand ? -starts : starts,
        crest,
        root,
        bottomCone,
        topCone,
      },
      spacing: squeeze * pitch,
      shoulder: squeeze * halfCrest,
      foot: squeeze * (halfCrest + flank),
      sideways: (squeeze * flank) / span,
      inward: (crest - root) / span,
      clearance: clearance ?? 0,
    };
    return [{ fields, rows: turnedEdgesOf(envelope), lipschitz: squeeze * secantAt(root / 2) }];
  },
  bounds: (parameters, level) =>
    around(sweptAboutY(profileBox(threadForm(parameters).envelope)), level),
  support: (parameters, [x, y, z]) =>
    profileSupport(threadForm(parameters).envelope, hypot(x, z), y),
  distance([x, y, z], form, envelope) {
    const r = length(x, z);
    const pitches = y.times(form.perPitch).minus(atan2(z.negated(), x).times(form.starts));
    const aside = pitches.minus(pitches.plus(0.5).floor()).abs().times(form.spacing);
    const core = r.max(form.root.minus(r)).negated();
    const rod = core.max(toothDistance(r, aside, form)).minus(form.clearance);
    const countersinks = r.minus(form.bottomCone.minus(y).max(form.topCone.plus(y)));
    return rod.min(countersinks.times(Math.SQRT1_2)).max(profileDistance(r, y, envelope));
  },
});
