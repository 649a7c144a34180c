import { expect, onTestFinished, test } from 'vitest';

import { BakePool } from '../../src/main/bake/pool';
import { parityOf } from '../../src/main/sampler/parity';
import { Sampling } from '../../src/main/sampler/sampling';
import { programOf } from '../../src/shared/document/compile';
import { tablesOf } from '../../src/shared/field/tape';
import { NEAR_REGISTERS } from '../../src/shared/protocol/sampler';
import { sampleAt } from '../../src/shared/sampler/batch';
import { settleCloseCalls, stepsOf } from '../../src/shared/sampler/close-calls';
import { distances, evaluator, programFor, wholeTape } from '../support/field';
import { oneCreation, scratchFolder } from '../support/kiln';
import { creationOf } from '../support/live';
import { watchedHolder } from '../support/sampler';
import { withTestFiles } from '../support/test-files';

const pool = new BakePool(1);

function parityThrough(holder, creation) {
  const sampling = new Sampling('gpu', () => {});
  sampling.holders.add(holder);
  return parityOf(creation, { pool, sampler: sampling.current, tolerance: 0.01 });
}

const ball = { shape: 'sphere', radius: 0.3, position: [0.8, 0.8, 0.8] };

test('the samplers agree on groups nested deeper than a thread has registers', async () => {
  const nested = Array.from({ length: NEAR_REGISTERS + 2 }).reduce(
    (inner, _, i) => ({ shapes: [{ ...ball, radius: 0.2 + 0.01 * i }, inner], smooth: 0.2 }),
    { ...ball, smooth: 0.2 },
  );
  const { holder } = watchedHolder();
  const depths = [];
  const sampleBricks = (batch, tables) => {
    depths.push(batch.registers);
    return holder.sampleBricks(batch, tables);
  };
  const found = await parityThrough({ ...holder, sampleBricks }, creationOf(0.1, [nested]));
  expect(Math.max(...depths)).toBeGreaterThan(NEAR_REGISTERS + 1);
  expect(found).toMatchObject({ faults: [], mesh: { strays: 0, openEdges: 0 } });
  expect(found.samples.inBand).toBeGreaterThan(300);
  expect(found.samples.worst.cells).toBeLessThan(1e-4);
  expect(found.mesh.gpuTriangles).toBe(found.mesh.cpuTriangles);
});

test('the samplers agree on shapes with stored tables', async () => {
  const maps = ['hills.png', 'steps.png'].map((file, i) => ({
    ...{ shape: 'heightmap', file, width: 0.4, depth: 0.4, height: 0.2, base: 0.2 },
    position: [0.5, 0.4, 0.5 + 0.3 * i],
  }));
  const { holder, seen } = watchedHolder();
  const creation = withTestFiles(creationOf(0.1, maps));
  const found = await parityThrough(holder, creation);
  const [hills, steps] = new Set(tablesOf(wholeTape(programOf(creation))));
  expect(seen.tableWords).toBe(hills.length + steps.length);
  expect(found.faults).toEqual([]);
  expect(found.mesh.gpuTriangles).toBeGreaterThan(50);
});

test('the CPU has the last word on a sample next to zero, or one that is no number', () => {
  const brick = { origin: [8, 0, 8], tape: wholeTape(programFor([ball])) };
  const given = new Float32Array(1000).fill(0.01);
  const close = [7, 345, 999];
  close.forEach((sample, i) => (given[sample] = [1e-5, -1e-5, NaN][i]));
  settleCloseCalls(brick, given, 0.1, evaluator);
  const points = close.map((sample) => sampleAt(brick.origin, stepsOf(sample), 0.1));
  expect(close.map((sample) => given[sample])).toEqual(distances([ball], points));
  expect(given.filter((value) => value === Math.fround(0.01))).toHaveLength(997);
});

test('parity finds a brick whose samples are off, and the holes that it leaves', async () => {
  const { holder } = watchedHolder();
  const sampleBricks = async (...args) =>
    (await holder.sampleBricks(...args)).map((d, i) => (i < 1000 ? d - 0.05 : d));
  const { faults } = await parityThrough({ ...holder, sampleBricks }, creationOf(0.1, [ball]));
  expect(faults).toEqual([
    expect.stringMatching(/^a sample differs by 0.5 cells, at \[/),
    expect.stringContaining('have moved, or are in one mesh alone'),
    expect.stringContaining('open edges'),
  ]);
});

test('the command line bakes on Dawn, compares, and refuses with no adapter', () => {
  const { write, kiln, folder, remove } = scratchFolder();
  onTestFinished(remove);
  const world = write('w.world.json', oneCreation(0.1, ball));
  const bake = ['bake', world, '--sampler', 'gpu', '--threads', '1', '--no-cache', '--json'];
  const baked = JSON.parse(kiln(bake).stdout);
  const compared = kiln(['parity', world, '--threads', '1', '--json']);
  expect([baked.sampler, compared.status]).toEqual(['gpu', 0]);
  expect(JSON.parse(compared.stdout).creations[0].mesh.gpuTriangles).toBe(baked.triangles);

  const refused = kiln(bake, { KILN_SWIFTSHADER: folder, VK_DRIVER_FILES: folder });
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain('the GPU cannot sample, because no WebGPU adapter was found');
});
