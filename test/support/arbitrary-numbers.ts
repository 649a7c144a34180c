/** Seeded random numbers and points. */
import fc from 'fast-check';

export const seeded = (numRuns) => ({ seed: 2026, numRuns, endOnFailure: true });

/** Evenly spread, where fast-check's own doubles crowd around zero. */
export const between = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 9973 })).map((step) => low + ((high - low) * step) / 9973);

export const three = (part) => fc.tuple(part, part, part);
export const pointWithin = (reach) => three(between(-reach, reach));
export const samplePoints = (count, reach) => fc.sample(pointWithin(reach), seeded(count));
