/** The field's interpreter, whose registers lie in this module's memory. */
import * as layout from '../generated/layout';

declare function run(mode: i32, words: i32, points: i32, traceAddress: i32): void;

export const pointX = changetype<StaticArray<f32>>(layout.POINT_X);
export const pointY = changetype<StaticArray<f32>>(layout.POINT_Y);
export const pointZ = changetype<StaticArray<f32>>(layout.POINT_Z);
export const distance = changetype<StaticArray<f32>>(layout.DISTANCE);
export const gradientX = changetype<StaticArray<f32>>(layout.GRADIENT_X);
export const gradientY = changetype<StaticArray<f32>>(layout.GRADIENT_Y);
export const gradientZ = changetype<StaticArray<f32>>(layout.GRADIENT_Z);
/** After a run for tags. */
export const tag = changetype<StaticArray<f32>>(layout.GRADIENT_X);

let tapeWords = 0;

/** Of the tape that the caller has loaded. */
export function useTape(words: i32): void {
  tapeWords = words;
}

export function askDistances(points: i32): void {
  if (points > 0) run(layout.MODE_DISTANCE, tapeWords, points, 0);
}

export function askGradients(points: i32): void {
  if (points > 0) run(layout.MODE_GRADIENT, tapeWords, points, 0);
}

export function askTags(points: i32): void {
  if (points > 0) run(layout.MODE_TAGS, tapeWords, points, 0);
}
