/** What a burst says of its frames. All of it is in levels of 255. */
import type { Picture } from '../../shared/protocol/messages';
import { rounded } from '../../shared/wording';

export interface Change {
  readonly changedPixels: number;
  /** The mean size of the change in luma. */
  readonly luma: number;
  /** In any channel of any pixel. */
  readonly largest: number;
}

function lumaOf(red: number, green: number, blue: number): number {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function meanLumaOf({ rgba }: Picture): number {
  let sum = 0;
  for (let at = 0; at < rgba.length; at += 4) sum += lumaOf(rgba[at], rgba[at + 1], rgba[at + 2]);
  return rounded((4 * sum) / rgba.length, 5);
}

/** Nothing if their sizes differ. */
export function changeBetween(first: Picture, second: Picture): Change | undefined {
  if (first.width !== second.width || first.height !== second.height) return undefined;
  const [before, after] = [first.rgba, second.rgba];
  let [changedPixels, sum, largest] = [0, 0, 0];
  for (let at = 0; at < after.length; at += 4) {
    const red = after[at] - before[at];
    const green = after[at + 1] - before[at + 1];
    const blue = after[at + 2] - before[at + 2];
    if (red !== 0 || green !== 0 || blue !== 0) changedPixels++;
    sum += Math.abs(lumaOf(red, green, blue));
    largest = Math.max(largest, Math.abs(red), Math.abs(green), Math.abs(blue));
  }
  return { changedPixels, luma: rounded((4 * sum) / after.length), largest };
}
