/** Reads a PNG or a JPEG, whichever it is, the way up that a viewer would show it. */
import readExif from 'exif-reader';
import { decode } from 'jpeg-js';

import type { Rgba } from '../../shared/assets/mipmaps';
import { MATERIAL_LIMITS } from '../../shared/limits';
import { asDamage, messageOf, Refusal } from '../../shared/refusal';
import { decodePng } from './png';

type Photo = Rgba & { readonly exif?: Uint8Array };

const MEGAPIXELS = MATERIAL_LIMITS.pixels / 1e6;
const LIMIT = `${Math.floor(MEGAPIXELS)} million`;

function decodeJpeg(bytes: Uint8Array): Photo {
  try {
    const { width, height, data, ...rest } = decode(bytes, {
      useTArray: true,
      maxResolutionInMP: MEGAPIXELS,
      maxMemoryUsageInMB: 32 * MEGAPIXELS,
    });
    // The decoder leaves one byte of the segment's name before the tags.
    return {
      width,
      height,
      data,
      exif: (rest as { exifBuffer?: Uint8Array }).exifBuffer?.slice(1),
    };
  } catch (error) {
    if (messageOf(error).includes('maxResolutionInMP'))
      throw new Refusal(`it has more than ${LIMIT} pixels`);
    throw asDamage(error, 'it is cut short, or is a rare kind of JPEG');
  }
}

/** From 1, which is upright, to 8. Tags that cannot be read do not spoil the picture. */
function orientationOf({ exif }: Photo): number {
  try {
    return (exif && readExif(Buffer.from(exif)).Image?.Orientation) ?? 1;
  } catch {
    return 1;
  }
}

function upright({ width, height, data }: Rgba, orientation: number): Rgba {
  if (!(orientation > 1 && orientation <= 8)) return { width, height, data };
  const isTurned = orientation > 4;
  const [flipsX, flipsY] = [
    [2, 3, 7, 8],
    [3, 4, 6, 7],
  ].map((all) => all.includes(orientation));
  const [columns, rows] = isTurned ? [height, width] : [width, height];
  const stored = new Uint32Array(Uint8Array.from(data).buffer);
  const shown = stored.map((_, i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const [x, y] = isTurned ? [row, column] : [column, row];
    return stored[(flipsY ? height - 1 - y : y) * width + (flipsX ? width - 1 - x : x)];
  });
  return { width: columns, height: rows, data: new Uint8Array(shown.buffer) };
}

function decoded(bytes: Uint8Array): Photo {
  if (bytes[0] === 0xff && bytes[1] === 0xd8) return decodeJpeg(bytes);
  if (bytes[0] !== 0x89)
    throw new Refusal('it is neither a PNG nor a JPEG inside. Save it again as one');
  const { width, height, data, white, exif } = decodePng(bytes, MATERIAL_LIMITS.pixels, LIMIT);
  const eight = white === 255 ? data : Uint8Array.from(data, (value) => 0.5 + value / 257);
  return { width, height, data: eight as Uint8Array, exif };
}

export function readPhoto(bytes: Uint8Array): Rgba {
  const photo = decoded(bytes);
  if (photo.width * photo.height === 0) throw new Refusal('it has no pixels');
  return upright(photo, orientationOf(photo));
}
