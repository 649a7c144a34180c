import fc from 'fast-check';
import { beforeAll, expect, test, vi } from 'vitest';

import { dawnDevice } from '../../src/cli/dawn';
import { Regions } from '../../src/renderer/gpu/regions';

const LIMITS = { pageBytes: 2048, leastBytes: 64 };

let device;
beforeAll(async () => {
  device = await dawnDevice();
});

async function contentsOf(buffer) {
  const staging = device.createBuffer({
    size: buffer.size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  return new Uint8Array(staging.getMappedRange().slice(0));
}

const step = fc.oneof(
  fc.record({
    add: fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 6 }),
    failures: fc.constantFrom(0, 0, 1, 2, 99),
  }),
  fc.record({
    free: fc.array(fc.nat(), { maxLength: 12 }),
    failures: fc.constantFrom(0, 0, 0, 99),
  }),
);

test('whatever is added, freed or refused, each block keeps its bytes and the memory follows them', async () => {
  const { createBuffer } = device;
  let failures = 0;
  vi.spyOn(device, 'createBuffer').mockImplementation((descriptor) =>
    createBuffer.call(
      device,
      descriptor.label === 'blocks' && failures-- > 0
        ? { ...descriptor, size: 2 ** 50 }
        : descriptor,
    ),
  );
  const seen = { refusals: 0, pages: 0 };
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 25, size: 'max' }),
    async (steps) => {
      const regions = new Regions(device, 'blocks', LIMITS);
      const live = [];
      let made = 0;
      for (const each of steps) {
        failures = each.failures;
        if (each.add) {
          const contents = each.add.map((rows) =>
            new Uint8Array(16 * rows).fill(1 + (made++ % 255)),
          );
          const blocks = await regions.add(contents).catch(() => (seen.refusals++, []));
          expect(blocks.length === contents.length || each.failures > 1).toBe(true);
          live.push(...blocks.map((block, i) => ({ block, bytes: contents[i] })));
        } else {
          for (const index of each.free)
            for (const { block } of live.splice(index % (live.length || 1), 1)) regions.free(block);
          await regions.trim();
        }
        const pages = await Promise.all(regions.buffers.map(contentsOf));
        seen.pages = Math.max(seen.pages, pages.length);
        for (const { block, bytes } of live)
          expect(
            Buffer.compare(
              pages[block.page].subarray(block.byteOffset, block.byteOffset + bytes.length),
              bytes,
            ),
          ).toBe(0);
        expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(LIMITS.pageBytes);
      }
      failures = 0;
      await regions.trim();
      const held = live.reduce((sum, { bytes }) => sum + bytes.length, 0);
      expect(regions.bytes).toBeLessThanOrEqual(4 * held);
      regions.destroy();
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 60 });
  expect([seen.refusals > 0, seen.pages > 2]).toEqual([true, true]);
});
