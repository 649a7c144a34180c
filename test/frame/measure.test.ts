import { afterAll, expect, test } from 'vitest';

import { scratchFolder } from '../support/kiln';
import { openView, town } from '../support/view';

const scratch = scratchFolder();
afterAll(scratch.remove);

test('the counters are those of the meshes, and their filters combine', async () => {
  const { host, run } = await openView(town(6));
  const levelZero = (name) =>
    host.bakery.bakes
      .get(name)
      .levels.nodes.filter(({ level }) => level === 0)
      .reduce((sum, { piece }) => sum + piece.triangles, 0);
  const triangles = 2 * levelZero('wall') + 4 * levelZero('lump');
  await run('world.detail 0; world.cull off');
  expect(await run('world.counters gpu node view pass raster counter vert')).toEqual({
    rows: { 'view/raster': { vertices: 3 * triangles } },
  });

  const { rows } = await run('world.counters gpu summary');
  expect(Object.keys(rows)).toEqual(['view', 'shadow']);
  expect(rows.view).toMatchObject({ draws: 1, 'triangles.drawn': triangles });
  expect(Object.keys((await run('world.counters gpu pass raster')).rows)).toEqual([
    'view/raster',
    'shadow/raster',
  ]);
  await expect(run('world.counters gpu node raster')).rejects.toThrow('use "pass raster"');
  await expect(run('world.counters gpu pass rast')).rejects.toThrow('Did you mean "raster"?');
  await expect(run('world.counters gpu counter')).rejects.toThrow('needs a name');
});

test("the timeline has the passes in order on the GPU's clock, and host.frames counts frames", async () => {
  const { run } = await openView(town(6));
  const { passes, ms } = await run('world.gpu-timing timeline');
  const starts = passes.map(({ startMs }) => startMs);
  expect(starts).toEqual(starts.toSorted((a, b) => a - b));
  expect([passes.at(-1).label, ms > 0]).toEqual(['view/present', true]);
  const { drawn, phases } = await run('host.frames');
  expect(Object.keys(phases)).toEqual(['declare', 'encode', 'submit', 'read', 'cpu', 'wait']);
  expect((await run('host.frames')).drawn).toBe(drawn);
  expect((await run('host.frames 5')).drawn).toBeGreaterThanOrEqual(drawn + 5);
});

test('kiln counters repeats exactly, and compare names what differs', () => {
  scratch.write('w.json', { ...town(30), render: { indirect: { enabled: false } } });
  for (const [report, ...flags] of [['a'], ['b'], ['off', '--cull', 'frustum']])
    expect(
      scratch.kiln(['counters', 'w.json', '--size', '64x48', '-o', report, ...flags]).status,
    ).toBe(0);
  const compare = (...args) => scratch.kiln(['counters', 'compare', ...args]);
  expect(compare('a', 'b', '--check')).toMatchObject({ status: 0, stdout: 'every count agrees\n' });
  const { status, stdout } = compare('a', 'off', '--json', '--check');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toContainEqual({ row: 'view', counter: 'draws', before: 2, after: 1 });
  expect(compare('a', 'w.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('w.json: it is not a report'),
  });
});
