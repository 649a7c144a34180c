import type { Pose } from '../../shared/geometry/pose';
import {
  magnitude,
  normalized,
  perAxis,
  subtract,
  type Vector,
} from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import type { Section, ViewState } from '../../shared/protocol/messages';
import { type SliceFacts, type SliceMode, SLOPE_TOLERANCE } from '../../shared/protocol/slice';
import { Refusal } from '../../shared/refusal';
import { counted, rounded } from '../../shared/wording';
import { either, number, oneOf, optional, point } from './arguments';
import { type Command, defineCommand, readyView, settledView } from './command';

const AXES = ['x', 'y', 'z'] as const;
type Axis = (typeof AXES)[number];

const PLANE = {
  plane: optional(either(oneOf(AXES), point)),
  at: optional(either(number(-LIMITS.metres, LIMITS.metres), point)),
};

const KEYS = {
  distance:
    'Blue is inside, orange is outside, and the white line is the surface. Hatching marks a gradient ' +
    `whose length is off 1 by more than ${SLOPE_TOLERANCE}: green below, red above.`,
  gradient:
    'Grey is a gradient of length 1, green a shorter one and red a longer one. The black line is the surface.',
};

/** Along an axis, towards the eye, so that what stands in the way is cut off. */
function facingEye(through: Vector, { position }: Pose, axis?: number): Section {
  const toEye = subtract(position, through);
  const sizes = toEye.map(Math.abs);
  const along = axis ?? sizes.indexOf(Math.max(...sizes));
  return { point: through, normal: perAxis((i) => (i === along ? Math.sign(toEye[i]) || 1 : 0)) };
}

function sectionFor(
  { section, pose }: ViewState,
  plane: Axis | Vector | undefined,
  at: number | Vector | undefined,
): Section {
  if (plane === undefined) return section ?? facingEye(pose.target, pose);
  if (typeof plane === 'string') {
    if (typeof at === 'object') throw new Refusal('after an axis, AT must be a number of metres');
    const [axis, before] = [AXES.indexOf(plane), section?.point ?? pose.target];
    const through = perAxis((i) => (i === axis ? (at ?? before[i]) : before[i]));
    return facingEye(through, pose, axis);
  }
  if (typeof at === 'number') throw new Refusal('after a point, AT must be a normal: [0, 1, 0]');
  if (at === undefined) return section ? { ...section, point: plane } : facingEye(plane, pose);
  if (magnitude(at) === 0) throw new Refusal('a normal cannot be zero');
  return { point: plane, normal: normalized(at) };
}

function describe(mode: keyof typeof KEYS, section: Section, facts: SliceFacts | null): string {
  const [through, normal] = [section.point, section.normal].map((vector) =>
    vector.map((value) => rounded(value, 5)).join(', '),
  );
  const head = `slice: ${mode}, through [${through}] with normal [${normal}]`;
  if (!facts) return `${head}\nThe plane cuts no solid near the middle of the view.`;
  const { solids, leftOut, step, band, gradientLengths } = facts;
  const figures = [
    counted(solids, 'solid') + (leftOut > 0 ? ` (and ${leftOut} more, not shown)` : ''),
    `a band every ${band} m`,
    `a sample every ${rounded(step)} m`,
    ...(gradientLengths
      ? [`gradient length from ${gradientLengths.map((each) => each.toFixed(2)).join(' to ')}`]
      : []),
  ];
  return [head, figures.join(', '), KEYS[mode]].join('\n');
}

function sliceCommand(verb: Exclude<SliceMode, 'off'> | undefined, summary: string): Command {
  return defineCommand({
    name: verb ? `world.slice ${verb}` : 'world.slice',
    summary,
    args: PLANE,
    async run({ plane, at }, context) {
      const { view } = await (context.strict ? settledView(context) : readyView(context));
      const state = await view.state();
      const slice = verb ?? (state.slice === 'off' ? 'distance' : state.slice);
      const section = sectionFor(state, plane, at);
      await view.change({ slice, section });
      const facts = await view.sliceFacts();
      return {
        text: describe(slice, section, facts),
        data: { slice, section, solids: 0, ...facts },
      };
    },
  });
}

export const sliceCommands = [
  sliceCommand(
    undefined,
    'Cuts the world open and shows the field on the cut. PLANE is `x`, `y` or `z`, and AT how far along it; ' +
      "or PLANE is a point, and AT a normal. Without them it is the section's plane, or one that faces the eye.",
  ),
  sliceCommand('distance', 'Likewise, in bands of distance, hatched where it is no true distance.'),
  sliceCommand('gradient', "Likewise, coloured by the gradient's length."),
  defineCommand({
    name: 'world.slice off',
    summary: 'Ends the slice and its section.',
    args: {},
    async run(_args, context) {
      await (await readyView(context)).view.change({ slice: 'off', section: null });
      return { text: 'slice: off', data: { slice: 'off' } };
    },
  }),
];
