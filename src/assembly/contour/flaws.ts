/** The brick's flaws, as the records that `mesh/contour/flaws.ts` reads. */
import { FLAW_NUMBERS, FLAWS } from '../generated/layout';
import * as samples from './samples';

export let areSought: bool = false;
export let count = 0;

let next: usize = 0;

export function seek(wanted: bool): void {
  areSought = wanted;
}

export function clear(): void {
  count = 0;
}

export function begin(kind: i32): void {
  next = FLAWS + 8 * FLAW_NUMBERS * count++;
  write(kind);
}

export function write(number: f64): void {
  store<f64>(next, number);
  next += 8;
}

/** In metres, from an offset in cells from a sample. */
export function writePlace(sample: i32, x: f64, y: f64, z: f64): void {
  write(samples.x(sample, x));
  write(samples.y(sample, y));
  write(samples.z(sample, z));
}
