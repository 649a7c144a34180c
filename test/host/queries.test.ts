import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { QueryLink } from '../../src/main/query/query-link';
import { pointAlong } from '../../src/shared/geometry/ray';
import { normalized, subtract } from '../../src/shared/geometry/vector';
import { distances } from '../support/field';
import { scratchFolder } from '../support/kiln';
import { hostOf } from '../support/workbench';

const near = (values) => values.map((value) => expect.closeTo(value, 4));
const ball = (radius, rest = {}) => ({ shape: 'sphere', radius, ...rest });
const down = (x, z = 0) => ({ origin: [x, 10, z], direction: [0, -1, 0] });

function casting(shapes, placements = [{}]) {
  const host = hostOf({
    materials: { red: {} },
    creations: { solid: { shapes } },
    placements: placements.map((entry, id) => ({ id, creation: 'solid', ...entry })),
  });
  const { api } = new QueryLink(host);
  return { host, api, cast: (ray, scope = {}) => api.cast([ray], scope)[0] };
}

describe('a cast', () => {
  const SLAB = { shape: 'box', size: [8, 2, 8] };

  test('names the shape that made the surface, past hidden nodes and paint', () => {
    const { cast } = casting([
      ball(9, { hidden: true }),
      SLAB,
      { shapes: [ball(1, { position: [-2, 1, 0] })], blend: 'paint', material: 'red' },
      {
        shapes: [ball(0.5, { position: [0, 1, 0] }), ball(0.5, { position: [2, 1, 0] })],
        blend: 'subtract',
      },
    ]);
    expect(cast(down(-2))).toMatchObject({
      node: ['shapes', 1],
      material: 'red',
      position: near([-2, 1, 0]),
    });
    expect(cast(down(2.3))).toMatchObject({
      id: 0,
      node: ['shapes', 3, 'shapes', 1],
      material: null,
      position: near([2.3, 0.6, 0]),
      normal: near([-0.6, 0.8, 0]),
    });
    expect(cast(down(5))).toBeNull();
  });

  test('meets the nearest placement, through its mirrored and uneven transform', () => {
    const { cast } = casting(
      [ball(1)],
      [
        { position: [0, -5, 0] },
        { scale: [-2, 1, 1] },
        { parent: 1, position: [0, 3, 0], hidden: true },
      ],
    );
    const normal = near(normalized([0.3, 0.8, 0]));
    expect(cast(down(1.2))).toMatchObject({ id: 1, position: near([1.2, 0.8, 0]), normal });
    expect(cast(down(0), { isolated: [0] }).id).toBe(0);
    expect(cast(down(0), { without: { placements: [1], nodes: [] } }).id).toBe(0);
    expect(cast(down(0), { hiddenGroups: ['solid'] })).toBeNull();
  });

  test('finds one of a million copies, and goes through an open doorway', () => {
    const repeat = { op: 'repeat', spacing: [1, 1, 1], count: [1000, 1, 1000] };
    expect(
      casting([ball(0.25, { modifiers: [repeat] })]).cast(down(731, 402)).distance,
    ).toBeCloseTo(9.75, 3);
    const door = { shape: 'box', size: [0.1, 2.02, 0.1], blend: 'subtract' };
    expect(casting([SLAB, door]).cast(down(0))).toBeNull();
  });

  test('sees the cut face of a section, and nothing that it has taken away', () => {
    const { cast } = casting([ball(1), ball(0.5, { blend: 'subtract' })]);
    const section = { point: [0, 0, 0], normal: [0, 1, 0] };
    expect(cast(down(0.7), { section })).toMatchObject({ node: null, position: near([0.7, 0, 0]) });
    expect(cast(down(0), { section })).toMatchObject({
      node: ['shapes', 1],
      position: near([0, -0.5, 0]),
    });
  });

  test('sees the world as a gesture found it, until that is committed', () => {
    const { host, cast } = casting([SLAB]);
    const gesture = host.edited.begin('Add');
    const path = ['creations', 'solid', 'shapes', 1];
    host.edited.preview(gesture, [{ op: 'insert', path, value: ball(3) }]);
    expect(cast(down(0)).distance).toBeCloseTo(9, 4);
    host.edited.commit(gesture);
    expect(cast(down(0)).distance).toBeCloseTo(7, 4);
    const without = { placements: [], nodes: [{ creation: 'solid', path: ['shapes', 1] }] };
    expect(cast(down(0), { without }).distance).toBeCloseTo(9, 4);
  });

  test('passes an empty or endless creation by, and refuses what is no ray', () => {
    expect([[], [{ shape: 'plane' }]].map((shapes) => casting(shapes).cast(down(0)))).toEqual([
      null,
      null,
    ]);
    const { cast } = casting([SLAB]);
    expect(() => cast({ origin: [0, NaN, 0], direction: [0, 1, 0] })).toThrow('not rays');
    expect(() => cast({ origin: [0, 0, 0], direction: [0, 0, 0] })).toThrow('cannot be zero');
  });

  test.each([
    [8, 150],
    [200, 25],
  ])('stops where a field of %d shapes first changes its sign', (count, numRuns) => {
    const number = (least, most) =>
      fc.integer({ min: 100 * least, max: 100 * most }).map((n) => n / 100);
    const place = fc.tuple(number(-1, 1), number(-1, 1), number(-1, 1));
    const node = fc
      .tuple(
        number(0.25, 1),
        place,
        fc.constantFrom('union', 'union', 'subtract', 'xor'),
        number(0, 0.5),
      )
      .map(([radius, position, blend, smooth]) => ball(radius, { position, blend, smooth }));
    fc.assert(
      fc.property(fc.array(node, { minLength: count, maxLength: count }), place, (nodes, aim) => {
        const shapes = [ball(1), ...nodes];
        const ray = { origin: [3, 4, 5], direction: normalized(subtract(aim, [3, 4, 5])) };
        const hit = casting(shapes).cast(ray);
        const end = hit?.distance ?? 12;
        const along = Array.from({ length: 2001 }, (_, i) => pointAlong(ray, (end * i) / 2000));
        const values = distances(shapes, along);
        // A sliver thinner than a quarter of the cell may lie between two samples.
        expect(Math.min(...values)).toBeGreaterThan(-0.0025);
        if (hit) expect(values.at(-1)).toBeCloseTo(0, 4);
      }),
      { seed: 3, numRuns },
    );
  });
});

