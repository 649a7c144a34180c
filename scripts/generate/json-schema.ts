import { z } from 'zod';

import { worldSchema } from '../../src/shared/document/schema';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** As a file is written, so a key with a default is optional. Draft 7 is what text editors know best. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    // Zod leaves out the default of whatever it preprocesses, as it does a name in any letter case.
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodDefault && jsonSchema.enum)
        jsonSchema.default = zodSchema.def.defaultValue;
    },
  });
}

export function worldJsonSchema(): JsonSchema {
  // These two tell editors built on VS Code's JSON service that Kiln reads both.
  return { ...jsonSchemaOf(worldSchema), allowComments: true, allowTrailingCommas: true };
}
