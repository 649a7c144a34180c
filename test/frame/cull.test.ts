import { expect, test } from 'vitest';

import { sumCounters } from '../../src/shared/protocol/measures';
import { CULL_MODES } from '../../src/shared/protocol/messages';
import { differingPixels, openView, town } from '../support/view';

const ofView = ({ passes }) => sumCounters(passes.filter(({ label }) => label.startsWith('view')));

test.each([false, true])(
  'the three cull modes give one still, and each does less work (parallel rays: %s)',
  async (ortho) => {
    const { viewer } = await openView(town(190));
    viewer.change({ pose: { position: [-6, 2, 6], target: [0, 1.5, -10], fov: 50, ortho } });
    const [pictures, counts] = [[], []];
    for (const cull of CULL_MODES) {
      viewer.change({ cull });
      pictures.push(await viewer.capture());
      counts.push(ofView((await viewer.measure(1))[0]));
    }
    expect(pictures.map((picture) => differingPixels(picture, pictures[0]))).toEqual([0, 0, 0]);
    expect(new Set(pictures[0].rgba).size).toBeGreaterThan(100);

    const [off, frustum, occlusion] = counts;
    expect(off).toMatchObject({ 'placements.drawn': 190, 'triangles.back-facing': 0 });
    expect(frustum['placements.outside']).toBe(190 - frustum['placements.drawn']);
    expect(frustum['triangles.drawn']).toBeLessThan(0.5 * off['triangles.drawn']);
    expect(occlusion['placements.drawn']).toBeLessThan(frustum['placements.drawn']);
    expect(occlusion['triangles.drawn']).toBeLessThan(frustum['triangles.drawn']);
  },
);

test('along a walk with a turn and a leap, every frame is the same in each mode', async () => {
  const { viewer } = await openView(town(190));
  const walk = [0, 1, 2, 3, 4, 5].map((step) => ({
    position: [0.45 * step - 1, 1.5, 5 - 1.3 * step],
    target: [3 * step - 6, 1.5, -20],
    fov: 50,
  }));
  const poses = [...walk, { position: [20, 9, -60], target: [0, 0, -20], fov: 70 }, walk[1]];
  const films = [];
  let disclosed = 0;
  for (const cull of CULL_MODES) {
    viewer.change({ cull, pose: poses[0] });
    await viewer.measure(1);
    const film = [];
    for (const pose of poses) {
      viewer.change({ pose: { ...pose } });
      film.push(await viewer.captureNext());
      const { passes, overflowed } = viewer.history().frames.at(-1);
      expect(overflowed).toBe(false);
      disclosed += passes.find(({ label }) => label === 'view/late/raster')?.counters.vertices ?? 0;
    }
    films.push(film);
  }
  for (const film of films)
    expect(film.map((picture, i) => differingPixels(picture, films[0][i]))).toEqual(
      poses.map(() => 0),
    );
  // The second phase had something to mend, and the camera really moved.
  expect(disclosed).toBeGreaterThan(0);
  expect(differingPixels(films[0][0], films[0][1])).toBeGreaterThan(500);
});

test('the CPU records the same commands for ten placements as for three thousand', async () => {
  const commandsFor = async (count) => {
    // Both reach as far, since that decides how many cascades the sun has.
    const world = town(count);
    for (const x of [-120, 120])
      world.placements.push({ creation: 'wall', position: [x, 0, -240] });
    const { viewer } = await openView(world, { width: 32, height: 32 });
    const [{ passes, uploadedBytes }] = await viewer.measure(1, { cold: true });
    return {
      uploadedBytes,
      passes: passes.map(({ label, counters }) => [label, counters.dispatches, counters.draws]),
    };
  };
  const few = await commandsFor(10);
  expect(await commandsFor(3000)).toEqual(few);
  expect(few.passes.filter(([, , draws]) => draws)).toHaveLength(4);
});

test('lists that are too short grow, and the still is whole', async () => {
  const { viewer } = await openView(town(80), { width: 48, height: 32 });
  viewer.change({ detail: 0, debugView: 'normal', cull: 'off' });
  await viewer.captureNext();
  expect(viewer.history().frames.at(-1).overflowed).toBe(true);
  const unculled = await viewer.capture();
  viewer.change({ cull: 'occlusion' });
  expect(differingPixels(await viewer.capture(), unculled)).toBe(0);
});

test('a debug view drops the shading', async () => {
  const { viewer } = await openView(town(4));
  viewer.change({ debugView: 'depth' });
  expect((await viewer.measure(1))[0].dropped).toEqual(['view/shade']);
});