test('the console casts and measures', async () => {
  const scratch = scratchFolder();
  const shapes = [
    { shape: 'box', size: [0.03, 0.01, 0.02] },
    { id: 'hole', shape: 'box', size: [0.01, 0.04, 0.01], blend: 'subtract', rotation: [0, 90, 0] },
  ];
  const path = scratch.write('part.world.json', {
    units: 'mm',
    creations: { part: { cell: 0.001, shapes } },
    placements: [
      { id: 1, creation: 'part', rotation: [0, 30, 0], scale: [-2, 1, 1], position: [0, 1, 0] },
      { id: 2, creation: 'part' },
    ],
  });
  const host = await Host.open(path, { threads: 1 });
  try {
    const answer = async (text) => (await runCommands(text, { host, strict: true })).at(-1).text;
    expect(await answer('world.measure 1')).toBe('60 × 10 × 20 mm, 10000 mm³');
    expect(await answer('world.select 1 2; world.measure')).toMatch(/ × 1010 × .*, 15000 mm³$/);
    expect(await answer('world.measure hole')).toBe('10 × 40 × 10 mm');
    expect(await answer('world.measure /units')).toContain('nothing to measure');
    expect(await answer('world.cast [0, 0, 0] [9, 0, 0]')).toBe(
      'placement 2 at 5 mm, made by /creations/part/shapes/1',
    );
    expect(await answer('world.cast [0, 0, 0] [0, -1, 0]')).toBe('nothing');
  } finally {
    await host.close();
    scratch.remove();
  }
});
