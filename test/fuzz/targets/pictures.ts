import { equal, ok } from 'node:assert/strict';
import { crc32, deflateSync } from 'node:zlib';

import { encode } from 'jpeg-js';

import { readPhoto } from '../../../src/main/assets/photo';
import { readPng } from '../../../src/main/assets/png';
import { mutatedBytes } from '../mutate';
import { isTaken } from '../verdict';

/** It says to turn the picture by a quarter. */
const EXIF = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');

const word = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

/** Damage to a chunk's content gets a right checksum, and so reaches what lies behind that. */
function damagedPng(roll) {
  const [type, channels] = roll.pick([
    [0, 1],
    [2, 3],
    [3, 1],
    [4, 2],
    [6, 4],
  ]);
  const depth = type === 3 ? 8 : roll.pick([8, 16]);
  const row = [0, ...Array.from({ length: (3 * channels * depth) / 8 }, (_, i) => i % 2)];
  const chunks = {
    IHDR: Buffer.concat([word(3), word(2), Buffer.of(depth, type, 0, 0, 0)]),
    ...(type === 3 && { PLTE: Buffer.of(0, 0, 0, 9, 9, 9), tRNS: Buffer.of(128) }),
    eXIf: EXIF,
    IDAT: Buffer.from([...row, ...row]),
    IEND: Buffer.alloc(0),
  };
  const damaged = roll.pick(['whole', 'IHDR', 'IDAT', ...Object.keys(chunks)]);
  if (damaged !== 'whole') chunks[damaged] = mutatedBytes(chunks[damaged], roll);
  const parts = Object.entries(chunks).flatMap(([name, content]) => {
    const body = Buffer.concat([
      Buffer.from(name),
      name === 'IDAT' ? deflateSync(content) : content,
    ]);
    return [word(body.length - 4), body, word(crc32(body))];
  });
  const whole = Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...parts]);
  return damaged === 'whole' ? mutatedBytes(whole, roll) : whole;
}

export const png = () => (roll) =>
  isTaken(() => {
    const { width, height, values } = readPng(damagedPng(roll));
    ok(width > 0 && height > 0, 'a size');
    equal(values.length, width * height);
    ok(
      values.every((value) => value >= 0 && value < 1.001),
      'greys from 0 to 1',
    );
  });

export function photo() {
  const data = Uint8Array.from({ length: 4 * 8 * 6 }, (_, i) => 37 * i);
  const plain = encode({ width: 8, height: 6, data }, 50).data;
  const tags = Buffer.concat([
    Buffer.of(0xff, 0xe1, 0, EXIF.length + 8),
    Buffer.from('Exif\0\0'),
    EXIF,
  ]);
  const jpeg = Buffer.concat([plain.subarray(0, 2), tags, plain.subarray(2)]);
  return (roll) =>
    isTaken(() => {
      const { width, height, data } = readPhoto(
        roll.chance(0.6) ? mutatedBytes(jpeg, roll) : damagedPng(roll),
      );
      ok(width > 0 && height > 0, 'a size');
      equal(data.length, 4 * width * height);
    });
}
