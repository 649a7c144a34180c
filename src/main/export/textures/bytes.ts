/** Texels of four bytes, each in one word. */
import { linearOfStored, storedOfLinear } from '../../../shared/document/color';
import { perAxis, type Vector } from '../../../shared/geometry/vector';

const LINEAR = Float64Array.from({ length: 256 }, (_, byte) => linearOfStored(byte / 255));

function byteOf(word: number, channel: number): number {
  return (word >>> (8 * channel)) & 0xff;
}

export interface Tally {
  /** Of the bytes, from 0 to 1. */
  readonly mean: number;
  readonly linearMean: number;
  /** Whether no two are farther apart than rounding could put them. */
  readonly isEven: boolean;
}

/** For each channel. */
export function talliesOf(words: Uint32Array): Tally[] {
  const counts = new Uint32Array(4 * 256);
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    counts[word & 0xff]++;
    counts[256 + ((word >>> 8) & 0xff)]++;
    counts[512 + ((word >>> 16) & 0xff)]++;
    counts[768 + (word >>> 24)]++;
  }
  return [0, 1, 2, 3].map((channel) => {
    const own = counts.subarray(256 * channel, 256 * (channel + 1));
    const meanOf = (value: (byte: number) => number): number =>
      own.reduce((sum, count, byte) => sum + count * value(byte), 0) / words.length;
    return {
      mean: meanOf((byte) => byte / 255),
      linearMean: meanOf((byte) => LINEAR[byte]),
      isEven: own.findLastIndex(Boolean) - own.findIndex(Boolean) <= 1,
    };
  });
}

export function meanColorOf(tallies: readonly Tally[]): Vector {
  return perAxis((channel) => tallies[channel].linearMean);
}

/** Fine enough that no byte is off by more than one, even near black. */
const STEPS = 2 ** 14;
const SRGB = Uint8Array.from({ length: STEPS + 1 }, (_, i) =>
  Math.round(255 * storedOfLinear(i / STEPS)),
);

/** An sRGB texel with its light multiplied, and clipped. */
export function brightened(word: number, red: number, green: number, blue: number): number {
  const part = (channel: number, gain: number): number =>
    SRGB[Math.round(STEPS * Math.min(gain * LINEAR[byteOf(word, channel)], 1))] << (8 * channel);
  return part(0, red) | part(1, green) | part(2, blue);
}
