import { ok } from 'node:assert/strict';

import { drawingOf } from '../../../src/shared/assets/svg/drawing';
import { mutatedText } from '../mutate';
import { isTaken } from '../verdict';

const BODIES = [
  '<path fill-rule="evenodd" d="M0 0H60V80H0zM15 20v40h30z"/>',
  '<path d="M1 1q4 0 4 2t9 9L1 60c1 1 2 1 3 0s1 1 2 2a2 1 30 0 1 1 1z"/>',
  '<g transform="translate(3 4) rotate(30) skewX(5)"><rect x="1" width="40%" height="2cm" rx="1"/></g>',
  '<defs><polygon id="a" points="0,0 9,0 0,9"/></defs><use href="#a" x="20"/><use href="#a"/>',
  '<style>.a{fill:none;stroke:#000;stroke-width:3}</style><polyline class="a" points="0 0 30 5 9 40"/>',
  '<clipPath id="c"><rect width="9" height="9"/></clipPath><path clip-path="url(#c)" d="M0 0h20v20z"/>',
  '<rect width="90" height="90"/><ellipse cx="9" cy="9" rx="2" ry="1" style="fill:white"/>',
  '<symbol id="s" viewBox="0 0 2 2"><line x2="2" y2="1" stroke="red"/></symbol><use href="#s" width="9" height="9"/>',
  '<svg x="4" width="9" height="5" viewBox="0 0 1 1" preserveAspectRatio="none"><path d="&d;"/></svg>',
];
const WORDS = [
  ...'g use svg symbol circle path mask text switch none inherit href matrix scale A z em %'.split(
    ' ',
  ),
  ...[' id="a"', ' id="c"', ' clip-path="url(#c)"', ' stroke="#000"', ' stroke-linecap="round"'],
  ...[' stroke-linejoin="round"', ' transform="scale(0)"', '<use href="#a"/>', '&d;', '<![CDATA['],
];

export const svg = () => (roll) => {
  const wrapped = (body) =>
    `<!DOCTYPE svg [<!ENTITY d "M0 0h1v1z">]><svg viewBox="0 0 100 100" width="100mm">${body}</svg>`;
  const body = roll.pick(BODIES);
  const text = roll.chance(0.25)
    ? mutatedText(wrapped(body), roll, WORDS)
    : wrapped(mutatedText(body, roll, WORDS));
  return isTaken(() => {
    const { islands } = drawingOf(Buffer.from(text), { width: 1, tolerance: 0.01 });
    ok(islands.flat(3).every(Number.isFinite), 'finite corners');
  });
};
