import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';

import { PNG } from 'pngjs';

import type { Atlas } from './atlas';
import { talliesOf } from './bytes';
import type { Image } from './skin';

const [RGB, RGBA] = [2, 6] as const;

/** PNG's filter that takes the row above from each. Trying them all is several times as slow. */
const UP = 2;

/**
 * The room that no chart has gets the mean, which the smallest mipmaps mix in.
 * @param words One for each of the coverage's texels.
 */
export async function imageOf(
  name: string,
  { layout: { width, height }, coverage: { sources } }: Atlas,
  words: Uint32Array,
  channels: 3 | 4 = 3,
): Promise<Image> {
  const spare = talliesOf(words).reduce(
    (word, { mean }, channel) => word | (Math.round(255 * mean) << (8 * channel)),
    0,
  );
  const data = Buffer.allocUnsafe(channels * sources.length);
  for (let texel = 0, at = 0; texel < sources.length; texel++, at += channels) {
    const word = sources[texel] < 0 ? spare : words[sources[texel]];
    data[at] = word;
    data[at + 1] = word >>> 8;
    data[at + 2] = word >>> 16;
    if (channels === 4) data[at + 3] = word >>> 24;
  }
  const colorType = channels === 3 ? RGB : RGBA;
  const png = new PNG({
    ...{ colorType, inputColorType: colorType, inputHasAlpha: channels === 4 },
    filterType: UP,
  });
  const bytes = await buffer(
    Object.assign(png, { width, height, data }).pack().pipe(new PassThrough()),
  );
  return { name, bytes: new Uint8Array(bytes) };
}
