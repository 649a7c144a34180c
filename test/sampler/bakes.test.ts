import { expect, onTestFinished, test, vi } from 'vitest';

import { join } from '../../src/shared/mesh/join';
import { scratchFolder } from '../support/kiln';
import { creationOf, digestOf, nodeOf, soloBakery, withNode } from '../support/live';
import { measure } from '../support/measure';
import { gpuBakery, watchedHolder } from '../support/sampler';

/** Two jobs, of a few bricks each. */
const bead = creationOf(0.1, [
  { shape: 'sphere', radius: 0.35, position: [0, 1.2, 1.2] },
  { shape: 'sphere', radius: 0.2, position: [0.3, 1.25, 1.15], smooth: 0.1 },
]);

const solidOf = (bake) => measure(join(bake.chunks));

test("the GPU's mesh is closed and is the CPU's solid, and edits give the bytes of its cold bake", async () => {
  const { holder, seen } = watchedHolder();
  const { bake, cold } = gpuBakery(holder);
  const [onGpu, onCpu] = [await bake(bead), await soloBakery().bake(bead)].map(solidOf);
  expect(seen.batches).toBeGreaterThan(1);
  expect(onGpu).toMatchObject({ faults: [], triangles: onCpu.triangles });
  expect(onGpu.volume).toBeCloseTo(onCpu.volume, 6);

  const moved = withNode(bead, 1, { position: [0.33, 1.25, 1.15] });
  const cut = nodeOf({ shape: 'plane', position: [0, 1, 0], blend: 'subtract' });
  for (const creation of [moved, { ...moved, shapes: [...moved.shapes, cut] }]) {
    const before = seen.batches;
    const edited = await bake(creation, 'drag');
    expect(edited.done.patchedBricks).toBeGreaterThan(0);
    expect(seen.batches).toBeGreaterThan(before);
    expect(solidOf(edited).faults).toEqual([]);
    expect(digestOf(edited.chunks)).toEqual(digestOf((await cold(creation)).chunks));
  }
});

test("a mesh is made of the holder's samples alone, patches included, until the sampler changes", async () => {
  // It reads every solid as a little larger, so a brick that the CPU sampled would not fit.
  const { holder } = watchedHolder();
  const sampleBricks = async (...args) => (await holder.sampleBricks(...args)).map((d) => d - 0.04);
  const { bake, cold, sampling, settled } = gpuBakery({ ...holder, sampleBricks });
  const moved = withNode(bead, 1, { position: [0.33, 1.25, 1.15] });
  await bake(bead);
  const patched = await bake(moved, 'drag');
  expect(digestOf(patched.chunks)).toEqual(digestOf((await cold(moved)).chunks));

  const plain = await soloBakery().bake(moved);
  expect(patched.triangles).toBeGreaterThan(plain.triangles);
  await sampling.choose('cpu');
  expect(digestOf((await settled()).chunks)).toEqual(digestOf(plain.chunks));
});

test('a bake waits for a page, and outlives a lost device and a closed page', async () => {
  const { ask, sampling } = gpuBakery(undefined, { threads: 1 });
  const first = watchedHolder({
    before(batch, device) {
      if (batch === 1) device.destroy();
      if (batch < 3) return;
      sampling.holders.delete(first.holder);
      throw new Error('the connection was closed');
    },
  });
  const bake = ask(bead);
  await vi.waitFor(() => expect(bake.progress.total).toBeGreaterThan(0), 60_000);
  sampling.holders.add(first.holder);
  await vi.waitFor(() => expect(sampling.holders.size).toBe(0), 60_000);
  expect(first.seen.devices).toHaveLength(2);
  expect(bake.state).toBe('baking');

  const second = watchedHolder();
  sampling.holders.add(second.holder);
  await bake.ended;
  expect([bake.state, bake.sampler.name, second.seen.batches]).toEqual(['baked', 'gpu', 1]);
  expect(solidOf(bake).faults).toEqual([]);
});

test('a GPU that keeps failing gives way to the CPU, with a warning', async () => {
  const { holder } = watchedHolder({
    before() {
      throw new Error('it overheated');
    },
  });
  const { ask, settled, sampling } = gpuBakery(holder);
  ask(bead);
  const bake = await settled();
  expect([bake.state, bake.sampler.name]).toEqual(['baked', 'cpu']);
  expect(sampling.problems[0].message).toMatch(/^the CPU bakes, because .*: it overheated$/);
});

test('the store keeps each sampler and adapter apart, and a stored bake compiles nothing', async () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const options = { cache: true, cacheDir: scratch.folder, threads: 1 };
  const chunksBaked = async ({ bake, bakery }) => {
    const { done } = await bake(bead, 'open');
    await bakery.save();
    return done.chunks;
  };
  const [first, again, other] = [{}, {}, { name: 'another' }].map(watchedHolder);
  expect(await chunksBaked(soloBakery(options))).toBe(2);
  expect(await chunksBaked(gpuBakery(first.holder, options))).toBe(2);
  expect(await chunksBaked(gpuBakery(again.holder, options))).toBe(0);
  expect(again.seen).toMatchObject({ compiles: 0, batches: 0 });
  expect(await chunksBaked(soloBakery(options))).toBe(0);

  // A page with another adapter starts the bake again, and shares no brick with the first.
  const open = gpuBakery(again.holder, options);
  await open.bake(bead, 'open');
  open.sampling.holders.clear();
  open.sampling.holders.add(other.holder);
  open.ask(withNode(bead, 1, { radius: 0.22 }));
  const { isFresh, sampler } = await open.settled();
  expect([isFresh, await sampler.key()]).toEqual([true, expect.stringContaining('another')]);
});
