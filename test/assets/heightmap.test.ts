import { crc32, deflateSync } from 'node:zlib';

import { expect, test } from 'vitest';

import { readPng } from '../../src/main/assets/png';
import { heightsOf } from '../../src/shared/assets/heights';
import { supportOf } from '../../src/shared/field/support';
import { dot, normalized } from '../../src/shared/geometry/vector';
import { baked } from '../support/bake';
import { distances, programFor } from '../support/field';
import { greyPng, TEST_FILES } from '../support/test-files';

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(body), framed.length - 4);
  return framed;
}

function pngOf({ width, height, depth = 8, type = 0, interlaced = false }, rows, ...before) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, +interlaced]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const chunks = [
    chunk('IHDR', header),
    ...before,
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND', []),
  ];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
}

/** Each is black and white over white and black. Every row starts with its filter. */
const TWO = { width: 2, height: 2 };
const W = 255;
const SWAPPED = chunk('PLTE', [W, W, W, 0, 0, 0]);
test.each([
  ['8 bits', pngOf(TWO, [0, 0, W, 0, W, 0])],
  ['1 bit', pngOf({ ...TWO, depth: 1 }, [0, 0x40, 0, 0x80])],
  ['colour', pngOf({ ...TWO, type: 2 }, [0, 0, 0, 0, W, W, W, 0, W, W, W, 0, 0, 0])],
  ['transparency', pngOf({ ...TWO, type: 4 }, [0, W, 0, W, W, 0, W, W, 0, W])],
  ['a palette', pngOf({ ...TWO, type: 3 }, [0, 1, 0, 0, 0, 1], SWAPPED)],
  [
    'an interlaced palette of 2 bits',
    pngOf({ ...TWO, type: 3, depth: 2, interlaced: true }, [0, 0x40, 0, 0, 0, 0x10], SWAPPED),
  ],
  [
    '16 bits, interlaced',
    pngOf({ ...TWO, depth: 16, interlaced: true }, [0, 0, 0, 0, W, W, 0, W, W, 0, 0]),
  ],
  ['bytes after its end', Buffer.concat([pngOf(TWO, [0, 0, W, 0, W, 0]), Buffer.from('\n')])],
])('a PNG with %s is read', (_, bytes) => expect([...readPng(bytes).values]).toEqual([0, 1, 1, 0]));

test('all 16 bits count', () => {
  const { values } = readPng(greyPng(2, 1, (x) => (30_000 + x) / 0xffff));
  expect((values[1] - values[0]) * 0xffff).toBeCloseTo(1, 1);
});

test("the top follows the greys, with the picture's top left at -X and -Z", () => {
  TEST_FILES['ramp.png'] = greyPng(5, 3, (x, y) => (x + 2 * y) / 8);
  const shapes = [{ shape: 'heightmap', file: 'ramp.png', width: 2, height: 0.8, base: 0.2 }];
  const onTop = [
    [-1, 0, -0.6],
    [1, 0.4, -0.6],
    [-1, 0.4, 0.6],
    [0.1, 0.42, 0],
  ];
  expect(distances(shapes, onTop)).toEqual(onTop.map(() => expect.closeTo(0, 4)));
  const solid = baked(0.05, shapes);
  expect([solid.faults, solid.volume]).toEqual([[], expect.closeTo(2 * 1.2 * 0.6, 2)]);
  for (const direction of [
    [1, 1, 1],
    [-1, 3, -1],
    [1, -1, 0],
  ].map(normalized)) {
    const reach = Math.max(...solid.points.map((point) => dot(point, direction)));
    expect(supportOf(programFor(shapes).root, direction)).toBeCloseTo(reach, 1);
  }
});

test('pixels far finer than the cell are averaged, and one pixel is a flat top', () => {
  const fine = heightsOf(readPng(greyPng(129, 129, (x, y) => (x + y) % 2)), { columns: 9 });
  expect([...fine.table]).toEqual(new Array(81).fill(expect.closeTo(0.5, 1)));
  expect([...heightsOf(readPng(greyPng(1, 1, () => 1)), { columns: 9 }).table]).toEqual([
    1, 1, 1, 1,
  ]);
});

test.each([
  ['too many pixels', pngOf({ width: 60_000, height: 60_000 }, [0]), '60000 × 60000 pixels'],
  [
    'far more data than pixels',
    pngOf({ ...TWO, interlaced: true }, Buffer.alloc(2 ** 22)),
    'unpacks to more',
  ],
  ['too little data', pngOf(TWO, [0, 0, W]), 'cut short'],
  ['another format', Buffer.from('GIF89a and so on'), 'not a PNG'],
])('a PNG with %s is refused', (_, bytes, message) =>
  expect(() => readPng(bytes)).toThrow(message),
);

test('a PNG that is cut anywhere is refused', () => {
  const whole = TEST_FILES['hills.png'];
  for (let end = 0; end < whole.length; end++)
    expect(() => readPng(whole.subarray(0, end))).toThrow('cut short');
});
