import { expect, test } from 'vitest';

import { programOf } from '../../src/shared/document/compile';
import { pointerOf } from '../../src/shared/document/fault';
import { frameOf } from '../../src/shared/document/frames';
import { eachNode } from '../../src/shared/document/selection';
import { toMatrix } from '../../src/shared/geometry/affine';
import { seeded } from '../support/editing';
import { scratchFolder } from '../support/kiln';
import { dice, editing } from '../support/random-edits';

const cube = (id, side, rest = {}) => ({ id, shape: 'box', size: [side, side, side], ...rest });
const WORLD = {
  kiln: 1,
  materials: { clay: { color: '#c60' } },
  creations: {
    mug: {
      shapes: [
        cube('a', 2),
        {
          id: 'g',
          material: 'clay',
          position: [0, 5, 0],
          rotation: [0, 90, 0],
          shapes: [cube('b', 1, { position: [1, 0, 0] })],
        },
        cube('c', 1, { blend: 'subtract', smooth: 0.1 }),
      ],
    },
    block: { shapes: [cube('d', 2)] },
  },
  placements: [
    { id: 1, creation: 'block', position: [0, 1, 0] },
    { id: 2, creation: 'block', position: [4, 7, 0], scale: 2 },
    { id: 3, creation: 'block', position: [20, 3, 0], rotation: [0, 90, 0] },
    { id: 4, creation: 'mug', parent: 3, position: [1, 0, 0] },
  ],
};

async function after(commands, world = WORLD) {
  const { edited, run } = editing(JSON.stringify(world));
  const result = await run(commands);
  expect(result).toMatchObject({ ok: true });
  return { ...result, edited, ...edited.written, selection: edited.selection };
}

/** By id: each node's or placement's path. */
function pathsIn({ creations, placements }) {
  const paths = new Map(placements.map(({ id }, i) => [id, ['placements', i]]));
  for (const [name, creation] of Object.entries(creations))
    eachNode(creation, ['creations', name], ({ id }, path) => paths.set(id, path));
  return paths;
}

function framesIn(written) {
  return new Map([...pathsIn(written)].map(([id, path]) => [id, toMatrix(frameOf(written, path))]));
}

test('putting things anywhere keeps their order and their places in space', async () => {
  let accepted = 0;
  for (let seed = 1; seed <= 300; seed++) {
    const { below, pick, point, some, chance } = dice(seeded(7919 * seed));
    const transform = () => ({
      position: point(),
      rotation: [0, 0, 0].map(() => 15 * below(24)),
      scale: pick([1, 2, -0.5]),
    });
    let count = 0;
    const node = (depth) => ({
      ...cube(`n${count++}`, 1, transform()),
      ...(depth < 2 &&
        chance(0.5) && {
          shape: undefined,
          size: undefined,
          shapes: some(3, () => node(depth + 1)),
        }),
    });
    const placements = [0, 1, 2, 3, 4, 5].map((id) => ({
      id,
      creation: 'a',
      parent: id > 0 && chance(0.4) ? below(id) : undefined,
      ...transform(),
    }));
    const { edited, run } = editing(
      JSON.stringify({
        kiln: 1,
        creations: { a: { shapes: [node(0), node(0), node(0), node(0)] } },
        placements,
      }),
    );
    const thing = chance(0.5) ? () => below(6) : () => `n${below(count)}`;
    const [place, anchor, moved] = [pick(['before', 'after', 'into']), thing(), [thing(), thing()]];
    const [frames, order] = [framesIn(edited.written), [...pathsIn(edited.written).keys()]];
    if (!(await run(`world.put ${place} ${anchor} ${moved.join(' ')}`)).ok) continue;
    accepted++;
    expect(framesIn(edited.written)).toEqual(
      new Map([...frames].map(([id, matrix]) => [id, matrix.map((x) => expect.closeTo(x, 6))])),
    );
    const others = (ids) => ids.filter((id) => typeof id === 'number' && !moved.includes(id));
    expect(others([...pathsIn(edited.written).keys()])).toEqual(others(order));
    if (typeof anchor === 'number' || moved.includes(anchor)) continue;
    const paths = pathsIn(edited.written);
    const first = paths.get(order.find((id) => moved.includes(id)));
    const [list, at] = [paths.get(anchor).slice(0, -1), paths.get(anchor).at(-1)];
    expect(pointerOf(first.slice(0, -1))).toBe(
      pointerOf(place === 'into' ? [...list, at, 'shapes'] : list),
    );
    if (place === 'after') expect(first.at(-1)).toBe(at + 1);
    if (place === 'before') expect([at - 1, at - 2]).toContain(first.at(-1));
  }
  expect(accepted).toBeGreaterThan(150);
});

test('a thing that changes parents is written with round numbers', async () => {
  const { placements } = await after('world.put into /placements 4');
  expect(placements[3]).toEqual({
    id: 4,
    creation: 'mug',
    position: [20, 3, -1],
    rotation: [0, 90, 0],
  });
  expect((await after('world.ungroup g')).creations.mug.shapes[1]).toEqual(
    cube('b', 1, { position: [0, 5, -1], rotation: [0, 90, 0], material: 'clay' }),
  );
});

test('a folder leaves the program as it was, and a group does not', async () => {
  const program = async (commands) =>
    programOf((await after(commands)).edited.document.creations.mug);
  const plain = await program('world.select g c');
  expect(await program('world.select g c; world.folder parts; world.lock')).toEqual(plain);
  expect(await program('world.select g c; world.group')).not.toEqual(plain);
  expect((await after('world.folder parts a c; world.unfolder a c')).creations).toEqual(
    WORLD.creations,
  );
});

