import { expect, test } from 'vitest';

import { landing, nudged } from '../../src/renderer/tools/outline/drops';
import { labelOf } from '../../src/renderer/tools/outline/labels';
import { keysDownTo, outlineRows, pathsOfRow } from '../../src/renderer/tools/outline/rows';
import { sameOutline } from '../../src/renderer/tools/outline/same-outline';
import { putting } from '../../src/shared/document/putting';
import { entryAt } from '../../src/shared/document/written';
import { applyOps } from '../../src/shared/protocol/edits';
import { seeded } from '../support/editing';
import { dice, editing, randomCommand, randomWorld } from '../support/random-edits';

const ball = (id, folder = undefined) => ({
  id,
  shape: 'sphere',
  radius: 1,
  ...(folder && { folder }),
});
const WORLD = {
  creations: {
    mug: { shapes: [ball('a'), ball('b', 'F'), ball('c', 'F'), { id: 'g', shapes: [ball('d')] }] },
  },
  placements: [
    { id: 1, creation: 'mug', name: 'child', parent: 2 },
    { id: 2, creation: 'mug' },
  ],
};
const MUG_OPEN = new Map([['creations/mug', true]]);
const ALL_OPEN = { get: () => true };

const nameOf = (document, { role, key, path }) =>
  role === 'section'
    ? key
    : role === 'folder'
      ? entryAt(document, path).folder
      : labelOf(path, entryAt(document, path));
const drawn = (document, rows) =>
  rows.map((row) => '.'.repeat(row.depth) + nameOf(document, row)).join(' ');

test('rows are in fold order, under their parents and folders', () => {
  expect(drawn(WORLD, outlineRows(WORLD, new Map([['p2', true]])))).toBe(
    'placements .mug ..child ..a ..F ...b ...c ..g ...d creations .mug materials lights cameras',
  );
});

test('a search keeps what matches, and what leads to it', () => {
  const found = (search) => drawn(WORLD, outlineRows(WORLD, new Map(), search));
  expect(found('CHI #1')).toBe('placements .mug ..child');
  expect(found('sphere d')).toBe('creations .mug ..g ...d');
  expect(found('nothing')).toBe('');
});

test('over random edits, keys are unique and lead to their rows, and an outline that is the same has the same rows', async () => {
  let same = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const roll = dice(seeded(7919 * seed));
    const session = editing(JSON.stringify(randomWorld(roll)));
    for (let i = 0; i < 12; i++) {
      const before = session.mirror;
      await session.run(randomCommand(session.edited, roll));
      const { mirror } = session;
      const rows = outlineRows(mirror, ALL_OPEN);
      expect(new Set(rows.map(({ key }) => key)).size).toBe(rows.length);
      const above = [];
      for (const { role, key, path, depth, via } of rows) {
        above.splice(depth, Infinity, key);
        if (role === 'thing' && via === undefined) expect(keysDownTo(mirror, path)).toEqual(above);
      }
      if (mirror === before || !sameOutline(before, mirror)) continue;
      same++;
      expect(rows).toEqual(outlineRows(before, ALL_OPEN));
    }
  }
  expect(same).toBeGreaterThan(20);
});

test.each([
  ['a', 'after', 'b', '..F ...b ...a ...c ..g ...d'],
  ['a', 'into', 'F', '..F ...b ...c ...a ..g ...d'],
  ['c', 'before', 'F', '..a ..c ..F ...b ..g ...d'],
  ['F', 'into', 'g', '..a ..g ...d ...F ....b ....c'],
  ['g', 'before', 'd', undefined],
  ['a', 'into', 'b', undefined],
  ['a', 'into', 'placements', undefined],
  ['a', 'down', '', '..F ...b ...c ..a ..g ...d'],
  ['F', 'down', '', '..a ..g ...d ..F ...b ...c'],
  ['g', 'in', '', '..a ..F ...b ...c ...g ....d'],
  ['d', 'out', '', '..a ..F ...b ...c ..g ..d'],
  ['b', 'up', '', undefined],
  ['a', 'out', '', undefined],
])('moving %s %s %s', (moved, way, anchor, expected) => {
  const rows = outlineRows(WORLD, MUG_OPEN);
  const [from, to] = [moved, anchor].map((name) =>
    rows.findIndex((row) => nameOf(WORLD, row) === name),
  );
  const load = { paths: pathsOfRow(rows[from]), isFolder: rows[from].role === 'folder' };
  const destination = anchor
    ? landing(WORLD, load, rows[to], way)
    : nudged(WORLD, rows, from, load, way);
  const after = destination && applyOps(WORLD, putting(WORLD, load.paths, destination));
  expect(
    after &&
      drawn(
        after,
        outlineRows(after, MUG_OPEN).filter(({ depth }) => depth > 1),
      ),
  ).toBe(expected);
});
