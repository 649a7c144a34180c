/** The keys by which a node enters its list, and what they come to. */
import { z } from 'zod';

import { pow } from '../geometry/portable';
import { LIMITS } from '../limits';
import type { BlendDefinition, Joint, Layout, Numbers, Seam } from './definition';
import { choice, margin, metres, size } from './parameters';
import { BLENDS, named, namesOf } from './registry';
import { EDGES } from './seams';
import { sharp } from './seams/sharp';

/** What it means to leave each out. */
export const JOINT_DEFAULTS = {
  blend: 'union',
  smooth: 0,
  edge: 'round',
  edgeSteps: 3,
  blendWidth: 0.1,
  blendDepth: 0.05,
  blendMix: 0.5,
};

export type JointKeys = Partial<Readonly<typeof JOINT_DEFAULTS>>;

function key<T extends z.ZodType>(
  name: keyof JointKeys,
  schema: T,
  meaning: string,
): z.ZodOptional<T> {
  return schema.optional().describe(`${meaning} Default \`${JOINT_DEFAULTS[name]}\`.`);
}

export const jointSchema = {
  blend: key('blend', choice(namesOf(BLENDS)), 'How the node enters the running distance.'),
  smooth: key('smooth', margin, "The seam's width k, in the parent's metres."),
  edge: key(
    'edge',
    choice(namesOf(EDGES)),
    'The form of the seam, once `smooth` gives it a width.',
  ),
  edgeSteps: key('edgeSteps', z.int().min(1).max(LIMITS.edgeSteps), 'In a `stairs` seam.'),
  blendWidth: key('blendWidth', size, "Of a `groove` or a `pipe`, in the parent's metres."),
  blendDepth: key('blendDepth', metres, "Of a `groove` or an `emboss`, in the parent's metres."),
  blendMix: key('blendMix', z.number().min(0).max(1), 'How far a `morph` goes to the node.'),
};

/** In float32 a narrower seam would divide by zero. */
const NARROWEST_SEAM = 1e-30;

export const SHARP: Joint = { seam: { definition: sharp, width: 0, steps: 0 }, fields: {} };

function seamOf(seam: Seam, width: number): Seam {
  return width > NARROWEST_SEAM ? { ...seam, width } : SHARP.seam;
}

export function jointOf(blend: BlendDefinition, keys: JointKeys): Joint {
  const {
    smooth = JOINT_DEFAULTS.smooth,
    edge = JOINT_DEFAULTS.edge,
    edgeSteps = JOINT_DEFAULTS.edgeSteps,
    blendWidth = JOINT_DEFAULTS.blendWidth,
    blendDepth = JOINT_DEFAULTS.blendDepth,
    blendMix = JOINT_DEFAULTS.blendMix,
  } = keys;
  const fields = blend.pack?.({ blendWidth, blendDepth, blendMix }) ?? SHARP.fields;
  const width = blend.isSeamless ? 0 : Math.min(smooth, blend.widestSeam?.(fields) ?? Infinity);
  const seam = { definition: named(EDGES, 'edge', edge), width, steps: edgeSteps };
  return { seam: seamOf(seam, width), fields };
}

/** The numbers in the layout's order, each scaled as its unit is. */
export function scaledFields(layout: Layout, fields: Numbers, scale: number): Numbers {
  return Object.fromEntries(
    Object.entries(layout).map(([name, unit]) => [name, fields[name] * pow(scale, unit)]),
  );
}

export function scaledJoint(blend: BlendDefinition, { seam, fields }: Joint, scale: number): Joint {
  return {
    seam: scale === 1 ? seam : seamOf(seam, seam.width * scale),
    fields: blend.fields ? scaledFields(blend.fields, fields, scale) : fields,
  };
}

/** The keys that have a meaning, for a node with this blend and edge. */
export function keysInUse(blendName: string, edgeName: string): (keyof JointKeys)[] {
  const { isSeamless, reads = [] } = named(BLENDS, 'blend', blendName);
  if (isSeamless) return ['blend', ...reads];
  const steps = named(EDGES, 'edge', edgeName).isStepped ? (['edgeSteps'] as const) : [];
  return ['blend', ...reads, 'smooth', 'edge', ...steps];
}
