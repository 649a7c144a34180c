import { encode as png } from 'fast-png';
import { encode } from 'jpeg-js';
import { expect, test } from 'vitest';

import { readPhoto } from '../../src/main/assets/photo';
import { texelsOf } from '../../src/shared/assets/mipmaps';

const [RUST, BLUE] = [
  [192, 64, 32, 255],
  [32, 128, 192, 255],
];
const SIZE = { width: 16, height: 8 };
/** Rust on the left, and blue on the right. */
const PIXELS = Array.from({ length: 128 }, (_, i) => (i % 16 < 8 ? RUST : BLUE)).flat();
const JPEG = encode({ ...SIZE, data: Buffer.from(PIXELS) }, 95).data;

/** The same picture, as ImageMagick writes it. */
const PROGRESSIVE =
  '/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAIBAQEBAQIBAQECAgICAgQDAgICAgUEBAMEBgUGBgYFBgYGBwkIBgcJBwYGCAsICQoKCgoKBggLDAsKDAkKCgr/2wBDAQICAgICAgUDAwUKBwYHCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgr/wgARCAAIABADAREAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAABQb/xAAVAQEBAAAAAAAAAAAAAAAAAAAIB//aAAwDAQACEAMQAAABhZmhkFYD/wD/xAAUEAEAAAAAAAAAAAAAAAAAAAAQ/9oACAEBAAEFAj//xAAUEQEAAAAAAAAAAAAAAAAAAAAQ/9oACAEDAQE/AT//xAAUEQEAAAAAAAAAAAAAAAAAAAAQ/9oACAECAQE/AT//xAAUEAEAAAAAAAAAAAAAAAAAAAAQ/9oACAEBAAY/Aj//xAAUEAEAAAAAAAAAAAAAAAAAAAAQ/9oACAEBAAE/IT//2gAMAwEAAgADAAAAEAP/xAAUEQEAAAAAAAAAAAAAAAAAAAAQ/9oACAEDAQE/ED//xAAUEQEAAAAAAAAAAAAAAAAAAAAQ/9oACAECAQE/ED//xAAUEAEAAAAAAAAAAAAAAAAAAAAQ/9oACAEBAAE/ED//2Q==';
const CMYK =
  '/9j/7gAOQWRvYmUAZAAAAAAC/9sAQwACAQEBAQECAQEBAgICAgIEAwICAgIFBAQDBAYFBgYGBQYGBgcJCAYHCQcGBggLCAkKCgoKCgYICwwLCgwJCgoK/9sAQwECAgICAgIFAwMFCgcGBwoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoK/8AAFAgACAAQBAERAAIRAQMRAQQRAP/EABcAAAMBAAAAAAAAAAAAAAAAAAAFBgn/xAAUEAEAAAAAAAAAAAAAAAAAAAAA/8QAFgEBAQEAAAAAAAAAAAAAAAAACQgK/8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAA4EAQACEQMRBAAAPwBesgT7QBLg3afA/9k=';

/** As a camera marks a picture that it was turned for. */
function oriented(orientation) {
  const tags = `4d4d002a000000080001011200030000000100${orientation.toString(16).padStart(2, '0')}000000000000`;
  return Buffer.concat([Buffer.from(`ffd8ffe10022457869660000${tags}`, 'hex'), JPEG.subarray(2)]);
}

const endsOf = ({ data }) => [[...data.slice(0, 4)], [...data.slice(-4)]];
const about = (...colors) => colors.map((color) => color.map((byte) => expect.closeTo(byte, -0.8)));

test.each([
  ['a PNG', png({ ...SIZE, data: Uint8Array.from(PIXELS) })],
  [
    'a 16-bit PNG',
    png({ ...SIZE, depth: 16, data: Uint16Array.from(PIXELS, (byte) => 257 * byte) }),
  ],
  ['a JPEG', JPEG],
  ['a progressive JPEG', Buffer.from(PROGRESSIVE, 'base64')],
  ['a JPEG for print', Buffer.from(CMYK, 'base64')],
  ["a JPEG with a phone's video after it", Buffer.concat([JPEG, Buffer.from('ftypmp42')])],
])('%s gives its colours', (_, bytes) => {
  const photo = readPhoto(bytes);
  expect(photo).toMatchObject(SIZE);
  expect(endsOf(photo)).toEqual(about(RUST, BLUE));
});

test.each([
  [1, 16, RUST],
  [2, 16, BLUE],
  [3, 16, BLUE],
  [4, 16, RUST],
  [5, 8, RUST],
  [6, 8, RUST],
  [7, 8, BLUE],
  [8, 8, BLUE],
])('a photograph with orientation %i is set upright', (orientation, width, first) => {
  const photo = readPhoto(oriented(orientation));
  expect([photo.width, endsOf(photo)[0]]).toEqual([width, ...about(first)]);
});

test('what is cut short, too large or of another kind is refused with its cause', () => {
  for (let length = 2; length < JPEG.length; length += 7)
    expect(() => readPhoto(JPEG.subarray(0, length)), `${length}`).toThrow('cut short');
  const vast = Buffer.from(JPEG);
  vast.fill(0x40, vast.indexOf('ffc0', 0, 'hex') + 5, vast.indexOf('ffc0', 0, 'hex') + 9);
  expect(() => readPhoto(vast)).toThrow('more than 33 million pixels');
  expect(() => readPhoto(Buffer.from('RIFF....WEBPVP8 '))).toThrow('neither a PNG nor a JPEG');
});

test('each mipmap of an odd size keeps the mean, and one that is too wide is left out', () => {
  const data = new Uint8Array(4 * 4099 * 3).map((_, i) => (i % (4 * 4099) < 4 * 1025 ? 200 : 0));
  const { width, height, levels } = texelsOf({ width: 4099, height: 3, data }, 'data');
  expect([width, height, levels.length]).toEqual([2049, 1, 12]);
  for (const level of levels)
    expect(
      Math.abs(level.reduce((sum, byte) => sum + byte) / level.length - 50),
    ).toBeLessThanOrEqual(1);
});
