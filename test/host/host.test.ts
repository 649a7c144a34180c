import { once } from 'node:events';
import { renameSync, rmSync } from 'node:fs';

import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { serveView } from '../../src/main/session';
import { connect, directChannel } from '../../src/shared/protocol/port';
import { oneCreation, scratchFolder } from '../support/kiln';

const ball = (radius, rest = {}) => ({ shape: 'sphere', radius, ...rest });
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

let scratch, host;
const links = [];
beforeEach(() => {
  scratch = scratchFolder();
});
afterEach(async () => {
  for (const link of links.splice(0)) await link.close();
  await host.close();
  scratch.remove();
});

const save = (world) => scratch.write('w.world.json', world);
async function open(world, options = {}) {
  host = await Host.open(save(world), options);
}
const run = (text) => runCommands(text, { host, strict: true, viewless: true });

/** A view that keeps only what a real one would be drawing. */
async function attachView() {
  const view = { pieces: new Set(), shown: [], history: [] };
  const [hostEnd, viewEnd] = directChannel();
  const link = serveView(host, hostEnd);
  const ignored = () => undefined;
  const remote = connect(viewEnd, {
    ...{ start: ignored, useShaders: ignored, setScene: ignored, changePlacements: ignored },
    setStatus: (status) => void (view.status = status),
    addPieces: (pieces) => pieces.forEach(({ id }) => view.pieces.add(id)),
    changeMeshes({ set, removed }) {
      const gone = [...removed, ...set.map(({ creation }) => creation)];
      view.shown = [...view.shown.filter(({ creation }) => !gone.includes(creation)), ...set];
      const leaves = view.shown[0]?.nodes.filter(({ level }) => level === 0) ?? [];
      const held = leaves.filter(({ piece }) => view.pieces.has(piece));
      view.history.push(held.reduce((sum, { triangles }) => sum + triangles, 0));
    },
  });
  links.push(link);
  await remote.hello();
  view.settled = () => link.settled();
  return view;
}

test('progress only rises, and chunks reach the view before the bake has ended', async () => {
  await open(oneCreation(0.006, ball(1)), { threads: 1 });
  const seen = [];
  host.on('change', () => seen.push(host.bakery.progress?.done ?? Infinity));
  const view = await attachView();
  await view.settled();
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  const whole = host.status.creations[0].triangles;
  expect(view.history.at(-1)).toBe(whole);
  expect(view.history.some((triangles) => triangles > 0 && triangles < whole)).toBe(true);
});

test('a bake can be cancelled, and started again', async () => {
  await open(oneCreation(0.003, ball(1)), { threads: 1 });
  while (!host.bakery.progress.done) await once(host, 'change');
  expect((await run('world.wait bakes 0; world.cancel')).map(({ text }) => text)).toEqual([
    'timed out',
    'cancelled',
  ]);
  expect(host.status).toMatchObject({
    progress: undefined,
    creations: [{ state: 'cancelled', triangles: 0 }],
  });

  save(oneCreation(0.1, ball(1)));
  expect((await run('world.reload; world.wait bakes')).at(-1).text).toBe('settled');
  expect(host.status).toMatchObject({ problems: [], creations: [{ state: 'baked' }] });
});

test('a change of colour, placement or name bakes nothing', async () => {
  const solid = { cell: 0.1, shapes: [ball(1, { material: 'm' })] };
  await open({ creations: { solid }, materials: { m: { color: '#f00' } } });
  await host.bakery.settled();
  const bake = host.bakery.bakes.get('solid');
  save({
    creations: { other: solid },
    materials: { m: { color: '#00f' } },
    placements: [{ creation: 'other', scale: 2 }],
  });
  await host.reload();
  expect(host.bakery.bakes.get('other')).toBe(bake);
});

test('after a save, the old mesh stays until the new one is whole', async () => {
  await open(oneCreation(0.1, ball(1)), { watch: true });
  const view = await attachView();
  await view.settled();
  const before = view.history.at(-1);
  view.history.length = 0;
  save(oneCreation(0.01, ball(1)));
  await eventually(() =>
    expect(view.status.creations[0]).toMatchObject({ cell: 0.01, state: 'baked' }),
  );
  expect([...new Set(view.history)]).toEqual([before, view.status.creations[0].triangles]);
});

test.each([
  ['a fault of syntax', () => save('{"kiln": 1,'), 'w.world.json:1:12'],
  ['a solid that cannot be baked', () => save(oneCreation(0.1, { shape: 'plane' })), 'unbounded'],
  ['a deleted file', () => rmSync(scratch.path('w.world.json')), 'no such file'],
])(
  '%s shows as an error and keeps the last good world, until a good save',
  async (_name, spoil, cause) => {
    await open(oneCreation(0.1, ball(1)), { watch: true });
    const view = await attachView();
    await view.settled();
    const { shown } = view;
    spoil();
    await eventually(() =>
      expect(view.status.problems).toEqual([
        { severity: 'error', message: expect.stringContaining(cause) },
      ]),
    );
    expect(view.shown).toEqual(shown);

    // As many editors save: a new file, renamed over the old.
    renameSync(scratch.write('next', oneCreation(0.1, ball(2))), scratch.path('w.world.json'));
    await eventually(() => expect(view.shown[0].bounds.max[0]).toBeCloseTo(2, 1));
    await eventually(() => expect(view.status.problems).toEqual([]));
  },
);

test('a world that is refused leaves the open one open', async () => {
  await open(oneCreation(0.1, ball(1)));
  const [result] = await run(`world.open '${scratch.write('bad.world.json', '{}')}'`);
  expect(result).toMatchObject({ ok: false, text: expect.stringContaining('bad.world.json:1:1') });
  expect(host.status).toMatchObject({ title: 'w.world.json', problems: [] });
});

test.each([
  ['world.relod', 'Did you mean "world.reload"?'],
  ['world.reload; world.wait', 'GOAL is missing\nusage: world.wait bakes|gi|ready|TICKS [SECONDS]'],
  ['world.wait bakes soon', 'SECONDS must be a number'],
  ['world.query raycast [0,3,0] [0,0,1]', 'not "raycast"'],
  ['world.hash now', 'did not expect "now"'],
  ['view.camera spin', 'usage: view.camera orbit RIGHT [UP]'],
  ['view.camera set [1, 2]', 'POSITION must be a point'],
  ['world.open "a', 'never closed'],
])('"%s" is refused before anything runs', async (text, cause) => {
  await open(oneCreation(0.1, ball(1)));
  expect(await run(text)).toEqual([{ ok: false, text: expect.stringContaining(cause) }]);
});
