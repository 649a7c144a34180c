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
