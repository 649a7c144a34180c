import { describe, expect, onTestFinished, test } from 'vitest';

import { partsOf } from '../../src/main/bake/parts';
import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { QueryLink } from '../../src/main/query/query-link';
import { divisionsOf } from '../../src/shared/document/bake-groups';
import { readWorld } from '../../src/shared/document/read';
import { LIMITS } from '../../src/shared/limits';
import { oneCreation, scratchFolder } from '../support/kiln';
import { creationOf } from '../support/live';

const near = (...values) => values.map((value) => expect.closeTo(value, 3));
const cube = (side, rest = {}) => ({ shape: 'box', size: [side, side, side], ...rest });
const down = (x, z = 0) => ({ origin: [x, 10, z], direction: [0, -1, 0] });

/** A slab whose top is at y = 0.5. A knob that is smaller than its cell stands in a hole of it. */
const door = (knob = {}) => ({
  materials: { brass: {} },
  ...oneCreation(
    0.2,
    { id: 'slab', shape: 'box', size: [4, 1, 2] },
    {
      position: [1, 0.5, 0],
      material: 'brass',
      shapes: [cube(0.1, { id: 'knob', position: [0, 0.1, 0], bake: { cell: 0.01 }, ...knob })],
    },
    cube(1, { id: 'hole', position: [1, 0.7, 0], blend: 'subtract' }),
  ),
});

async function opened(world, options = {}) {
  const scratch = scratchFolder();
  const host = await Host.open(scratch.write('w.world.json', world), { threads: 1, ...options });
  onTestFinished(() => host.close('discard').finally(scratch.remove));
  await host.bakery.settled();
  async function run(text) {
    const result = (await runCommands(text, { host, strict: true, viewless: true })).at(-1);
    if (!result.ok) throw new Error(result.text);
    await host.bakery.settled();
    return result.data;
  }
  const bakes = () => partsOf(host.bakery.bakes, 'solid').map(({ bake }) => bake);
  return { host, run, bakes, api: new QueryLink(host).api };
}

describe('a bake group', () => {
  test('has its own cell, takes the frame and material around it, and no blend reaches it', async () => {
    const { host, bakes, api } = await opened(door());
    const [slab, knob] = bakes();
    expect([slab.cell, knob.cell, host.problems]).toEqual([0.2, 0.01, []]);
    expect(knob.bounds).toEqual({ min: near(0.95, 0.55, -0.05), max: near(1.05, 0.65, 0.05) });
    expect(host.status.creations).toMatchObject([
      {
        size: near(4, 1.15, 2),
        triangles: slab.triangles + knob.triangles,
        groups: [{ name: 'knob', path: ['shapes', 1, 'shapes', 0], triangles: knob.triangles }],
      },
    ]);
    expect(api.cast([down(1), down(1.2)], {})).toMatchObject([
      { node: ['shapes', 1, 'shapes', 0], material: 'brass', position: near(1, 0.65, 0) },
      { node: ['shapes', 2], position: near(1.2, 0.2, 0) },
    ]);
    expect(api.measure({ placements: [host.world.placed[0].id], nodes: [] }).volume).toBeCloseTo(
      8 - 0.3 + 0.001,
      4,
    );
  });

  test('is baked apart from the rest, after an edit and from the store', async () => {
    const { host, run, bakes } = await opened(door());
    const [slab, knob] = bakes();
    await run('world.set knob size [0.1, 0.2, 0.1]');
    const [, taller] = bakes();
    expect([bakes()[0] === slab, taller === knob]).toEqual([true, false]);
    await run('world.set hole position [1, 0.8, 0]; world.rename knob handle');
    expect([bakes()[0] === slab, bakes()[1] === taller]).toEqual([false, true]);
    await run('world.undo; world.undo');
    await host.bakery.save();

    const later = await opened(door({ size: [0.2, 0.1, 0.1] }));
    expect(later.bakes().map(({ done }) => done.chunks > 0)).toEqual([false, true]);
  });

  test('is baked at the cell that overrides all', async () => {
    const { bakes } = await opened(door({ size: [1, 1, 1] }), { cell: 0.2 });
    expect(bakes().map(({ cell }) => cell)).toEqual([0.2, 0.2]);
  });

  test('is copied by the groups around it, and cut at its bounds in its own frame', async () => {
    const bounds = { min: [-0.5, -1, -0.5], max: [0.5, 1, 0.5] };
    const { api, bakes } = await opened(
      oneCreation(0.2, {
        modifiers: [{ op: 'mirror', axis: 'x' }],
        shapes: [{ shape: 'plane', position: [3, 1, 0], bake: { bounds } }],
      }),
    );
    expect(bakes().map((bake) => bake.bounds)).toEqual([
      { min: near(-3.5, 0, -0.5), max: near(3.5, 1, 0.5) },
    ]);
    const side = { origin: [0, 0.5, 0], direction: [-1, 0, 0] };
    expect(api.cast([side], {})).toMatchObject([
      { node: ['shapes', 0, 'shapes', 0], position: near(-2.5, 0.5, 0) },
    ]);
  });

  test('and the solid around it are spoken of by the paths that the file has', async () => {
    const sheet = (y) => ({ shape: 'box', size: [1, 0.02, 1], position: [0, y, 0] });
    const inner = { name: 'inner', bake: {}, shapes: [cube(1, { blend: 'intersect' })] };
    const { host } = await opened(
      oneCreation(
        0.1,
        { name: 'shelf', bake: {}, scale: 1, shapes: [inner, cube(1), sheet(1)] },
        { shape: 'plane', bake: {} },
        cube(1),
        sheet(2),
      ),
    );
    expect(host.problems.map(({ message }) => message.split('creation "solid": ')[1])).toEqual([
      expect.stringMatching(/^bake group "plane" \(shapes\/1\): the solid is unbounded/),
      expect.stringMatching(/^box \(shapes\/3\) has a part that is too thin/),
      expect.stringMatching(/^bake group "shelf" \(shapes\/0\): box \(shapes\/0\/shapes\/2\) has/),
    ]);
    expect(host.status.creations[0].state).toBe('refused');
  });

  test('that cuts is refused, in a file and in an edit, and so are too many', async () => {
    const read = (world) => () => readWorld('w', JSON.stringify({ kiln: 1, ...world }));
    expect(read(door({ blend: 'subtract' }))).toThrow(/shapes\/0\/blend.*cannot subtract/);
    expect(read(door({ bake: { cel: 1 } }))).toThrow(/bake\/cel.*Did you mean "cell"/);
    const many = Array(LIMITS.bakeGroups + 1).fill(cube(1, { bake: {} }));
    expect(read(oneCreation(1, ...many))).toThrow(/at most 256 bake groups/);
    const { run } = await opened(door());
    await expect(run('world.set hole bake {}')).rejects.toThrow(/cannot subtract/);
    await expect(run('world.set knob blend paint')).rejects.toThrow(/cannot paint/);
  });
});

test('groups get distinct names, a hidden one is none, and a creation with none is left as it is', () => {
  const own = cube(1, { bake: {} });
  const nested = { name: 'lid', bake: {}, shapes: [cube(1), own] };
  const creation = creationOf(1, [own, { hidden: true, shapes: [own] }, nested]);
  expect(divisionsOf(creation).map(({ group, path }) => [group, path.join('/')])).toEqual([
    ['box', 'shapes/0'],
    ['lid', 'shapes/2'],
    ['box-2', 'shapes/2/shapes/1'],
  ]);
  const plain = creationOf(1, [{ shapes: [cube(1)] }]);
  expect(divisionsOf(plain)[0].solid).toBe(plain);
});
