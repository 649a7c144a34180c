import type { z } from 'zod';

import { align, carried } from './align';
import { explain } from './explain';
import { type KeyPath, refuseFaults } from './fault';
import { isList, type JsonObject } from './json';
import { isObject } from './schema-parts';

/** Validates the part of a written document that lies at a path, or refuses. */
export type PartReader<T = unknown> = (written: unknown, path: KeyPath, before?: Known<T>) => T;

/** A part as it was written and as it was validated, before the change that is being read. */
export interface Known<T = unknown> {
  readonly written: unknown;
  readonly valid: T;
}

/** `explain` looks values up by their whole path. */
function standingAt(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

export function whole<T>(schema: z.ZodType<T>): PartReader<T> {
  return (written, path) => {
    const { data, error } = schema.safeParse(written);
    const issues = error?.issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] }));
    if (issues) refuseFaults(explain(issues, standingAt(path, written)));
    return data!;
  };
}

function knownUnder(before: Known | undefined, key: string): Known | undefined {
  if (!before || !Object.hasOwn(before.written as object, key)) return undefined;
  return { written: (before.written as JsonObject)[key], valid: (before.valid as JsonObject)[key] };
}

/** An object whose `parts` have readers of their own: its schema sees them empty. */
export function hollow<T>(schema: z.ZodType<T>, parts: Record<string, PartReader>): PartReader<T> {
  return (written, path, before) => {
    if (!isObject(written)) return whole(schema)(written, path);
    const shell = { ...written };
    for (const key of Object.keys(parts)) {
      if (isList(shell[key])) shell[key] = [];
      else if (isObject(shell[key])) shell[key] = {};
    }
    const valid = whole(schema)(shell, path) as Record<string, unknown>;
    for (const [key, value] of Object.entries(written)) {
      const known = knownUnder(before, key);
      if (known && known.written === value) valid[key] = known.valid;
      else if (Object.hasOwn(parts, key)) valid[key] = parts[key](value, [...path, key], known);
    }
    return valid as T;
  };
}

export function listOf<T>(item: PartReader<T>): PartReader<readonly T[]> {
  return (written, path, before) => {
    const items = written as readonly unknown[];
    const [earlier, valid] = [(before?.written ?? []) as readonly unknown[], before?.valid ?? []];
    return carried(valid, align(earlier, items), (i) =>
      item(
        items[i],
        [...path, i],
        i < valid.length ? { written: earlier[i], valid: valid[i] } : undefined,
      ),
    );
  };
}

export function recordOf(entry: PartReader): PartReader<JsonObject> {
  return (written, path, before) =>
    Object.fromEntries(
      Object.entries(written as JsonObject).map(([name, value]) => {
        const known = knownUnder(before, name);
        const isKnown = known && known.written === value;
        return [name, isKnown ? known.valid : entry(value, [...path, name], known)];
      }),
    );
}

/** Gives the same result for the same written object, wherever it has moved. */
export function remembered<T>(memory: WeakMap<object, T>, read: PartReader<T>): PartReader<T> {
  return (written, path, before) => {
    const valid = memory.get(written as object) ?? read(written, path, before);
    memory.set(written as object, valid);
    return valid;
  };
}
