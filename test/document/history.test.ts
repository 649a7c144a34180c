import { expect, test } from 'vitest';

import { originOf } from '../../src/shared/document/draft';
import { valueAt } from '../../src/shared/document/json';
import { visiblePlacements } from '../../src/shared/document/placements';
import { readDocument } from '../../src/shared/document/read';
import { pathOfNode } from '../../src/shared/document/selection';
import { Refusal } from '../../src/shared/refusal';
import { seeded } from '../support/editing';
import { dice, editing, randomCommand, randomText, randomWorld } from '../support/random-edits';

const RUNS = Number(process.env.KILN_RANDOM_EDITS ?? 120);

const stateOf = ({ written, document, placements, selection, history }) => ({
  written,
  document,
  placed: placements.placed,
  selection,
  steps: [history.done.length, history.undone.length],
});

/** As JSON, since the order of keys counts. */
function expectSameAsReadAfresh({ edited, mirror }) {
  const { written, document } = readDocument('saved.json', edited.text());
  const placed = visiblePlacements(document);
  expect(JSON.stringify([edited.written, mirror])).toBe(JSON.stringify([written, written]));
  expect(JSON.stringify(edited.document)).toBe(JSON.stringify(document));
  expect(edited.placements.placed).toEqual(placed);
  const copies = new Map();
  for (const { entry } of placed) copies.set(entry.creation, (copies.get(entry.creation) ?? 0) + 1);
  expect(edited.placements.copies).toEqual(copies);
}

const selectedNodes = ({ selection, written }) =>
  selection.nodes.map((node) => originOf(valueAt(written, pathOfNode(node))));

async function command(session, roll) {
  const { edited } = session;
  const [before, selected] = [stateOf(edited), selectedNodes(edited)];
  const text = randomCommand(edited, roll);
  const { ok, text: answer } = await session.run(text);
  if (ok && !/^world\.(select|paste)/.test(text))
    expect(selected).toEqual(expect.arrayContaining(selectedNodes(edited)));
  if (ok) return;
  expect(answer, text).toMatch(/^w\.json: /);
  expect(stateOf(edited)).toEqual(before);
  expect(edited.document).toBe(before.document);
}

function gesture({ edited }, { some, below, pick, point, chance }) {
  const before = stateOf(edited);
  const drag = edited.begin('Drag');
  some(4, () => {
    const path = ['placements', below(3)];
    const op = pick([
      { op: 'set', path: [...path, 'position'], value: point() },
      { op: 'insert', path, value: { creation: 'a' } },
      { op: 'remove', path },
      { op: 'remove', path: ['creations', 'a', 'shapes', 0] },
    ]);
    try {
      edited.preview(drag, [op]);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  });
  if (chance(0.5)) {
    edited.commit(drag);
    expect(edited.history.done.length - before.steps[0]).toBeLessThanOrEqual(1);
  } else {
    edited.cancel();
    expect(stateOf(edited)).toEqual(before);
  }
}

test('any run of edits, cancels and refusals undoes to the first document and redoes to the last', async () => {
  for (let seed = 1; seed <= RUNS; seed++) {
    const roll = dice(seeded(7919 * seed));
    const session = editing(randomText(randomWorld(roll), roll));
    const { edited } = session;
    const first = edited.text();
    for (let turn = 0; turn < 40; turn++) {
      const kind = roll.below(20);
      if (kind < 2) gesture(session, roll);
      else if (kind < 4) edited.undo();
      else if (kind < 5) edited.redo();
      else if (kind < 6)
        edited.replaceText(
          'Type',
          randomText(roll.chance(0.5) ? edited.written : randomWorld(roll), roll),
        );
      else await command(session, roll);
      expectSameAsReadAfresh(session);
    }
    while (edited.redo());
    const last = edited.text();
    while (edited.undo()) expectSameAsReadAfresh(session);
    expect(edited.text(), `seed ${seed}`).toBe(first);
    expect(edited.history.isDirty).toBe(false);
    while (edited.redo());
    expect(edited.text(), `seed ${seed}`).toBe(last);
    expectSameAsReadAfresh(session);
  }
}, 600_000);

test('an edit makes new objects only for what it reaches', async () => {
  const ball = (id) => ({ id, shape: 'sphere', radius: 1 });
  const { edited, run } = editing(
    JSON.stringify({
      kiln: 1,
      materials: { m: {} },
      lights: [{ type: 'sun', direction: [0, -1, 0] }],
      creations: {
        a: { shapes: [ball('x'), { shapes: [ball('y'), ball('z')] }] },
        b: { shapes: [] },
      },
    }),
  );
  const changedBy = async (text) => {
    const parts = ({ document: { creations, materials, lights }, placements }) => {
      const [x, group] = creations.a.shapes;
      const [y, z] = group.shapes;
      const placed = placements.placed.map((each) => [each.id, each]);
      return { ...creations, x, group, y, z, materials, lights, ...Object.fromEntries(placed) };
    };
    const before = parts(edited);
    expect(await run(text)).toMatchObject({ ok: true });
    const after = parts(edited);
    return Object.keys(after)
      .filter((key) => after[key] !== before[key])
      .join(' ');
  };
  expect(await changedBy('world.move y [1, 2, 3]')).toBe('a group y');
  expect(await changedBy('world.move 2 [1, 2, 3]')).toBe('2');
  expect(await changedBy('world.add placement b {"parent": 1}')).toBe('3');
  expect(await changedBy('world.move 1 [1, 2, 3]')).toBe('1 3');
  expect(await changedBy('world.undo')).toBe('1 3');
  expect(await changedBy('world.remove 2')).toBe('');
  expect(await changedBy('world.set /materials/m metallic 1')).toBe('materials');

  const { document } = edited;
  edited.replaceText('Type', edited.text().replace('"metallic"', '/* shiny */ "specular"'));
  expect(edited.document.creations).toBe(document.creations);
  expect(edited.document.placements).toBe(document.placements);
});

test.each([
  [{ op: 'set', path: ['__proto__', 'x'], value: 1 }, 'cannot be a name'],
  [{ op: 'set', path: ['sky'], value: JSON.parse('{"__proto__": {}}') }, 'cannot be a name'],
  [{ op: 'set', path: ['creations', 'a', 'cell'], value: NaN }, 'cannot hold NaN'],
  [{ op: 'set', path: ['creations', 'a', 'shapes', 1], value: {} }, 'a number from 0 to 0'],
  [{ op: 'set', path: ['creations', 'constructor', 'cell'], value: 1 }, 'nothing is there'],
  [{ op: 'set', path: [], value: null }, 'must be an object'],
  [{ op: 'set', path: ['placements'], value: [null] }, 'must be an object'],
  [{ op: 'insert', path: ['creations', 'a'], value: { shapes: [] } }, 'is there already'],
  [{ op: 'remove', path: ['creations'] }, 'is required'],
  [{ op: 'remove', path: [] }, 'can only be set'],
  [{ op: 'paint', path: [] }, 'these are not ops'],
])('the op %j is refused, and those before it with it', (op, cause) => {
  const { edited } = editing('{"kiln": 1, "creations": {"a": {"shapes": []}}}');
  const { written } = edited;
  const edit = () => edited.edit('Edit', [{ op: 'set', path: ['cameras'], value: {} }, op]);
  expect(edit).toThrow(Refusal);
  expect(edit).toThrow(cause);
  expect(edited.written).toBe(written);
  expect(edited.history.done).toEqual([]);
});
