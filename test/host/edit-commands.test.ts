import { expect, test } from 'vitest';

import { editing } from '../support/random-edits';

const ball = (id, rest = {}) => ({ id, shape: 'sphere', radius: 1, ...rest });
const WORLD = {
  kiln: 1,
  materials: { clay: {} },
  creations: {
    mug: { shapes: [ball('a', { material: 'clay' }), { id: 'g', shapes: [ball('b')] }, ball('c')] },
    jug: { shapes: [ball('c')] },
  },
  placements: [
    { id: 0, creation: 'mug' },
    { id: 5, creation: 'jug', parent: 0 },
    { id: 6, creation: 'mug' },
  ],
};
const C = '/creations/mug/shapes/2';

async function after(commands, world = WORLD) {
  const { edited, run } = editing(JSON.stringify(world));
  const result = await run(commands);
  expect(result).toMatchObject({ ok: true });
  const outline = ({ id = '', shapes }) =>
    shapes ? `${id}(${shapes.map(outline).join(' ')})` : id;
  const { creations, placements } = edited.written;
  const mug = creations.mug && outline(creations.mug);
  return { ...result, edited, written: edited.written, mug, ids: placements?.map(({ id }) => id) };
}

test.each([
  ['world.add shape mug {"id": "d", "shape": "plane"}', '(a g(b) c d)'],
  ['world.add group g {"id": "h"}', '(a g(b h()) c)'],
  [`world.remove b g a ${C}`, '()'],
  [`world.duplicate a b ${C}`, '(a a-2 g(b b-2) c c-2)'],
  ['world.duplicate g b', '(a g(b) g-2(b-2) c)'],
  ['world.reorder a 2', '(g(b) c a)'],
  ['world.reorder a 1 g', '(g(b a) c)'],
  ['world.reorder b 0 mug', '(b a g() c)'],
  [`world.group ${C} a`, '((a c) g(b))'],
])('%s', async (command, mug) => {
  expect(await after(command)).toMatchObject({ mug, edited: { history: { done: [{}] } } });
});

test('placements take their children with them, and creations their placements', async () => {
  expect((await after('world.remove 0')).ids).toEqual([6]);
  expect((await after('world.remove /creations/jug')).ids).toEqual([0, 6]);
  const { written, data } = await after('world.duplicate 0');
  expect(data.targets).toEqual([7]);
  expect(written.placements.at(-1)).toEqual({ id: 8, creation: 'jug', parent: 7 });
});

test('implicit placements are written out by their first edit, or before an id would shift', async () => {
  const implicit = { ...WORLD, placements: undefined };
  const ids = async (command) => (await after(command, implicit)).ids;
  expect(await ids('world.move 2 [1, 0, 0]')).toEqual([1, 2]);
  expect(await ids('world.add placement mug')).toEqual([1, 2, 3]);
  expect(await ids('world.remove /creations/mug')).toEqual([2]);
  expect(await ids('world.unique 1')).toEqual([1, 2]);
  expect(await ids('world.rename /creations/mug cup; world.add creation vase')).toBeUndefined();
  expect(await ids('world.move 2 [1, 0, 0]; world.undo')).toBeUndefined();
});

test('a new name reaches all that refers to the old one', async () => {
  const { written } = await after(
    'world.rename /materials/clay mud; world.rename /creations/mug cup',
  );
  expect(Object.keys(written.creations)).toEqual(['cup', 'jug']);
  expect(written.creations.cup.shapes[0].material).toBe('mud');
  expect(written.placements.map(({ creation }) => creation)).toEqual(['cup', 'jug', 'cup']);
});

test('a material that is removed leaves its nodes', async () => {
  const { written } = await after('world.remove /materials/clay');
  expect([written.materials, written.creations.mug.shapes[0]]).toEqual([{}, ball('a')]);
});

test('a unique placement no longer follows its old creation', async () => {
  const { written } = await after('world.unique 6; world.remove /creations/mug-2/shapes/0');
  expect(written.creations.mug).toEqual(WORLD.creations.mug);
  expect(written.placements[2].creation).toBe('mug-2');
});

test('get gives what is written, or a default; set and unset change one key', async () => {
  expect((await after('world.get /materials/clay')).data).toEqual({});
  expect((await after('world.get /materials/clay roughness')).data).toBe(0.6);
  const moved = 'world.move 5 [1, 2, 3]; world.set 5 position/1 9';
  expect((await after(`${moved}; world.get 5 position`)).text).toBe('[1,9,3]');
  expect((await after(`${moved}; world.unset 5 position`)).written).toEqual(WORLD);
  expect((await after('world.set a radius 1')).edited.history.done).toEqual([]);
});

test('history lists the steps both ways', async () => {
  const { text, data } = await after(
    'world.remove 6; world.set a name x; world.undo; world.history',
  );
  expect(text).toBe('1. Remove placement 6\n2. Set name of sphere "a" (undone)');
  expect(data.dirty).toBe(true);
});

test('the selection follows its things, and gets them back with an undo', async () => {
  const selection = async (commands) =>
    (await after(`world.select 5 b; ${commands}`)).edited.selection;
  const at = (creation, ...path) => [{ creation, path: path.flatMap((i) => ['shapes', i]) }];
  expect((await selection('world.remove a')).nodes).toEqual(at('mug', 0, 0));
  expect((await selection('world.group g; world.rename /creations/mug m')).nodes).toEqual(
    at('m', 1, 0, 0),
  );
  expect((await selection('world.reorder b 1 jug')).nodes).toEqual(at('jug', 1));
  expect(await selection('world.remove g 0')).toEqual({ placements: [], nodes: [] });
  expect(await selection('world.remove g 0; world.undo')).toEqual({
    placements: [5],
    nodes: at('mug', 1, 0),
  });
});

test.each([
  ['world.move 9 [0, 0, 0]', 'no placement has the id 9'],
  ['world.remove c', 'several creations have a node "c"'],
  ['world.remove mug', 'Did you mean "/creations/mug"?'],
  ['world.remove 6 /creations/mog', 'Did you mean "mug"?'],
  ['world.remove /materials', 'shapes/0/material: no material is named "clay"'],
  ['world.set a raduis 2', 'Did you mean "radius"?'],
  ['world.set 0 parent 5', 'its own ancestor'],
  ['world.set 6 id 0', 'another placement has the id 0'],
  ['world.add shape a {"shape": "plane"}', 'neither a creation nor a group'],
  ['world.add camera main', 'position: is required'],
  ['world.reorder g 0 g', 'cannot go inside itself'],
  ['world.reorder a 3', 'the last place is 2'],
  ['world.group a b', 'must come from one list'],
  ['world.rename /creations/mug jug', 'is there already'],
  ['world.select /materials/clay', 'only placements and nodes'],
  ['world.remove', 'nothing is selected'],
  ['world.move 5', 'usage: world.move TARGET POSITION'],
])('%s is refused', async (command, cause) => {
  const { edited, run } = editing(JSON.stringify(WORLD));
  expect(await run(command)).toEqual({ ok: false, text: expect.stringContaining(cause) });
  expect([edited.written, edited.history.done]).toEqual([WORLD, []]);
});
