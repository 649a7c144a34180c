import { expect, test } from 'vitest';

import { sketchOf } from '../../src/main/view/sketch';
import { differingPixels, openView } from '../support/view';

/** From 10 m, a metre in the plane z = 0 is ten pixels. */
const cameras = {
  main: { position: [0, 0, 10], target: [0, 0, 0], fov: (360 / Math.PI) * Math.atan(0.505) },
};
const SIZE = { width: 101, height: 101 };
const near = (...values) => values.map((value) => expect.closeTo(value, 3));

const pair = (bake) => ({
  cell: 0.25,
  shapes: [
    { shape: 'box', size: [2, 2, 2], position: [-2, 0, -1], material: 'blue' },
    { id: 'ball', shape: 'sphere', radius: 1, position: [2, 0, -1], material: 'red', bake },
  ],
});

test('a bake group is drawn, picked, outlined and pictured with its creation, at levels of its own', async () => {
  const { host, viewer, run } = await openView(
    {
      materials: { blue: { color: '#23d' }, red: { color: '#d32' } },
      creations: {
        pair: pair({ cell: 0.05 }),
        screen: { cell: 0.5, shapes: [{ shape: 'box', size: [4, 4, 1], position: [2, 0, 1] }] },
      },
      placements: [
        { id: 1, creation: 'pair' },
        { id: 2, creation: 'screen', hidden: true },
      ],
      cameras,
    },
    SIZE,
  );
  const [box, ball] = [await viewer.pick(30, 50), await viewer.pick(68, 50)];
  expect(box).toMatchObject({ id: 1, group: undefined, material: 'blue' });
  expect(ball).toMatchObject({ id: 1, group: 'ball', material: 'red' });
  expect(ball.level).toBeGreaterThan(0);

  const { mesh } = await sketchOf('pair', host.world.document.creations.pair);
  expect(mesh.parts.map(({ group }) => group)).toEqual([undefined, 'ball']);
  expect([mesh.bounds.min[0], mesh.bounds.max[0]]).toEqual(
    [-3, 3].map((x) => expect.closeTo(x, 2)),
  );

  await run('world.show 2');
  const withSelected = (selected) => {
    viewer.change({ selected });
    return viewer.captureNext().then(({ rgba, width }) => ({
      rgba: rgba.filter((_, i) => (i >> 2) % width > 50),
    }));
  };
  await viewer.capture();
  expect(differingPixels(await withSelected([]), await withSelected([1]))).toBeGreaterThan(40);

  await run('world.hide 2; world.remove ball');
  expect([(await viewer.pick(30, 50)).id, await viewer.pick(68, 50)]).toEqual([1, null]);
});

test('an unbaked sheet is lit, casts a shadow and is picked alike from either side, and a section gives it no cap', async () => {
  const sheet = (x, rest) => ({
    shape: 'mesh',
    file: 's.obj',
    bake: false,
    position: [x, 0, 0],
    ...rest,
  });
  const wall = { shape: 'box', size: [12, 12, 1], position: [0, 0, -2.5] };
  const { viewer } = await openView(
    {
      creations: {
        all: { cell: 0.5, shapes: [wall, sheet(-3), sheet(0, { rotation: [0, 180, 0] })] },
        mirrored: { shapes: [sheet(-3)] },
      },
      placements: [{ creation: 'all' }, { creation: 'mirrored', scale: [-1, 1, 1] }],
      lights: [{ type: 'sun', direction: [0, -2, -1], illuminance: 1000 }],
      sky: { type: 'uniform', luminance: 0 },
      cameras,
    },
    { ...SIZE, files: { 's.obj': 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4' } },
  );
  for (const x of [-3, 0, 3]) {
    const { hit, luminance } = await viewer.probe(50 + 10 * x, 50);
    expect([hit.position, hit.normal]).toEqual([near(x, 0, 0), near(0, 0, 1)]);
    expect(luminance).toBeGreaterThan(50);
    // The wall is 12 m away, and the shadow falls 4 m lower.
    expect((await viewer.probe(Math.round(50 + (10 * x) / 1.2), 83)).luminance).toBe(0);
  }
  expect((await viewer.probe(37, 83)).luminance).toBeGreaterThan(50);
  viewer.change({ section: { point: [0, 0, 1], normal: [0, 0, 1] } });
  expect((await viewer.probe(50, 50)).hit.position).toEqual(near(0, 0, 0));
});
