import { expect, test } from 'vitest';

import { cross, dot, normalized, subtract } from '../../src/shared/geometry/vector';
import { colorAt, differingPixels, openView } from '../support/view';

/** From 10 m, a metre in the plane z = 0 is ten pixels. */
const WORLD = {
  materials: { blue: { color: '#23d' } },
  creations: {
    cube: { cell: 0.25, shapes: [{ shape: 'box', size: [2, 2, 2], material: 'blue' }] },
  },
  placements: [
    { id: 0, creation: 'cube', position: [0, 0, -1] },
    { id: 4294967294, creation: 'cube', position: [3, 0, -1], scale: [-1, 2, 1] },
    { id: 5, creation: 'cube', position: [0, 0, -9], scale: 0.75 },
  ],
  cameras: {
    main: { position: [0, 0, 10], target: [0, 0, 0], fov: (360 / Math.PI) * Math.atan(0.505) },
  },
};
const SIZE = { width: 101, height: 101 };
const near = (...values) => values.map((value) => expect.closeTo(value, 3));

test('a pick gives the id, the position, the normal and the triangle under the pixel', async () => {
  const { viewer } = await openView(WORLD, SIZE);
  expect(await viewer.pick(53, 44)).toMatchObject({
    id: 0,
    creation: 'cube',
    material: 'blue',
    position: near(0.3, 0.6, 0),
    normal: near(0, 0, 1),
  });
  const { id, position, normal, corners } = await viewer.pick(85, 35);
  expect([id, position, normal]).toEqual([4294967294, near(3.5, 1.5, 0), near(0, 0, 1)]);
  const inCreation = [-0.5, 0.75, 1];
  const face = normalized(
    cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])),
  );
  expect(face).toEqual(near(0, 0, 1));
  corners.forEach((corner, i) => {
    const edge = subtract(corners[(i + 1) % 3], corner);
    expect(dot(cross(edge, subtract(inCreation, corner)), face)).toBeGreaterThan(-1e-4);
  });
  expect([await viewer.pick(5, 5), await viewer.pick(-1, 500)]).toEqual([null, null]);
});

test('an answer is discarded if the camera or the scene changed while it was on its way', async () => {
  const { viewer } = await openView(WORLD, SIZE);
  const changes = [
    () => viewer.change({ pose: { ...viewer.state().pose, fov: 40 } }),
    () => viewer.compact(),
    () => viewer.changeMeshes({ set: [], removed: ['other'], awaited: 'nothing' }),
  ];
  for (const change of changes) {
    const asked = viewer.pick(50, 50);
    change();
    expect(await asked).toBeUndefined();
  }
  const asked = viewer.pick(50, 50);
  viewer.change({ hovered: 0 });
  expect(await asked).toMatchObject({ id: 0 });
});

test('hover and selection are outlined, through what hides them too, and never in a capture', async () => {
  const { viewer } = await openView(WORLD, SIZE);
  const still = await viewer.capture();
  const withMarks = (marks) => {
    viewer.change({ selected: [], hovered: null, ...marks });
    return viewer.captureNext();
  };
  const selected = await withMarks({ selected: [0] });
  expect(
    colorAt(selected, 38, 50)
      .concat(colorAt(selected, 39, 50))
      .slice(3),
  ).toEqual([255, 148, 51]);
  expect([colorAt(selected, 50, 50), colorAt(selected, 35, 50)]).toEqual([
    colorAt(still, 50, 50),
    colorAt(still, 35, 50),
  ]);
  const hovered = await withMarks({ hovered: 0 });
  expect(Math.min(...colorAt(hovered, 39, 50))).toBeGreaterThan(170);

  // The scene's draw generation turns the hidden cube's command on.
  const behind = await withMarks({ selected: [5] });
  const reddest = Math.max(...[54, 55].map((x) => colorAt(behind, x, 50)[0]));
  expect(reddest).toBeGreaterThan(colorAt(still, 55, 50)[0] + 50);
  const counted = (label) =>
    viewer
      .history()
      .frames.at(-1)
      .passes.find((pass) => pass.label === label).counters;
  expect(counted('view/outline/hidden-parts').draws).toBe(1);
  viewer.change({ hiddenGroups: ['cube'] });
  await viewer.captureNext();
  expect(counted('view/outline/hidden-parts').draws).toBe(0);
  viewer.change({ hiddenGroups: [] });
  expect(differingPixels(await viewer.capture(), still)).toBe(0);
});

test('parallel rays show the same size at every depth', async () => {
  const { run } = await openView(WORLD, SIZE);
  await run('view.camera projection orthographic; world.isolate 5');
  expect(await run('world.pick 57 43')).toMatchObject({
    position: near(0.7, 0.7, -8.25),
    distance: near(18.25)[0],
  });
  expect(await run('world.pick 58 50')).toBeNull();
});

test('a section cuts away one side, and caps the solids that it passes through', async () => {
  const { run } = await openView(WORLD, SIZE);
  await run('view.section [0, 0, -0.5] [0, 0, 2]');
  expect(await run('world.pick 50 50')).toMatchObject({
    id: 0,
    position: near(0, 0, -0.5),
    normal: near(0, 0, 1),
  });
  expect(await run('view.section [0, 0, -3] [0, 0, 1]; world.pick 50 50')).toMatchObject({
    id: 5,
    position: near(0, 0, -8.25),
  });
  expect(await run('view.section; world.pick 50 50')).toMatchObject({ position: near(0, 0, 0) });
});

test("each pass's textures can be shown", async () => {
  // A crease and a shadow, so that no texture is even.
  const shapes = [
    { shape: 'box', size: [3, 0.4, 3] },
    { shape: 'box', size: [1, 2, 1] },
  ];
  const { viewer, run } = await openView(
    { creations: { post: { cell: 0.1, shapes } } },
    { width: 48, height: 32 },
  );
  const still = await viewer.capture();
  const all = (await run('view.texture')).filter(({ texture }) => texture !== 'picture');
  expect(all.length).toBeGreaterThan(7);
  for (const { pass, texture } of all) {
    await run(`view.texture ${pass} "${texture}"`);
    const shown = await viewer.capture();
    expect(differingPixels(shown, still), `${pass} ${texture}`).toBeGreaterThan(0);
    expect(new Set(new Uint32Array(shown.rgba.buffer)).size, `${pass} ${texture}`).toBeGreaterThan(
      1,
    );
  }
  await expect(run('view.texture view/shad')).rejects.toThrow('Did you mean "view/shade"?');
});
