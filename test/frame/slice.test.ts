import { expect, onTestFinished, test } from 'vitest';

import { Host } from '../../src/main/host';
import { sliceOf } from '../../src/main/slice/slicer';
import { normalized } from '../../src/shared/geometry/vector';
import { SLICE_BANDS } from '../../src/shared/protocol/slice';
import { pointOf } from '../../src/shared/slice/plane-samples';
import { scratchFolder } from '../support/kiln';
import { colorAt, differingPixels, openView } from '../support/view';

const ball = { cell: 0.1, shapes: [{ id: 'ball', shape: 'sphere', radius: 0.5 }] };

test('a slice holds the distances of the placements that it cuts, in metres of the world', async () => {
  const scratch = scratchFolder();
  const row = { op: 'repeat', spacing: [0, 0, -1.5], count: [1, 1, 300] };
  const world = {
    creations: { ball, row: { cell: 0.4, shapes: [{ ...ball.shapes[0], modifiers: [row] }] } },
    placements: [
      { id: 1, creation: 'ball', position: [-1, 0, 0], scale: 2, rotation: [10, 20, 30] },
      { id: 2, creation: 'row', position: [1, 0, 0] },
      { id: 3, creation: 'ball', position: [0, 0, 9] },
    ],
  };
  const host = await Host.open(scratch.write('w.world.json', world), { threads: 1, cache: false });
  onTestFinished(() => host.close().finally(scratch.remove));
  await host.bakery.settled();
  const section = { point: [0, 0, 0.1], normal: normalized([0.1, 0.2, 1]) };
  const request = { section, focus: [0, 0, 0], reach: 4, isolated: [], hiddenGroups: [] };

  const { lattice, samples, facts } = await sliceOf(host, request);
  expect(facts).toMatchObject({ solids: 2, leftOut: 0, band: 0.1 });
  expect(facts.gradientLengths).toEqual([expect.closeTo(1, 4), expect.closeTo(1, 4)]);
  let [worst, compared] = [0, 0];
  for (let at = 0; at < samples.length / 2; at++) {
    const [x, y, z] = pointOf(lattice, at % lattice.columns, Math.floor(at / lattice.columns));
    const copies = [0, 1.5].map((back) => Math.hypot(x - 1, y, z + back) - 0.5);
    const exact = Math.min(Math.hypot(x + 1, y, z) - 1, ...copies);
    if (Math.abs(exact) > SLICE_BANDS * facts.band) continue;
    worst = Math.max(worst, Math.abs(samples[2 * at] - exact));
    compared++;
  }
  expect(compared).toBeGreaterThan(10_000);
  expect(worst).toBeLessThan(1e-5);

  expect((await sliceOf(host, { ...request, isolated: [1] })).facts.solids).toBe(1);
  expect(await sliceOf(host, { ...request, focus: [500, 0, 0] })).toBeNull();
});

test('world.slice colours the plane by the field, follows an edit, and leaves nothing behind', async () => {
  const cameras = { main: { position: [0, 0, 3], target: [0, 0, 0], fov: 30 } };
  const { viewer, run } = await openView(
    { creations: { ball }, cameras },
    { width: 48, height: 48 },
  );
  const hueAt = async (x) => {
    const [red, , blue] = colorAt(await viewer.capture(), x, 24);
    return Math.abs(red - blue) < 40 ? 'grey' : red > blue ? 'orange' : 'blue';
  };
  await run('world.debug-view normal');
  const plain = await viewer.capture();

  expect(await run('world.slice')).toMatchObject({ solids: 1, section: { normal: [0, 0, 1] } });
  // At 0.38 m and 0.59 m from the centre.
  expect([await hueAt(35), await hueAt(41)]).toEqual(['blue', 'orange']);
  await run('world.slice z 0.42');
  expect(await hueAt(35)).toBe('orange');
  await run('world.set ball radius 0.6');
  expect(await hueAt(35)).toBe('blue');
  await run('world.undo; world.slice gradient');
  expect(await hueAt(35)).toBe('grey');
  await expect(run('world.slice [0, 0, 0] [0, 0, 0]')).rejects.toThrow('a normal cannot be zero');

  await run('world.slice off');
  expect(differingPixels(await viewer.capture(), plain)).toBe(0);
});
