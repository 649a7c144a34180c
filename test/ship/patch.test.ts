import { afterAll, expect, onTestFinished, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { oneCreation, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
afterAll(scratch.remove);

const BALL = { shape: 'sphere', radius: 1 };

async function opened() {
  const path = scratch.write('w.world.json', oneCreation(0.5, BALL));
  const host = await Host.open(path, { threads: 1, cache: false });
  onTestFinished(() => host.close());
  const run = async (text) => (await runCommands(text, { host, viewless: true })).at(-1);
  return { host, run, patch: (...steps) => run(`world.patch ${JSON.stringify(steps)}`) };
}

test('a patch is one undo step, and each step sees those before it', async () => {
  const { host, run, patch } = await opened();
  const before = host.edited.text();
  await patch(
    { op: 'add', path: '/creations/a~1b', value: { cell: 0.5, shapes: [] } },
    { op: 'add', path: '/creations/a~1b/shapes/-', value: BALL },
    { op: 'add', path: '/creations/a~1b/shapes/0', value: { ...BALL, name: 'first' } },
    { op: 'replace', path: '/creations/a~1b/shapes/1/radius', value: 2 },
    { op: 'remove', path: '/creations/a~1b/shapes/0/name' },
    { op: 'add', path: '/placements/0/name', value: 'named' },
    { op: 'add', path: '/placements/-', value: { id: 9, creation: 'a/b' } },
  );
  const { creations, placements } = host.edited.written;
  expect(creations['a/b'].shapes).toEqual([BALL, { ...BALL, radius: 2 }]);
  expect(placements).toEqual([
    { id: 1, creation: 'solid', name: 'named' },
    { id: 9, creation: 'a/b' },
  ]);
  expect((await run('world.status')).data).toMatchObject({
    dirty: true,
    creations: ['solid', 'a/b'],
    placements: 2,
  });
  await run('world.undo');
  expect(host.edited.text()).toBe(before);
});

test('a patch with one bad step changes nothing, and says where', async () => {
  const { host, patch } = await opened();
  const good = { op: 'replace', path: '/creations/solid/cell', value: 0.4 };
  for (const [step, cause] of [
    [{ op: 'replace', path: '/sky', value: {} }, '/sky: nothing is there'],
    [{ op: 'remove', path: '/creations/solid/shapes/-' }, 'nothing is there'],
    [{ op: 'add', path: '/lights/0', value: {} }, '/lights: no list or object'],
    [{ op: 'add', path: '/creations/solid/shapes/5', value: BALL }, '/shapes/5'],
    [{ op: 'add', path: '/creations/__proto__', value: { shapes: [] } }, '__proto__'],
    [{ op: 'add', path: '/creations/solid/shapes/0/radius', value: -1 }, '/shapes/0/radius'],
    [{ op: 'add', path: 'creations', value: 1 }, 'JSON Pointer'],
    [{ op: 'add', path: '/units' }, 'need a "value"'],
  ])
    expect(await patch(good, step)).toEqual({ ok: false, text: expect.stringContaining(cause) });
  expect(host.status.steps).toBe(0);
});
