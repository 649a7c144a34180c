import { brotliDecompressSync, inflateSync } from 'node:zlib';

import { create, type Font } from 'fontkit';

import { FILE_LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { unpackedSize } from './unpacking';

/** Within every kind of header. */
const SHORTEST = 48;

/** What the library has read of a file's header, and leaves out of its types. */
interface Opened {
  readonly directory: {
    readonly tables: Record<string, { offset: number; length: number; compLength?: number }>;
  };
}

function refuseShort(bytes: Buffer, end: number): void {
  if (end > bytes.length) throw new Refusal('it is cut short');
}

function refuseLarge(unpacked: number): void {
  if (unpacked > FILE_LIMITS.unpackedFontBytes)
    throw new Refusal(`it is larger than ${FILE_LIMITS.unpackedFontBytes / 2 ** 20} MB unpacked`);
}

/** Of a WOFF2: the packed stream follows a directory whose numbers have varying lengths. */
function packedStreamOf(bytes: Buffer): Buffer {
  const [CUSTOM_TAG, GLYF, LOCA] = [63, 10, 11];
  let at = SHORTEST;
  for (let table = bytes.readUInt16BE(12); table > 0; table--) {
    const [tag, version] = [bytes[at] & 63, bytes[at++] >> 6];
    if (tag === CUSTOM_TAG) at += 4;
    const isTransformed = (tag === GLYF || tag === LOCA) === (version === 0);
    for (let numbers = isTransformed ? 2 : 1; numbers > 0; numbers--) while (bytes[at++] & 128);
  }
  return bytes.subarray(at, at + bytes.readUInt32BE(20));
}

/** The library reads a table only when it is asked for, and takes one that is cut short for missing. */
export function openFont(shared: Uint8Array): Font {
  const bytes = Buffer.from(shared);
  refuseShort(bytes, SHORTEST);
  const signature = bytes.toString('latin1', 0, 4);
  if (signature === 'wOFF' || signature === 'wOF2') refuseShort(bytes, bytes.readUInt32BE(8));
  else if (['OTTO', 'true', '\0\x01\0\0'].includes(signature))
    refuseShort(bytes, 12 + 16 * bytes.readUInt16BE(4));
  else throw new Refusal('it is not a TrueType, OpenType, WOFF or WOFF2 font');

  const font = create(bytes) as Font & Opened;
  const tables = Object.values(font.directory.tables);
  const total = tables.reduce((sum, { length }) => sum + length, 0);
  refuseLarge(total);
  if (signature === 'wOF2') {
    unpackedSize(brotliDecompressSync, packedStreamOf(bytes), FILE_LIMITS.unpackedFontBytes);
    return font;
  }
  for (const { offset, length, compLength = length } of tables) {
    refuseShort(bytes, offset + compLength);
    if (compLength < length)
      unpackedSize(inflateSync, bytes.subarray(offset, offset + compLength), length);
  }
  return font;
}
