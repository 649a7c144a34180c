/** A whole number below 2^32 that looks unrelated to `value`. */
export function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  return Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b) >>> 0;
}

/** Gives numbers from 0 up to 1, in a sequence that follows from these whole numbers alone. */
export function randomFrom(...keys: number[]): () => number {
  let state = keys.reduce((hash, key) => scramble(hash + key + 1), 0);
  return () => scramble((state += 0x9e3779b9)) / 2 ** 32;
}
