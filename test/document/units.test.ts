import fc from 'fast-check';
import { expect, test } from 'vitest';

import {
  formatLength,
  LENGTH_UNITS,
  parseAngle,
  parseLength,
  parseNumber,
} from '../../src/shared/document/units';

test.each([
  ['12 mm', 0.012],
  ['1.5in', 0.0381],
  ['2*3 cm', 0.06],
  ['1,5', 0.015],
  ['1/2 in', 0.0127],
  ['1 m + 5', 1.05],
  ['-5\' 3"', -1.6002],
  ['1m20cm', 1.2],
  ['(1 + 2) MM / 3', 0.001],
  ['1e3', 10],
  ['1e-3 km', 1],
  ['.5', 0.005],
])('in centimetres, %s is %s m', (text, metres) => {
  expect(parseLength(text, 'cm')).toBe(metres);
});

test.each([
  '',
  'mm',
  '3 parsecs',
  '1 m * 2 m',
  '1/0',
  '45°',
  '1 2',
  '2 +',
  'constructor',
  'a.b',
  '1 > 0',
  'true',
])('"%s" is no length', (text) => expect(parseLength(text, 'm')).toBeUndefined());

test('angles and plain numbers have units of their own', () => {
  expect(['45°', '360/8', 'pi/4 rad', '0.125 turn'].map(parseAngle)).toEqual([45, 45, 45, 45]);
  expect([parseNumber('50%'), parseNumber('2*5 lux', 'lux'), parseNumber('1 mm')]).toEqual([
    0.5,
    10,
    undefined,
  ]);
});

test('a length that is shown reads back in any units', () => {
  const unit = fc.constantFrom(...LENGTH_UNITS);
  const law = fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    unit,
    unit,
    (steps, shown, typed) => {
      const metres = steps * 1e-5;
      const read = parseLength(formatLength(metres, shown), typed);
      expect(Math.abs(read - metres)).toBeLessThanOrEqual(Math.abs(metres) * 1e-4);
    },
  );
  fc.assert(law, { seed: 4 });
});
