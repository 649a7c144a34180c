import { z } from 'zod';

import { quoted, suggestion } from '../wording';

/** An object that refuses unknown keys. The message has one line for each, with the nearest name. */
export function keyed<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys
            .map((key) => `unknown key ${quoted(key)}. ${suggestion(key, Object.keys(shape))}`)
            .join('\n')
        : undefined,
  });
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads the name under `key`, which says what kind of object this is, in any letter case. */
export function anyCase<Schema extends z.ZodType>(
  key: string,
  schema: Schema,
): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => {
    const name = isObject(value) ? value[key] : undefined;
    if (typeof name !== 'string' || name === name.toLowerCase()) return value;
    return { ...(value as object), [key]: name.toLowerCase() };
  }, schema);
}

export function byName<Entry extends z.ZodType>(
  entry: Entry,
  most: number,
): z.ZodOptional<z.ZodRecord<z.ZodString, Entry>> {
  return z
    .record(z.string(), entry)
    .refine((all) => Object.keys(all).length <= most, `there are more than ${most}`)
    .optional();
}
