import { Worker } from 'node:worker_threads';

import { afterEach, expect, test, vi } from 'vitest';

import { seenFrom } from '../../src/main/bake/eye';
import { affineOf } from '../../src/shared/geometry/affine';
import { centreOf } from '../../src/shared/geometry/box';
import { unpackPiece } from '../../src/shared/mesh/levels/piece';
import { creationOf, digestOf, nodeOf, sculpture, soloBakery, withNode } from '../support/live';
import { crackedEdges, together } from '../support/surface';

afterEach(() => vi.restoreAllMocks());

const SIDE = 16;
const DAB = 1 + 8 * SIDE + 8;
const first = sculpture(SIDE);
const nudged = (creation, by = 0.1) => {
  const [x, y, z] = creation.shapes[DAB].position;
  return withNode(creation, DAB, { position: [x + by, y, z] });
};
const ball = (radius, cell) => creationOf(cell, [{ shape: 'sphere', radius }]);
const piecesOf = (nodes) => new Set(nodes.map(({ piece }) => piece));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Records what the threads are asked from now on. */
function listen(onRequest = () => undefined) {
  const requests = [];
  const { postMessage } = Worker.prototype;
  vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (request) {
    requests.push(request);
    postMessage.call(this, request);
    onRequest(request, this);
  });
  return requests;
}

test('an edit contours a few bricks, sends one node, and rebuilds only the levels above what changed', async () => {
  const solo = soloBakery();
  const before = await solo.cold(first);
  await before.refine();
  const requests = listen();
  const after = solo.ask(nudged(first));
  await after.meshed;
  expect(after.done.patchedBricks).toBeGreaterThan(0);
  expect(after.done.patchedBricks).toBeLessThan(before.work.bricks / 50);
  const sent = requests.flatMap(({ subject }) => subject?.deltas.flatMap(({ runs }) => runs) ?? []);
  for (const json of sent.filter((run) => typeof run === 'string'))
    expect(JSON.parse(json)).toEqual([after.creation.shapes[DAB]]);

  const changed = after.chunks.filter((chunk) => !before.chunks.includes(chunk));
  expect(changed.length).toBeLessThanOrEqual(8);
  const old = piecesOf(before.levels.nodes);
  const meanwhile = after.levels.forest;
  expect(meanwhile.filter(({ piece }) => !old.has(piece))).toHaveLength(changed.length);
  const tops = meanwhile.filter(({ parent }) => parent === undefined);
  expect(tops.some(({ level }) => level > 0)).toBe(true);
  expect(crackedEdges(together(tops.map(({ piece }) => unpackPiece(piece))))).toBe(0);

  await after.refine();
  const { nodes } = after.levels;
  const above = new Set(changed.map((chunk) => after.chunks.indexOf(chunk)));
  for (const i of above) if (nodes[i].parent !== undefined) above.add(nodes[i].parent);
  expect(nodes.map(({ piece }) => !old.has(piece))).toEqual(nodes.map((_, i) => above.has(i)));
});

test('an edit that no surface shows keeps every piece, and a warning follows its shape', async () => {
  const solo = soloBakery();
  const foil = { shape: 'box', size: [1, 0.01, 1], position: [0, 2, 0], name: 'foil' };
  const creation = creationOf(0.1, [{ shape: 'sphere', radius: 1 }, foil]);
  const before = await solo.cold(creation);
  await before.refine();
  const buried = nodeOf({ shape: 'sphere', radius: 0.2 });
  const inserted = { ...creation, shapes: creation.shapes.toSpliced(1, 0, buried) };
  expect((await solo.bake(inserted)).warnings).toEqual([
    expect.stringContaining('"foil" (shapes/2)'),
  ]);
  const after = await solo.bake(withNode(inserted, 2, { name: 'leaf' }));
  expect(after.warnings).toEqual([expect.stringContaining('"leaf" (shapes/2)')]);
  expect(
    after.levels.forest.map(({ piece }, i) => piece === before.levels.nodes[i].piece),
  ).not.toContain(false);
  expect((await solo.bake(withNode(inserted, 2, { size: [1, 0.3, 1] }))).warnings).toEqual([]);
});

test('the old mesh is shown until the new one is whole, and a newer edit cancels a long bake', async () => {
  const solo = soloBakery();
  const old = await solo.cold(ball(1, 0.1));
  const stale = solo.ask(ball(1, 0.003));
  await vi.waitFor(() => expect(stale.progress.done).toBeGreaterThan(0), { timeout: 60_000 });
  expect(solo.shown()).toBe(old);
  const newest = await solo.bake(ball(2, 0.1));
  expect([stale.state, stale.triangles, newest.state]).toEqual(['cancelled', 0, 'baked']);
  expect(solo.shown()).toBe(newest);
});

