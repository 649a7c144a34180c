/** The part of JSON Patch (RFC 6902) that Kiln takes. */
import { z } from 'zod';

const path = z
  .string()
  .regex(/^\//, 'a path is a JSON Pointer, such as "/creations/arch/shapes/0"')
  .describe('A JSON Pointer. "-" is the end of a list.');

export const patchSchema = z.array(
  z
    .strictObject({ op: z.enum(['add', 'replace', 'remove']), path, value: z.unknown().optional() })
    .refine(
      ({ op, value }) => (op === 'remove') === (value === undefined),
      '"add" and "replace" need a "value", and "remove" takes none',
    ),
);

export type PatchStep = z.output<typeof patchSchema>[number];
