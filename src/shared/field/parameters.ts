/** The schemas that definitions build their parameters from. Each states its unit and its limits. */
import { z } from 'zod';

import { LIMITS } from '../limits';

/** A signed length, in metres. */
export const metres = z.number().min(-LIMITS.metres).max(LIMITS.metres).meta({ unit: 'm' });

/** A length above zero. */
export const size = z.number().positive().max(LIMITS.metres).meta({ unit: 'm' });

/** A length that may be zero. */
export const margin = z.number().min(0).max(LIMITS.metres).meta({ unit: 'm' });

export function triple<T extends z.ZodType>(component: T): z.ZodTuple<[T, T, T], null> {
  return z.tuple([component, component, component]);
}

/** A name from a list, read in any letter case. */
export function choice<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.toLowerCase() : value),
    z.enum(names),
  );
}

export const AXES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

export function degrees(least: number, most: number): z.ZodNumber {
  return z.number().min(least).max(most).meta({ unit: '°' });
}

export const seed = z
  .int()
  .min(0)
  .max(LIMITS.seed)
  .default(0)
  .describe('Another number gives another pattern.');

/** A length that a kernel divides by, and so cannot be as small as a `size` can. */
export const span = z
  .number()
  .min(1 / LIMITS.metres)
  .max(LIMITS.metres)
  .meta({ unit: 'm' });

export const stretch = triple(z.number().min(0.01).max(100))
  .default([1, 1, 1])
  .describe('Multiplies `size` along each axis.');
