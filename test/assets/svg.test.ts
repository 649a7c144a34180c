import { describe, expect, test } from 'vitest';

import { drawingOf } from '../../src/shared/assets/svg/drawing';
import { Refusal } from '../../src/shared/refusal';
import { baked } from '../support/bake';
import { measureOutlines } from '../support/outlines';
import { svgOf, TEST_FILES } from '../support/test-files';

const MM = 0.001;
const read = (bytes, size = {}) => drawingOf(Buffer.from(bytes), { tolerance: 2e-6, ...size });
const inMillimetres = (bytes) => measureOutlines(read(bytes), MM);
const square = (x, side, rest = '') =>
  `<rect x="${x}" y="${x}" width="${side}" height="${side}" ${rest}/>`;
const NESTED = 'M0 0h40v40h-40zM10 10h20v20h-20z';

test.each([
  ['a rounded rectangle', '<rect width="40" height="20" rx="5"/>', 800 - 100 + 25 * Math.PI, [0]],
  ['an ellipse', '<ellipse cx="9" rx="20" ry="10"/>', 200 * Math.PI, [0]],
  ['a polygon', '<polygon points="0,0 30,0 0-20"/>', 300, [0]],
  ['arcs with their flags run together', '<path d="M0 0a10 10 0 0020 0z"/>', 50 * Math.PI, [0]],
  ['quadratic curves', '<path d="M0 0q15 30 30 0t30 0v-20H0z"/>', 1200, [0]],
  ['a cubic curve', '<path d="M0 0C0 20 30 20 30 0"/>', 360, [0]],
  ['loops that wind alike', `<path d="${NESTED}"/>`, 1600, [0]],
  ['the even-odd rule', `<g style="fill-rule: evenodd"><path d="${NESTED}"/></g>`, 1200, [1]],
  ['shapes that overlap', square(0, 20) + square(10, 20), 700, [0]],
  [
    'an island in a hole',
    `<path fill-rule="evenodd" d="${NESTED}"/>${square(15, 10)}`,
    1300,
    [0, 1],
  ],
  [
    'transforms',
    `<g transform="scale(2 -1) rotate(30)">${square(0, 10, 'transform="skewX(20)"')}</g>`,
    200,
    [0],
  ],
  [
    'copies',
    `<defs>${square(0, 10, 'id="a"')}</defs><use href="#a"/><use xlink:href="#a" x="20"/>`,
    200,
    [0, 0],
  ],
  [
    'a symbol',
    `<symbol id="s" viewBox="0 0 1 1">${square(0, 1)}</symbol><use href="#s" width="30" height="30"/>`,
    900,
    [0],
  ],
  [
    'white on black',
    square(0, '100%', 'fill="white"') + square(0, 20) + square(5, 10, 'fill="#FFF"'),
    300,
    [1],
  ],
  ['white alone', square(0, 20, 'fill="white"'), 400, [0]],
  ['a stroke with no fill', square(0, 20, 'fill="none" stroke="red" stroke-width="2"'), 160, [1]],
  [
    'a line',
    '<line x2="30" stroke="red" stroke-width="4" stroke-linecap="round"/>',
    120 + 4 * Math.PI,
    [0],
  ],
  [
    'a clip path',
    `<g clip-path="url(#c)">${square(0, 20)}</g><clipPath id="c">${square(10, 50, 'fill="white"')}</clipPath>`,
    100,
    [0],
  ],
  [
    'what is hidden',
    `<style>.a,.b{fill:none} #c{display:none}</style>${square(0, 10)}${square(20, 9, 'class="x b"')}` +
      `<g id="c">${square(30, 9)}</g>${square(40, 9, 'visibility="hidden"')}${square(50, 9, 'opacity="0"')}`,
    100,
    [0],
  ],
])('%s', (_, body, area, holes) => {
  const found = inMillimetres(svgOf(body));
  expect(Math.abs(found.area / area - 1)).toBeLessThan(0.001);
  expect(found.holes).toEqual(holes);
});