test('a drag that never pauses keeps showing newer meshes, and skips the rest', async () => {
  const solo = soloBakery();
  await solo.cold(first);
  const [asked, shown] = [[], new Set()];
  while (shown.size < 5) {
    asked.push(solo.ask(nudged(first, 0.1 + 0.3 * Math.sin(asked.length)), 'drag'));
    await new Promise(setImmediate);
    shown.add(solo.shown());
  }
  expect([...shown].every(({ isWhole }) => isWhole)).toBe(true);
  expect([...shown].map(({ id }) => id)).toEqual(
    [...shown].map(({ id }) => id).sort((a, b) => a - b),
  );
  expect(asked.some(({ state, isWhole }) => state === 'cancelled' && !isWhole)).toBe(true);
  await solo.bakery.settled();
  expect(solo.shown()).toBe(asked.at(-1));
});

test('edits during a first bake do not start it again', async () => {
  const solo = soloBakery();
  const opening = solo.ask(first, 'open');
  await vi.waitFor(() => expect(opening.triangles).toBeGreaterThan(0), { timeout: 60_000 });
  const edited = solo.ask(nudged(first));
  expect(solo.shown()).toBe(opening);
  await edited.ended;
  expect([opening.isWhole, edited.isFresh, edited.state]).toEqual([true, false, 'baked']);
});

test('a large shape is coarse while it is dragged, and fine once it rests', async () => {
  const solo = soloBakery({ threads: 1 });
  const creation = ball(1, 0.0125);
  await solo.cold(creation);
  let last;
  for (let step = 1; !(solo.shown().cell > creation.cell); step++) {
    last = solo.ask(withNode(creation, 0, { position: [0.001 * step, 0, 0] }), 'drag');
    expect(last.cell).toBe(creation.cell);
    await pause(5);
  }
  await solo.bakery.settled();
  expect(solo.shown()).toBe(last);
  const chunks = digestOf(last.chunks);
  expect(chunks).toEqual(digestOf((await solo.cold(last.creation)).chunks));
});

test('a first bake begins at the eye', async () => {
  const eye = [8.5, 0, 8.5];
  let landed;
  const onChange = () => (landed ??= solo.shown()?.triangles > 0 ? solo.shown().chunks : undefined);
  const solo = soloBakery({ threads: 1 }, { eyeIn: () => eye, onChange });
  const bake = solo.ask(first, 'open');
  await bake.ended;
  const nearest = (chunks) =>
    Math.min(
      ...chunks.map(({ bounds }) => Math.hypot(...centreOf(bounds).map((x, i) => x - eye[i]))),
    );
  expect(nearest(landed)).toBe(nearest(bake.chunks));
});

test("the eye is taken into the frame of a creation's nearest copy", () => {
  const copy = (creation, transform) => ({ entry: { creation }, toWorld: affineOf(transform) });
  const placed = [
    copy('a', {}),
    copy('a', { position: [10, 0, 0], scale: 2 }),
    copy('b', { position: [9, 4, 0] }),
  ];
  expect(seenFrom(placed, 'a', [9, 4, 0])).toEqual([-0.5, 2, 0]);
});

/** A warm thread may answer before it stops, and that answer is lost with it. */
const crash = (worker) => worker.removeAllListeners('message').terminate();

test.each(['survey', 'contour', 'compare', 'patch', 'merge', 'coarsen'])(
  'a thread that ends during a %s job loses nothing',
  async (job) => {
    const small = sculpture(5);
    const edited = withNode(small, 7, { radius: 0.4 });
    const run = async () => {
      const solo = soloBakery();
      await solo.cold(small);
      const bake = await solo.bake(edited);
      await bake.refine();
      return digestOf([bake.state, bake.chunks, bake.levels.nodes]);
    };
    const wanted = await run();
    let ended = 0;
    listen((request, worker) => request.job === job && ended++ === 0 && crash(worker));
    expect(await run()).toEqual(wanted);
    expect(ended).toBeGreaterThan(1);
  },
);

test('a job that ends every thread fails its bake, and no later one', async () => {
  const solo = soloBakery();
  listen((_request, worker) => crash(worker));
  expect(await solo.cold(ball(1, 0.1))).toMatchObject({
    state: 'refused',
    cause: expect.stringContaining('the bake failed'),
  });
  vi.restoreAllMocks();
  expect((await solo.bake(ball(1, 0.1))).state).toBe('baked');
});
