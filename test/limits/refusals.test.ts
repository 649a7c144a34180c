/** Input past a stated limit is refused by name, before the work that it asks for. */
import { truncateSync } from 'node:fs';

import { afterAll, expect, onTestFinished, test, vi } from 'vitest';

import { Host } from '../../src/main/host';
import { serveView } from '../../src/main/session';
import { readWorld } from '../../src/shared/document/read';
import { LIMITS, MESSAGE_LIMITS } from '../../src/shared/limits';
import { connect, directChannel } from '../../src/shared/protocol/port';
import { oneCreation, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
afterAll(scratch.remove);

const BALL = { shape: 'sphere', radius: 1 };
const nested = (depth) => (depth === 0 ? BALL : { shapes: [nested(depth - 1)] });
const read = (world) => readWorld('w.json', JSON.stringify({ kiln: 1, ...world }));

async function opened(world) {
  const host = await Host.open(scratch.write('w.world.json', world), { threads: 1, cache: false });
  onTestFinished(() => host.close('discard'));
  return host;
}

test('a file', async () => {
  truncateSync(scratch.write('large.world.json', ''), LIMITS.fileBytes + 1);
  await expect(Host.open(scratch.path('large.world.json'), {})).rejects.toThrow(
    'larger than 256 MB',
  );
});

test('brackets and groups', () => {
  expect(() => readWorld('w.json', '['.repeat(1e6))).toThrow('nested more than 128 deep');
  expect(read(oneCreation(1, nested(LIMITS.scopeDepth))).creations.solid.shapes).toHaveLength(1);
  expect(() => read(oneCreation(1, nested(LIMITS.scopeDepth + 1)))).toThrow(/32/);
});

test('shapes, of which none is looked at', () => {
  const shapes = Array(LIMITS.nodesPerCreation + 1).fill(0);
  expect(() => read({ creations: { a: { shapes } } })).toThrow(
    /^w.json: \/creations\/a: has more than 100,000 nodes; split it$/,
  );
});

test('placements, of which none is looked at', () => {
  const placements = Array(LIMITS.placements + 1).fill(0);
  expect(() => read({ creations: {}, placements })).toThrow(
    /^[^\n]*\/placements: [^\n]*2,?000,?000[^\n]*$/,
  );
});

test('cells', async () => {
  const host = await opened(oneCreation(1e-6, BALL));
  await host.bakery.settled();
  expect(host.problems).toMatchObject([
    { severity: 'error', message: expect.stringContaining('"cell"') },
  ]);
  expect(host.bakery.bakes.get('solid').chunks).toEqual([]);
});

test('calls in a second, on that connection alone and until the next', async () => {
  const host = await opened({ creations: {} });
  const [page, other] = [directChannel(), directChannel()].map(([hostEnd, pageEnd]) => {
    serveView(host, hostEnd);
    return connect(pageEnd, {});
  });
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const setUnits = (from, value) => from.edit('Units', [{ op: 'set', path: ['units'], value }]);
  await Promise.all(Array.from({ length: MESSAGE_LIMITS.callsPerSecond }, () => page.cancel()));
  await expect(setUnits(page, 'mm')).rejects.toThrow('more than 10,000 calls in a second');
  expect(host.edited.written.units).toBeUndefined();
  await setUnits(other, 'cm');
  clock.mockReturnValue(1000);
  await setUnits(page, 'km');
  expect(host.edited.history.done).toHaveLength(2);
});
