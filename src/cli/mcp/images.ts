import { readFile } from 'node:fs/promises';

import { decode, encode } from 'fast-png';

/** Of all the images in one answer. Even as noise, they then fit the 10 MB that clients take. */
export const MOST_PIXELS = 1920 * 1080;

interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: ArrayLike<number>;
}

/** Each pixel is the mean of a square, `step` on a side. Alpha is dropped. */
export function reduced(source: Pixels, step: number): Pixels & { data: Uint8Array } {
  const [width, height] = [Math.ceil(source.width / step), Math.ceil(source.height / step)];
  const data = new Uint8Array(3 * width * height);
  for (let i = 0; i < data.length; i++) {
    const pixel = Math.floor(i / 3);
    const [left, top] = [(pixel % width) * step, Math.floor(pixel / width) * step];
    const right = Math.min(left + step, source.width);
    const bottom = Math.min(top + step, source.height);
    let sum = 0;
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++)
        sum += source.data[source.channels * (y * source.width + x) + (i % 3)];
    data[i] = Math.round(sum / ((right - left) * (bottom - top)));
  }
  return { width, height, channels: 3, data };
}

export interface Image {
  readonly base64: string;
  /** How many of the picture's pixels lie along one of its own. */
  readonly step: number;
}

/** A PNG of Kiln's, made smaller if it has more pixels than it may. */
export async function imageOf(path: string, mostPixels: number): Promise<Image> {
  const source = decode(await readFile(path));
  const step = Math.ceil(Math.sqrt((source.width * source.height) / mostPixels));
  return { base64: Buffer.from(encode(reduced(source, step))).toString('base64'), step };
}
