/** Bakeries for tests of edits, and the bytes by which their results are compared. */
import { createHash } from 'node:crypto';

import { Bakery } from '../../src/main/bake/bakery';
import { creationSchema } from '../../src/shared/document/schema';

export const creationOf = (cell, shapes, rest = {}) =>
  creationSchema.parse({ cell, shapes, ...rest });

export const nodeOf = (node) => creationOf(1, [node]).shapes[0];

/** Every other node keeps its identity, as it does in an edit. */
export const withNode = (creation, index, keys) => ({
  ...creation,
  shapes: creation.shapes.with(index, nodeOf({ ...creation.shapes[index], ...keys })),
});

/** A bakery of one creation. `ask` gives the bake that is now wanted. */
export function soloBakery(options = {}, owner = {}) {
  const bakery = new Bakery({ threads: 2, cache: false, ...options }, owner);
  const ask = (creation, cause = 'edit') => {
    bakery.want(new Map([['solid', creation]]), cause);
    return bakery.bakes.get('solid');
  };
  const bake = async (creation, cause) => {
    const wanted = ask(creation, cause);
    await wanted.ended;
    return wanted;
  };
  return {
    bakery,
    ask,
    bake,
    shown: () => bakery.shown('solid'),
    /** Owes nothing to any earlier bake. */
    cold(creation) {
      bakery.want(new Map());
      return bake(creation, 'open');
    },
  };
}

export function digestOf(value) {
  const hashed = (_key, part) =>
    ArrayBuffer.isView(part)
      ? createHash('md5')
          .update(new Uint8Array(part.buffer, part.byteOffset, part.byteLength))
          .digest('hex')
      : part;
  return JSON.parse(JSON.stringify(value, hashed));
}

/** A slab with a grid of smooth dabs on it, which add and carve in turn. */
export function sculpture(side, cell = 0.05) {
  const dabs = Array.from({ length: side * side }, (_, i) => ({
    shape: 'sphere',
    radius: 0.25 + 0.02 * (i % 7),
    position: [0.55 * (i % side), 0.03 * (i % 5), 0.55 * Math.floor(i / side)],
    blend: i % 2 ? 'subtract' : 'union',
    smooth: 0.1,
  }));
  const size = 0.55 * (side + 1);
  const slab = {
    shape: 'box',
    size: [size, 1, size],
    position: [size / 2 - 0.55, -0.5, size / 2 - 0.55],
  };
  return creationOf(cell, [slab, ...dabs]);
}
