/** Plain JavaScript can pass anything, so options and arguments are checked as a file's keys are. */
import { z } from 'zod';

import { exportKeys } from '../shared/document/export-schema';
import { keyed } from '../shared/document/schema-parts';
import { size } from '../shared/field/parameters';
import { Refusal } from '../shared/refusal';
import type { ExportOptions, WorldOptions } from './types';

/** @param subject What the refusal calls the value. */
export function checked<Schema extends z.ZodType>(
  subject: string,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const lines = result.error.issues.map(
    ({ path, message }) => `${[subject, ...path].join('.')}: ${message}`,
  );
  throw new Refusal(lines.join('\n'));
}

const worldOptions = keyed({
  folder: z.string().optional(),
  allow: z.array(z.string()).optional(),
  cell: size.optional(),
  threads: z.int().min(1).max(256).optional(),
  cache: z.union([z.string(), z.literal(false)], 'must be a folder, or false').optional(),
});

const exportOptions = keyed({
  ...exportKeys,
  creation: z.string().optional(),
  select: z
    .array(z.union([z.int(), z.string()]))
    .min(1)
    .optional(),
});

export function checkedOptions(options: WorldOptions): WorldOptions {
  return checked('options', worldOptions, options);
}

export function checkedExportOptions(options: ExportOptions): z.output<typeof exportOptions> {
  return checked('options', exportOptions, options);
}
