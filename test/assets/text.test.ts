import { readFileSync } from 'node:fs';
import { brotliCompressSync, constants, deflateSync } from 'node:zlib';

import { expect, test } from 'vitest';

import { openFont } from '../../src/main/assets/font';
import { BUNDLED_FONT } from '../../src/main/paths';
import { letteringOf } from '../../src/shared/assets/outlines/lettering';
import { baked } from '../support/bake';
import { measureOutlines } from '../support/outlines';

const OTF = readFileSync(BUNDLED_FONT);
/** A variable font, whose strokes overlap, and which has Latin letters alone. */
const WOFF2 = readFileSync(
  'node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2',
);
const TTF = readFileSync(
  'node_modules/monaco-editor/esm/vs/base/browser/ui/codicons/codicon/codicon.ttf',
);

function woffOf(sfnt, pack = deflateSync) {
  const count = sfnt.readUInt16BE(4);
  const head = Buffer.alloc(44 + 20 * count);
  let end = head.length;
  const tables = Array.from({ length: count }, (_, i) => {
    const [offset, length] = [20, 24].map((at) => sfnt.readUInt32BE(at + 16 * i));
    const table = sfnt.subarray(offset, offset + length);
    const data = length > 1000 ? pack(table) : table;
    sfnt.copy(head, 44 + 20 * i, 12 + 16 * i, 16 + 16 * i);
    [end, data.length, length].forEach((word, k) => head.writeUInt32BE(word, 48 + 20 * i + 4 * k));
    end += data.length;
    return data;
  });
  head.write('wOFFOTTO');
  head.writeUInt32BE(end, 8);
  head.writeUInt16BE(count, 12);
  return Buffer.concat([head, ...tables]);
}
const WOFF = woffOf(OTF);

const bundled = openFont(OTF);
const PLAIN = { height: 1, align: 'left', lineSpacing: 1.5, letterSpacing: 0, tolerance: 1e-4 };
const set = (text, keys = {}, font = bundled) => letteringOf(font, { ...PLAIN, text, ...keys });
const measured = (...args) => measureOutlines(set(...args));

test('a capital has the height, and lines are spaced and centred about y = 0', () => {
  expect([measured('H').min[1], measured('H').max[1]]).toEqual([
    expect.closeTo(-0.5, 4),
    expect.closeTo(0.5, 4),
  ]);
  const two = measured('H\r\nH');
  expect([two.min[1], two.max[1]]).toEqual([expect.closeTo(-1.25, 4), expect.closeTo(1.25, 4)]);
});

test('each line is aligned on its own', () => {
  const [left, centre, right] = ['left', 'centre', 'right'].map((align) =>
    measured('HHH\nH', { align }),
  );
  expect(centre.min[0]).toBeCloseTo(-centre.max[0], 2);
  expect(right.max[0]).toBeCloseTo(-left.min[0], 2);
  for (const { size } of [left, centre, right])
    expect(size[0]).toBeCloseTo(measured('HHH').size[0], 4);
});

test('pairs are kerned, and spacing is added between letters but not before an accent', () => {
  const reach = (text, keys) => measured(text, keys).max[0];
  expect(reach('AV')).toBeLessThan(reach('AH') - reach('H') + reach('V') - 0.05);
  expect(reach('Hx\u0301H', { letterSpacing: 0.25 })).toBeCloseTo(reach('Hx\u0301H') + 0.5, 4);
});

test('an accent is the same composed or decomposed, and one with no composed form sits on its letter', () => {
  const word = 'Ångström Việt';
  expect(set(word.normalize('NFD'))).toEqual(set(word.normalize('NFC')));
  expect(measured('ö').holes).toEqual([0, 0, 1]);
  const [plain, marked] = [measured('x'), measured('x\u0301')];
  const [a, b] = set('x\u0301').islands.map((island) => measureOutlines({ islands: [island] }));
  expect(Math.abs(a.min[0] + a.max[0] - b.min[0] - b.max[0]) / 2).toBeLessThan(plain.size[0] / 2);
  expect(marked.max[1]).toBeGreaterThan(plain.max[1] + 0.2);
});

test('strokes and letters that overlap become one outline', () => {
  expect(['B', 't', '#'].map((text) => measured(text, {}, openFont(WOFF2)).holes)).toEqual([
    [2],
    [0],
    [1],
  ]);
  const joined = measured('HH', { letterSpacing: -0.3 });
  expect(joined.holes).toEqual([0]);
  expect(joined.area).toBeLessThan(2 * measured('H').area - 0.05);
});

test('a solid has the volume of its outlines', () => {
  const solid = baked(0.03, [{ shape: 'text', text: 'é8', height: 1, depth: 0.2 }]);
  expect([solid.faults, solid.shells, solid.genus]).toEqual([[], 3, 3]);
  expect(solid.volume).toBeCloseTo(0.2 * measured('é8').area, 2);
});

test('characters that the font lacks are named, and those that never show are let be', () => {
  expect(() => set('aЖ漢Ж', {}, openFont(WOFF2))).toThrow('it has no "Ж" (U+0416), "漢" (U+6F22).');
  expect(measured('\uFEFFH\u2063').area).toBeCloseTo(measured('H').area, 4);
});

test('a WOFF is the font that it packs, and a TrueType font is read', () => {
  expect(set('Kiln', {}, openFont(WOFF))).toEqual(set('Kiln'));
  // Its plus sign.
  expect(measured('\uEA60', {}, openFont(TTF)).holes).toEqual([0]);
});

test.each(Object.entries({ OTF, TTF, WOFF, WOFF2 }))(
  'a %s that is cut short is refused',
  (_, bytes) => {
    // Up to three bytes at the end are padding.
    const ends = Array.from({ length: 600 }, (_, i) =>
      i < 500 ? i : Math.floor(((bytes.length - 4) * (i - 499)) / 100),
    );
    for (const end of ends) expect(() => openFont(bytes.subarray(0, end))).toThrow('cut short');
  },
);

test('a font that unpacks to far more than it says is refused', () => {
  const zeros = Buffer.alloc(70 * 2 ** 20);
  expect(() => openFont(woffOf(OTF, () => deflateSync(zeros.subarray(0, 2 ** 20))))).toThrow(
    'unpacks to more',
  );
  const packed = brotliCompressSync(zeros, { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } });
  const woff2 = Buffer.concat([WOFF2.subarray(0, 48), Buffer.from([0, 9]), packed]);
  woff2.writeUInt32BE(woff2.length, 8);
  woff2.writeUInt16BE(1, 12);
  woff2.writeUInt32BE(packed.length, 20);
  expect(() => openFont(woff2)).toThrow('unpacks to more');
});
