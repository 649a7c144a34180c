import { afterAll, describe, expect, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { scratchFolder } from '../support/kiln';
import { hostOf } from '../support/workbench';

const ball = { shape: 'sphere', radius: 1, material: 'gold' };
const WORLD = {
  materials: { gold: {} },
  creations: { ball: { shapes: [ball] } },
  placements: [
    { id: 0, creation: 'ball', position: [10_000, 0, 0] },
    { id: 5, creation: 'ball' },
    { id: 6, creation: 'ball', position: [0, 3, 0], hidden: true },
  ],
};

describe('kiln query', () => {
  const scratch = scratchFolder();
  afterAll(scratch.remove);
  const query = (points, world = WORLD) => {
    scratch.write('a.world.json', world);
    scratch.write('points.json', JSON.stringify(points));
    return scratch.kiln(['query', 'a.world.json', '--points', 'points.json']);
  };

  test('prints a distance and its raw integer for each point', () => {
    const { status, stdout } = query([
      [0, 3, 0],
      [0.25, 0, 0],
      [10_003, 4, 0],
    ]);
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      [
        { distance: 2, raw: 131072 },
        { distance: -0.75, raw: -49152 },
        { distance: 4, raw: 262144 },
      ],
    ]);
  });

  test('reads the files that the world names', () => {
    scratch.write('quad.obj', 'v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\n');
    const quad = { shape: 'mesh', file: 'quad.obj', bake: false };
    const { stdout } = query([[0, 0.5, 0]], { creations: { quad: { shapes: [quad] } } });
    expect(JSON.parse(stdout)).toEqual([{ distance: 0.5, raw: 32768 }]);
  });

  test.each([
    [{ points: [] }, /points.json: it must be a list/],
    [
      [
        [0, 0, 0],
        [1, 2e6, 3],
      ],
      /points.json: \/1: a point must be/,
    ],
    [[[0, 90_000, 0]], /points.json: \/0: no solid of a.world.json is within 25000 m/],
    [
      [[0, 0, 0]],
      /creation "gone": .*gone.stl/,
      { creations: { gone: { shapes: [{ shape: 'mesh', file: 'gone.stl' }] } } },
    ],
  ])('refuses %j', (points, message, world) => {
    expect(query(points, world)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});

test('world.query answers each kind of question, and follows edits', async () => {
  const host = hostOf(WORLD);
  const ask = async (text) => (await runCommands(text, { host, strict: true })).at(-1);
  expect(await ask('world.query [0,3,0]')).toEqual({
    ok: true,
    text: 'placement 5 at 2 m (exact), gold',
    data: {
      id: 5,
      group: null,
      distance: 2,
      raw: 131072,
      exact: true,
      material: 'gold',
      gradient: [0, 1, 0],
      steepness: 1,
    },
  });
  expect((await ask('world.query ray [5,0,0] [2,0,0]')).data).toMatchObject({
    id: 0,
    distance: 9994,
    position: [9999, 0, 0],
    normal: [-1, 0, 0],
  });
  expect((await ask('world.query ray [5,0,0] [2,0,0] 100')).text).toBe('nothing');
  expect((await ask('world.query sphere [0,5,0] 0.5 [0,-1,0]')).data.distance).toBe(3.5);
  expect((await ask('world.query overlap [0,2,0] 1.5')).text).toBe('yes (exact)');
  expect((await ask('world.query contacts [0,2,0] 1.5')).data).toMatchObject([
    { id: 5, distance: 1 },
  ]);
  expect((await ask('world.query sight [-2,0,0] [2,0,0]')).data).toEqual({
    answer: false,
    exact: true,
  });
  expect((await ask('world.set 5 position [0,2,0]; world.query ground [0,9,0]')).data.height).toBe(
    3,
  );
  expect(await ask('world.query ray [0,0,0] [0,0,0]')).toMatchObject({
    ok: false,
    text: 'a direction cannot be zero',
  });
});