test.each([
  [
    'world.align y min 1 2 3',
    [
      [0, 1, 0],
      [4, 2, 0],
      [20, 1, 0],
    ],
  ],
  [
    'world.align y max 1 2 3 4',
    [
      [0, 8, 0],
      [4, 7, 0],
      [20, 8, 0],
    ],
  ],
  [
    'world.align x centre 1 2',
    [
      [2.5, 1, 0],
      [2.5, 7, 0],
      [20, 3, 0],
    ],
  ],
  [
    'world.distribute x 3 1 2',
    [
      [0, 1, 0],
      [10, 7, 0],
      [20, 3, 0],
    ],
  ],
])('%s', async (command, positions) => {
  const { placements } = await after(command);
  expect(placements.map(({ position }) => position)).toEqual([...positions, [1, 0, 0]]);
});

test('turned things are aligned by their solids, not by their turned boxes', async () => {
  const { placements } = await after('world.align y min 1 2 3', {
    kiln: 1,
    creations: { ball: { shapes: [{ shape: 'sphere', radius: 1, position: [0, 1, 0] }] } },
    placements: [
      { id: 1, creation: 'ball', position: [0, 0, 0] },
      { id: 2, creation: 'ball', position: [0, 5, 0], rotation: [60, 0, 0] },
      { id: 3, creation: 'ball', position: [0, 5, 0], rotation: [0, 45, 0] },
    ],
  });
  expect(placements.map(({ position }) => position[1])).toEqual([0, 0.5, 0]);
});

test('when all placements of a creation are made unique, the last keeps it', async () => {
  const { placements } = await after('world.select 1 2 3; world.unique');
  expect(placements.map(({ creation }) => creation)).toEqual([
    'block-2',
    'block-3',
    'block',
    'mug',
  ]);
});

test("a node is aligned along its creation's axis, whatever its group's", async () => {
  const [a, g] = (await after('world.align z max a b')).creations.mug.shapes;
  expect([a.position, g.shapes[0].position]).toEqual([undefined, [-0.5, 0, 0]]);
});

test('commands take the selection, and copies of it become the selection', async () => {
  expect((await after('world.select 3; world.duplicate')).selection.placements).toEqual([5]);
  expect(
    (await after('world.hide 3; world.lock 1; world.select-all')).selection.placements,
  ).toEqual([2]);
  expect((await after('world.select 1 2; world.hide; world.show-all')).placements).toEqual(
    WORLD.placements,
  );
  const { placements } = await after('world.select 1 2; world.unique');
  expect(placements.map(({ creation }) => creation)).toEqual([
    'block-2',
    'block-3',
    'block',
    'mug',
  ]);
});

test('a pasted placement is a linked copy, and a pasted node looks and stands as it did', async () => {
  const pasted = await after('world.copy 3; world.set d size/0 9; world.paste');
  expect(Object.keys(pasted.creations)).toEqual(['mug', 'block']);
  expect(pasted.placements.slice(4)).toMatchObject([
    { id: 5, creation: 'block' },
    { id: 6, parent: 5 },
  ]);
  const { creations, selection } = await after('world.copy b; world.paste');
  expect(creations.mug.shapes[3]).toEqual(
    cube('b-2', 1, { position: [0, 5, -1], rotation: [0, 90, 0], material: 'clay' }),
  );
  expect(selection.nodes).toEqual([{ creation: 'mug', path: ['shapes', 3] }]);
  const back = await after('world.cut 4; world.remove /creations/mug /materials; world.paste');
  expect([back.creations, back.materials]).toEqual([WORLD.creations, WORLD.materials]);
});

test('an import shares what is the same, and renames what only has the same name', async () => {
  const scratch = scratchFolder();
  const other = scratch.write('other.json', {
    ...WORLD,
    materials: { clay: { color: '#00f' }, unused: {} },
  });
  const { creations, materials, data } = await after(`world.import '${other}'`).finally(
    scratch.remove,
  );
  expect(data.targets).toEqual(['/creations/mug-2', '/creations/block']);
  expect(materials).toEqual({ clay: { color: '#c60' }, 'clay-2': { color: '#00f' } });
  expect(creations['mug-2'].shapes[1].material).toBe('clay-2');
  expect(creations.mug).toEqual(WORLD.creations.mug);
});

test.each([
  ['world.lock 4', 'world.remove 3', 'placement 4 is locked'],
  ['world.lock 3', 'world.move 4 [0, 0, 0]', 'placement 4 is locked'],
  ['world.lock g', 'world.cut b', 'box "b" is locked'],
  ['world.lock 1', 'world.put into 2 1', 'what is locked stays'],
  ['world.select', 'world.put into 4 3', 'nothing goes inside itself'],
  ['world.select', 'world.put before a 1', 'others of their kind'],
  ['world.select', 'world.align x min 1 a', 'either placements, or nodes'],
  ['world.select', 'world.distribute x 1 2', 'at least 3'],
  ['world.select', 'world.folder f 1', 'only shapes and groups'],
  ['world.unique 1; world.select 1 4', 'world.unique', 'no other placement shares'],
  ['world.copy a; world.remove 4 /creations/mug', 'world.paste', 'need a creation to go into'],
  ['world.select', 'world.paste', 'nothing has been copied'],
  ['world.set g modifiers [{"op": "mirror", "axis": "x"}]', 'world.ungroup g', 'would be lost'],
  ['world.set g scale [1, 2, 3]; world.set b rotation [0, 0, 30]', 'world.ungroup g', 'skew'],
])('after %s, %s is refused', async (before, command, cause) => {
  const { edited, run } = editing(JSON.stringify(WORLD));
  await run(before);
  const { written } = edited;
  expect(await run(command)).toEqual({ ok: false, text: expect.stringContaining(cause) });
  expect(edited.written).toBe(written);
});
