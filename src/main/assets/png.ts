import { inflateSync } from 'node:zlib';

import { PNG } from 'pngjs';

import type { Greys } from '../../shared/assets/heights';
import { FILE_LIMITS } from '../../shared/limits';
import { asDamage, Refusal } from '../../shared/refusal';
import { unpackedSize } from './unpacking';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

/** The first chunk's length and type. */
const HEADER_START = '\0\0\0\x0dIHDR';

/** A chunk's length, type and checksum. */
const CHUNK_FRAME = 12;

/** Of red, green and blue in a grey. They are applied to the stored numbers, which are heights and not light. */
const WEIGHTS = [0.2126, 0.7152, 0.0722];

/** Up to its end mark, after which some programs leave more. */
function chunksOf(bytes: Buffer): { packed: Buffer; end: number; exif?: Buffer } {
  const data: Buffer[] = [];
  let exif: Buffer | undefined;
  for (let at = SIGNATURE.length; at + CHUNK_FRAME <= bytes.length;) {
    const [length, type] = [bytes.readUInt32BE(at), bytes.toString('latin1', at + 4, at + 8)];
    // The library would take the last, whose size nothing has checked.
    if (type === 'IHDR' && at > SIGNATURE.length)
      throw new Refusal('it is damaged: it has two headers');
    if (type === 'IDAT') data.push(bytes.subarray(at + 8, at + 8 + length));
    if (type === 'eXIf') exif = bytes.subarray(at + 8, at + 8 + length);
    at += CHUNK_FRAME + length;
    if (type === 'IEND') return { packed: Buffer.concat(data), end: at, exif };
  }
  throw new Refusal('it is cut short');
}

export interface Png {
  readonly width: number;
  readonly height: number;
  /** RGBA, from 0 to `white`. */
  readonly data: Uint8Array | Uint16Array;
  readonly white: number;
  readonly exif: Uint8Array | undefined;
}

/** @param limit Finishes "which is more than …". */
export function decodePng(shared: Uint8Array, mostPixels: number, limit: string): Png {
  const bytes = Buffer.from(shared);
  if (!SIGNATURE.subarray(0, bytes.length).equals(bytes.subarray(0, SIGNATURE.length)))
    throw new Refusal('it is not a PNG');
  const { packed, end, exif } = chunksOf(bytes);
  if (bytes.toString('latin1', 8, 16) !== HEADER_START)
    throw new Refusal('it is damaged: it has no header');
  const [width, height, depth] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20), bytes[24]];
  if (width * height === 0) throw new Refusal('it has no pixels');
  if (depth > 16) throw new Refusal(`it is damaged: no PNG has ${depth} bits in a channel`);
  if (width * height > mostPixels)
    throw new Refusal(`it has ${width} × ${height} pixels, which is more than ${limit}`);
  // Interlacing makes up to twice the rows, each with a byte for its filter and one of padding.
  const channels = [1, 0, 3, 1, 2, 0, 4][bytes[25]] ?? 0;
  const pixelBytes = (width * height * channels * depth) / 8;
  if (
    unpackedSize(inflateSync, packed, Math.ceil(pixelBytes) + 4 * height + 64) <
    pixelBytes + height
  )
    throw new Refusal('it is cut short within its pixels');

  try {
    const { data } = PNG.sync.read(bytes.subarray(0, end), { skipRescale: depth === 16 });
    return { width, height, data, white: depth === 16 ? 0xffff : 0xff, exif };
  } catch (error) {
    throw asDamage(error);
  }
}

/** What is transparent is black. */
export function readPng(shared: Uint8Array): Greys {
  const side = Math.sqrt(FILE_LIMITS.pixels);
  const { width, height, data, white } = decodePng(shared, FILE_LIMITS.pixels, `${side} × ${side}`);
  const values = new Float32Array(width * height).map((_, i) => {
    const grey =
      WEIGHTS[0] * data[4 * i] + WEIGHTS[1] * data[4 * i + 1] + WEIGHTS[2] * data[4 * i + 2];
    return (grey * data[4 * i + 3]) / white ** 2;
  });
  return { width, height, values };
}
