/** The schema of shapes, groups and modifiers, derived from the field's registry. */
import { z } from 'zod';

import type { NodeOptions } from '../field/builder';
import { jointSchema } from '../field/joint';
import { MODIFIERS, SHAPES } from '../field/registry';
import { transformSchema } from '../field/transform-schema';
import { LIMITS } from '../limits';
import { bakeSchema, type BakeSettings } from './bake-schema';
import { riderNodeKeys, type SkinSettings } from './motion/rig';
import { anyCase, keyed } from './schema-parts';

interface CommonNode extends Omit<NodeOptions, 'label'> {
  readonly id?: string;
  readonly name?: string;
  readonly folder?: string;
  readonly bake?: BakeSettings | false;
  readonly slot?: string;
  readonly skin?: SkinSettings;
  readonly hidden?: boolean;
  readonly locked?: boolean;
}

/** Its other keys are the shape's parameters. */
export interface ShapeEntry extends CommonNode, Readonly<Record<string, unknown>> {
  readonly shape: string;
}

export interface GroupEntry extends CommonNode {
  readonly shapes: readonly NodeEntry[];
}

export type NodeEntry = ShapeEntry | GroupEntry;

export function isGroup(node: NodeEntry): node is GroupEntry {
  return 'shapes' in node;
}

/**
 * Whether it is a bake group, a solid of its own.
 * @param isInSkin Whether the nearest bake group around it is a skin, where a `slot` makes only a member.
 */
export function standsApart({ bake, slot, skin }: NodeEntry, isInSkin: boolean): boolean {
  return bake !== undefined || skin !== undefined || (slot !== undefined && !isInSkin);
}

/** Whether the nodes in this one's list are in a skin. */
export function holdsMembers(node: NodeEntry, isInSkin: boolean): boolean {
  return node.skin !== undefined || (isInSkin && node.bake === undefined);
}

interface Variant {
  readonly name: string;
  readonly summary: string;
  readonly parameters: z.ZodRawShape;
}

function oneOf(key: string, variants: readonly Variant[], common: z.ZodRawShape): z.ZodType {
  const [first, ...rest] = variants.map(({ name, summary, parameters }) =>
    keyed({ [key]: z.literal(name), ...parameters, ...common }).describe(summary),
  );
  return z.discriminatedUnion(key, [first, ...rest]);
}

const modifier = anyCase('op', oneOf('op', MODIFIERS, {}));

/** The keys that shapes and groups share. */
export const commonNodeKeys = {
  id: z.string().optional().describe('Names the node for commands. Unique in its creation.'),
  name: z.string().optional().describe('What messages and the editor call the node.'),
  folder: z
    .string()
    .optional()
    .describe('The editor lists neighbours with the same folder together. The solid is the same.'),
  ...transformSchema,
  material: z.string().optional().describe("One of `materials`. Without it, the group's."),
  modifiers: z
    .array(modifier)
    .max(LIMITS.modifiersPerNode)
    .meta({ id: 'modifiers' })
    .optional()
    .describe("Applied in order, in the node's own frame, before its transform."),
  ...jointSchema,
  bake: z
    .union([bakeSchema, z.literal(false)], { error: 'must be {}, {"cell": …}, or false on a mesh' })
    .meta({ id: 'bake' })
    .optional()
    .describe(
      '`{cell, bounds}`: makes the node a bake group, a solid of its own in its creation. `false`, on a `mesh`, places its triangles as they are.',
    ),
  ...riderNodeKeys,
  hidden: z.boolean().optional().describe('Leaves the node out of the solid.'),
  locked: z.boolean().optional().describe('The editor does not pick, move or delete it.'),
};

const group: z.ZodType = keyed({
  shapes: z.lazy(() => z.array(nodeSchema)),
  ...commonNodeKeys,
}).describe('A field scope: its list folds alone, and enters its parent as one shape.');

export const nodeSchema = anyCase(
  'shape',
  z.union([oneOf('shape', SHAPES, commonNodeKeys), group]),
).meta({
  id: 'node',
}) as z.ZodType<NodeEntry>;
