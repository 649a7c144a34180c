/** Seeded damage to valid inputs: to their bytes, to their words, and to their structure. */
import { dice } from '../support/dice';

/** Neighbouring seeds give unrelated rolls, since an input's seed is its number. */
export function diceFor(seed) {
  let count = Math.imul(seed + 1, 0x2c1b3c6d);
  return dice(() => {
    let bits = (count = (count + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  });
}

const NUMBERS = [0, 1, -1, 2, 0.5, -0.5, 255, 65536, 1e6, 1e-7, 2 ** 31, 2 ** 32, 2 ** 53, 1e308];
const SPELT_NUMBERS = [...NUMBERS, '-0', '1e999', '1e-999', 'NaN', '0x10', '1,5', '.', '-', '007'];
const INTEGERS = [0, 1, 0x7f, 0x80, 0xff, 0xffff, 0x7fffffff, 0x80000000, 0x7fc00000, 0xffffffff];
const SIGNS = [...'"\'\\{}[]()<>,:;#/*&@ \t\r\n\0\u2028\uFEFF', '\r\n', '//', '/*', '*/', '😀'];
const NAMES = ['', ' ', '__proto__', 'constructor', 'toString', 'length', '0', '../a', '/', '~1'];
const ODD_VALUES = [
  ...[null, true, false, [], {}, [[]], [null], [0, 0, 0], { toString: 0 }, { length: 1e9 }],
  ...['a\nb', 'a\0b', '\uD800', '<b>"', 'x'.repeat(300), ...NAMES, ...NUMBERS],
];

export const oddValue = ({ pick }) => structuredClone(pick(ODD_VALUES));

/** Mostly once, so that the damage gets past the first check. */
function repeated(value, { chance }, change) {
  do value = change(value);
  while (chance(0.4));
  return value;
}

function spanIn({ length }, { below, pick }) {
  const start = below(length + 1);
  return [start, Math.min(length, start + 1 + below(pick([1, 4, 16, 128])))];
}

export function mutatedBytes(valid, roll) {
  const { below, pick, chance } = roll;
  const noise = (length) => Buffer.from(Uint8Array.from({ length }, () => below(256)));
  if (chance(0.03)) return noise(below(200));
  return repeated(Buffer.from(valid), roll, (bytes) => {
    const [start, end] = spanIn(bytes, roll);
    const spliced = (part, to = end) =>
      Buffer.concat([bytes.subarray(0, start), part, bytes.subarray(to)]);
    const integer = Buffer.alloc(4);
    integer[pick(['writeUInt32LE', 'writeUInt32BE'])](pick(INTEGERS));
    return pick([
      () => spliced(Buffer.of(bytes[start] ^ (1 << below(8))), start + 1),
      () => spliced(Buffer.of(below(256)), start + 1),
      () => spliced(integer, start + 4),
      () => spliced(noise(end - start)),
      () => spliced(Buffer.alloc(end - start)),
      () => spliced(Buffer.alloc(0), chance(0.5) ? end : bytes.length),
      () => spliced(bytes.subarray(...spanIn(bytes, roll)), start),
    ])();
  });
}

/** @param words Of the format, to be put in anywhere. */
export function mutatedText(valid, roll, words = SIGNS) {
  const { below, pick, chance, some } = roll;
  if (chance(0.03)) return some(40, () => pick(pick([SIGNS, words]))).join(pick(['', ' ']));
  if (chance(0.05)) return mutatedBytes(valid, roll).toString();
  return repeated(valid, roll, (text) => {
    const [start, end] = spanIn(text, roll);
    const spliced = (part, from = start, to = end) => text.slice(0, from) + part + text.slice(to);
    const replaced = (pattern, part) => {
      pattern.lastIndex = start;
      const found = pattern.exec(text);
      return found ? spliced(part, found.index, pattern.lastIndex) : text;
    };
    return pick([
      () => replaced(/-?\d[\d.]*/g, pick(SPELT_NUMBERS)),
      () => replaced(/-?\d[\d.]*/g, below(40) - 10),
      () => replaced(/\b[a-z][\w-]*/gi, pick(pick([words, words, NAMES]))),
      () => spliced(pick(words), start, start),
      () => spliced(pick(SIGNS), start, start + below(2)),
      () => spliced('', start, chance(0.8) ? end : text.length),
      () => spliced(text.slice(...spanIn(text, roll)), start, start),
      () => spliced(text.slice(start, end).repeat(chance(0.05) ? 300 : 2)),
    ])();
  });
}

/** Replaces, removes, renames and grafts parts of plain data. */
export function mutatedValue(valid, roll, odd = oddValue) {
  const { below, pick } = roll;
  return repeated([structuredClone(valid)], roll, (top) => {
    const places = [];
    const visit = (owner) => {
      if (typeof owner !== 'object' || !owner || ArrayBuffer.isView(owner)) return;
      for (const key of Object.keys(owner)) {
        places.push([owner, key]);
        visit(owner[key]);
      }
    };
    visit(top);
    if (places.length === 0) return top;
    const [[owner, key], [donor, part]] = [pick(places), pick(places)];
    const put = (value, name = key) =>
      Object.defineProperty(owner, name, {
        value,
        ...{ enumerable: true, writable: true, configurable: true },
      });
    const isList = Array.isArray(owner);
    pick([
      () => put(odd(roll)),
      () => put(typeof owner[key] === 'number' ? pick(NUMBERS) : odd(roll)),
      () => put(typeof owner[key] === 'number' ? owner[key] + below(5) - 2 : [owner[key]]),
      () => put(structuredClone(donor[part])),
      () => (isList ? owner.splice(key, 1) : delete owner[key]),
      () => put(structuredClone(owner[key]), isList ? owner.length : pick([part, pick(NAMES)])),
    ])();
    return top;
  })[0];
}

/** A JSON text, damaged as text or as data. */
export function mutatedJson(valid, roll) {
  if (roll.chance(0.3)) return mutatedText(JSON.stringify(valid), roll);
  return JSON.stringify(mutatedValue(valid, roll)) ?? '';
}
