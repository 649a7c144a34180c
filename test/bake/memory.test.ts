import { Worker } from 'node:worker_threads';

import { afterEach, expect, test, vi } from 'vitest';

import { byteCount } from '../../src/shared/mesh/chunk';
import { creationOf, digestOf, nodeOf, sculpture, soloBakery, withNode } from '../support/live';

afterEach(() => vi.restoreAllMocks());

const foil = { shape: 'box', size: [1, 0.01, 1], position: [0, 2, 0], material: 'gold' };
const creation = creationOf(0.1, [...sculpture(6).shapes, foil]);
const FOIL = creation.shapes.length - 1;
const ball = (radius) => creationOf(0.1, [{ shape: 'sphere', radius }]);
const piecesOf = ({ levels }) => levels.nodes.map(({ piece }) => piece);
const expectSame = (a, b) => expect(a.map((item, i) => item === b[i])).toEqual(b.map(() => true));

test('in an editor, no change of names, locks or hidden nodes asks a thread for anything', async () => {
  const solo = soloBakery({ threads: 1 });
  const first = await solo.cold(creation);
  await first.refine();
  const asked = vi.spyOn(Worker.prototype, 'postMessage');
  const ghost = nodeOf({ shape: 'sphere', radius: 3, hidden: true });
  let [version, bake] = [creation, first];
  for (const edit of [
    (last) => withNode(last, FOIL, { name: 'leaf', id: 'a', folder: 'trim', locked: true }),
    (last) => withNode(last, FOIL, { material: 'brass' }),
    (last) => ({ ...last, shapes: [ghost, ...last.shapes] }),
    (last) => withNode(last, 0, { radius: 4, material: 'lead' }),
  ]) {
    bake = await solo.bake((version = edit(version)));
    await bake.refine();
    expectSame(bake.chunks, first.chunks);
    expectSame(piecesOf(bake), piecesOf(first));
  }
  expect(asked).not.toHaveBeenCalled();
  expect(bake.facts.palette).toEqual([undefined, 'brass']);
  expect(bake.warnings).toEqual([expect.stringContaining(`"leaf" (shapes/${FOIL + 1})`)]);
});

test('a rename in the middle of an edit gives what a cold bake gives', async () => {
  const solo = soloBakery({ threads: 1 });
  await solo.cold(creation);
  const edited = withNode(creation, 1, { radius: 0.4 });
  await solo.ask(edited).meshed;
  const renamed = withNode(edited, FOIL, { name: 'leaf', material: 'brass' });
  const told = ({ chunks, facts, warnings }) => digestOf([chunks, facts, warnings]);
  expect(told(await solo.bake(renamed))).toEqual(told(await solo.cold(structuredClone(renamed))));
});

test('creations that differ only in their materials are baked once', async () => {
  const { bakery } = soloBakery({ threads: 1 });
  const inMaterial = (material) => [material, withNode(ball(1), 0, { material })];
  bakery.want(new Map(['red', 'blue'].map(inMaterial)));
  await bakery.settled();
  const [red, blue] = bakery.bakes.values();
  expectSame(blue.chunks, red.chunks);
  expect([red.facts.palette[1], blue.facts.palette[1], blue.done.chunks]).toEqual([
    'red',
    'blue',
    0,
  ]);
});

test('an undone edit and a creation that is shown again come from memory, levels and all', async () => {
  const solo = soloBakery({ threads: 1, cacheMemory: 100 });
  const first = await solo.cold(creation);
  await first.refine();
  await (await solo.bake(withNode(creation, 1, { radius: 0.4 }))).refine();
  const asked = vi.spyOn(Worker.prototype, 'postMessage');
  for (const again of [() => solo.bake(structuredClone(creation)), () => solo.cold(creation)]) {
    const bake = await again();
    await bake.refine();
    expectSame(piecesOf(bake), piecesOf(first));
  }
  expect(asked).not.toHaveBeenCalled();
});

test('past its budget memory drops the oldest, and is not charged for what is shown', async () => {
  const size = byteCount((await soloBakery({ threads: 1 }).cold(ball(1))).chunks);
  const solo = soloBakery({ threads: 1, cacheMemory: (2.5 * size) / 1e6 });
  for (const radius of [1, 1.001, 1.002, 1.003]) {
    await solo.cold(ball(radius));
    expect(solo.bakery.memory.usage.bytes).toBeLessThanOrEqual(2.5 * size);
  }
  expect(solo.bakery.memory.usage.bakes).toBe(2);
  const isBaked = async (radius) => (await solo.cold(ball(radius))).done.chunks > 0;
  expect([await isBaked(1.002), await isBaked(1)]).toEqual([false, true]);

  const speck = nodeOf({ shape: 'sphere', radius: 0.2, position: [8, 8, 8] });
  const large = ball(3);
  expect(byteCount((await solo.cold(large)).chunks)).toBeGreaterThan(2.5 * size);
  await solo.bake({ ...large, shapes: [...large.shapes, speck] });
  const asked = vi.spyOn(Worker.prototype, 'postMessage');
  await solo.bake(large);
  expect(asked).not.toHaveBeenCalled();
});