test.each([
  ['width="2in" height="1in" viewBox="5 5 200 100"', [25.4, 12.7]],
  ['width="10cm" height="90cm" viewBox="0 0 100 100"', [100, 50]],
  ['width="10cm" height="20cm" viewBox="0 0 100 100" preserveAspectRatio="none"', [100, 100]],
  ['width="100%" viewBox="0 0 960 960"', [26.458, 13.229]],
  ['', [26.458, 13.229]],
])('a page of %j gives its size', (page, size) =>
  expect(inMillimetres(svgOf('<rect width="100" height="50"/>', page)).size).toEqual(
    size.map((side) => expect.closeTo(side, 2)),
  ),
);

test('it is centred with Y up, at the width that is asked', () => {
  const { islands } = read(svgOf('<polygon points="10 10 30 50 10 50"/>'), { width: 2 });
  expect(islands.flat(2).map(String).sort()).toEqual(['-1,-2', '-1,2', '1,-2']);
});

test('a file from Illustrator is read, and what Kiln ignores is said', () => {
  const text = `\uFEFF<?xml version="1.0" encoding="iso-8859-1"?>\r\n<!-- Generator: Adobe Illustrator -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"> <!ENTITY st0 "fill:none;">]>
<svg xmlns:i="&ns_ai;" width="100mm" viewBox="0 0 100 100"><style type="text/css"><![CDATA[.st1{fill:#231F20;}]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>
<g i:extraneous="self">${square(0, 50, 'style="&st0;"')}${square(0, 10, 'class="st1"')}<text>a</text><image href="a.png"/></g></switch></svg>`;
  expect(inMillimetres(text).area).toBeCloseTo(100, 1);
  expect(read(text).notes).toEqual(['Kiln ignores its text (convert it to paths), images']);
});

test('extruded and revolved, it has the volume of its area', () => {
  TEST_FILES['frame.svg'] = svgOf(`<path fill-rule="evenodd" d="${NESTED}"/>`);
  const frame = baked(0.05, [{ shape: 'svg', file: 'frame.svg', width: 1, depth: 0.3 }]);
  expect([frame.faults, frame.genus, frame.volume]).toEqual([[], 1, expect.closeTo(0.75 * 0.3, 3)]);
  const turned = baked(0.05, [{ shape: 'svgrevolve', file: 'frame.svg', height: 1 }]);
  expect([turned.faults, turned.shells, turned.volume]).toEqual([
    [],
    2,
    expect.closeTo(0.75 * Math.PI, 1),
  ]);
});

describe('it is refused', () => {
  const tenfold = Array.from(
    { length: 9 },
    (_, i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(10)}</g>`,
  );
  const laughs = Array.from(
    { length: 9 },
    (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`,
  );
  test.each([
    [
      'copies of copies',
      svgOf(square(0, 1, 'id="g0"') + tenfold.join('')),
      'more than 100,000 elements',
    ],
    ['a copy of itself', svgOf('<g id="a"><use href="#a"/></g>'), 'use themselves'],
    ['deep nesting', svgOf('<g>'.repeat(200) + '</g>'.repeat(200)), 'more than 128 deep'],
    [
      'entities of entities',
      `<!DOCTYPE svg [<!ENTITY e0 "ha">${laughs.join('')}]><svg>&e9;</svg>`,
      'entities within',
    ],
    [
      'a long entity used often',
      `<!DOCTYPE svg [<!ENTITY e "${'a'.repeat(1e4)}">]><svg>${'&e;'.repeat(1e4)}</svg>`,
      'larger than 16 MB',
    ],
    [
      'an outside entity',
      '<!DOCTYPE svg [<!ENTITY e SYSTEM "a.txt">]><svg>&e;</svg>',
      'undefined entity',
    ],
    [
      'too many corners',
      svgOf(`<path d="M0 0${'h1v1'.repeat(100_001)}"/>`),
      'more than 200,000 corners',
    ],
    ['a broken path', svgOf('<path d="M0 0L1"/>'), 'a path is damaged'],
    ['text alone', svgOf('<text>a</text>'), 'paints no area. Kiln ignores its text'],
    ['other XML', '<html/>', 'not an SVG'],
  ])('with %s', (_, bytes, message) => expect(() => read(bytes)).toThrow(message));

  test('when it is cut anywhere', () => {
    const whole = TEST_FILES['badge.svg'];
    for (let end = 0; end < whole.length; end++) {
      expect(() => read(whole.subarray(0, end))).toThrow(Refusal);
      expect(() => read(whole.subarray(0, end))).toThrow('cut short');
    }
  });
});
