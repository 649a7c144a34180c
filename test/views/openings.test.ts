import { expect, test } from 'vitest';

import { differenceOf, emptiness, nitsAt, nodesOf, openVoid, yard } from '../support/faces';
import { errorOf } from '../support/lit';
import { colorAt, openView } from '../support/view';

const WHITE = { type: 'mirror', color: '#fff' };
const put = ({ run }, position, target) =>
  run(`view.camera set ${JSON.stringify(position)} ${JSON.stringify(target)}`);
const shot = async (view, ...pose) => (await put(view, ...pose), view.viewer.capture());

test("a mirror's picture is that of the reflected camera, without what lies behind it", async () => {
  const world = yard({ openings: { glass: { ...WHITE, size: [3, 2.6], position: [0, 1.3, 0] } } });
  world.placements.push({ id: 4, creation: 'block', position: [0, 1, -1], scale: 2, hidden: true });
  const view = await openView(world);
  const [eye, aim] = [
    [2.2, 1.6, 4],
    [-0.6, 1, 0],
  ];
  const reflected = await shot(view, [eye[0], eye[1], -eye[2]], aim);
  await view.run('world.set 4 hidden false');
  const mirrored = await shot(view, eye, aim);
  // The mirror lies off the picture's centre, so its view is off its axis.
  await view.run('world.set /openings/glass color "#000"');
  const black = await view.viewer.capture();
  const within = (x, y) =>
    colorAt(black, x, y).every((level) => level <= 1) ? [95 - x, y] : undefined;
  expect(differenceOf(black, black, within).pixels).toBeGreaterThan(1500);
  expect(differenceOf(mirrored, reflected, within).mean).toBeLessThan(1);
  expect(differenceOf(mirrored, reflected, (x, y) => within(x, y) && [x, y]).mean).toBeGreaterThan(
    10,
  );
});

test('a mirror on the floor, in fog and seen with parallel rays, gives the nits of the reflected ray', async () => {
  const world = emptiness({
    screens: {
      lamp: { type: 'color', luminance: 1000, position: [0, 2, -2], rotation: [45, 0, 0] },
    },
    openings: { pool: { ...WHITE, color: '#bcbcbc', size: [2, 2], rotation: [-90, 0, 0] } },
    cameras: { main: { position: [0, 2, 2], target: [0, 0, 0] } },
  });
  const view = await openView(world, { width: 33, height: 33 });
  expect(errorOf(await nitsAt(view, 16, 16), 502.9)).toBeLessThan(0.002);
  await view.run('world.set "" fog {"density": 0.2, "height": 1000, "color": "#000"}');
  const through = await nitsAt(view, 16, 16);
  await view.run(
    'world.set /screens/lamp position [0, -2, -2]; world.set /screens/lamp rotation [-45, 0, 0]; world.set /openings/pool hidden true',
  );
  const direct = await nitsAt(view, 16, 16);
  expect([direct < 500, errorOf(through, 0.5029 * direct) < 0.005]).toEqual([true, true]);
  await view.run('world.undo; world.undo; world.undo; view.camera projection orthographic');
  expect(errorOf(await nitsAt(view, 16, 16), 502.9)).toBeLessThan(0.002);
});

test('just before a portal the picture is that just beyond its exit, with bloom and bounced light', async () => {
  const portal = { type: 'portal', size: [1.6, 2.4] };
  const world = yard({
    render: { bloom: { strength: 0.2 } },
    openings: {
      in: { ...portal, to: 'out', position: [8, 1.2, -6], rotation: [0, 90, 0] },
      out: { ...portal, to: 'in', position: [0, 1.2, 4.5], rotation: [0, 180, 0] },
    },
  });
  const view = await openView(world, { width: 64, height: 40, bounces: true });
  const before = await shot(view, [8.0005, 1.3, -6], [4.0005, 1, -6.4]);
  const after = await shot(view, [0, 1.3, 4.4995], [0.4, 1, 0.4995]);
  expect(differenceOf(before, after).mean).toBeLessThan(0.5);
  expect(
    differenceOf(before, await shot(view, [7.9995, 1.3, -6], [3.9995, 1, -6.4])).mean,
  ).toBeGreaterThan(10);
});

test("a lamp's maps are drawn once for all views, and each sees where its caster is now", async () => {
  const world = yard({
    openings: { glass: { ...WHITE, size: [3, 2.6], position: [0, 1.3, 0] } },
    lights: [
      {
        type: 'spot',
        position: [0, 4, 1.6],
        direction: [0, -1, 0],
        angle: 50,
        intensity: 9000,
        range: 8,
      },
    ],
  });
  const view = await openView(world, { width: 48, height: 32 });
  const before = await view.viewer.capture();
  await view.run('world.set 2 position [0, 1.5, 1.6]');
  await view.viewer.captureNext();
  const { passes } = view.viewer.history().frames.at(-1);
  expect(passes.map(({ label }) => label).filter((label) => /shadow\/raster/.test(label))).toEqual([
    'mirror:glass/shadow/raster',
  ]);
  const after = await view.viewer.capture();
  world.placements[1].position = [0, 1.5, 1.6];
  const fresh = await (await openView(world, { width: 48, height: 32 })).viewer.capture();
  expect(differenceOf(after, fresh).most).toBe(0);
  expect(differenceOf(after, before).most).toBeGreaterThan(50);
});

test('facing mirrors stop at the stated depth, and the cycle is named', async () => {
  const mirror = { type: 'mirror', color: '#bcbcbc', size: [40, 40] };
  const view = await openVoid({
    sky: { type: 'uniform', luminance: 1000 },
    openings: { a: mirror, b: { ...mirror, position: [0, 0, 2], rotation: [0, 180, 0] } },
  });
  for (const depth of [3, 1]) {
    await view.run(`world.set "" render {"views": {"depth": ${depth}}}`);
    // Each passes on half, and the last shows its blank in the light of the sky behind it.
    expect(errorOf(await nitsAt(view, 16, 8), 1000 * 0.08 * 0.5029 ** (depth + 1))).toBeLessThan(
      0.01,
    );
  }
  await view.run('world.set /render/views depth 2');
  const { views, notes } = await view.run('world.views');
  expect(views.map(({ name }) => name)).toEqual(['view', 'mirror:a', 'mirror:a>mirror:b']);
  expect(notes).toEqual(['the cycle "a" > "b" > "a" ends at depth 2']);
});

test("another world keeps its own look, and gets none of the viewer's bloom, toon or second exposure", async () => {
  const far = { ...yard(), spawns: { start: { position: [0.3, 0.4, 4] } }, kiln: 1 };
  far.cameras.main = { position: [0.3, 1.4, 5], target: [0.3, 1.4, 0], fov: 90 };
  const own = await openView(far, { width: 32, height: 16 });
  const view = await openVoid(
    {
      render: { exposure: { ev: 9, local: 0 }, toon: { enabled: true }, bloom: { strength: 0.5 } },
      screens: {
        glare: { type: 'color', luminance: 1e5, size: [0.2, 2], position: [-1.9, 0, 0.01] },
      },
      openings: { pane: { type: 'window', world: 'far.world.json', size: [3, 2] } },
    },
    { files: { 'far.world.json': far } },
  );
  const [seen, there] = [await view.viewer.capture(), await own.viewer.capture()];
  const within = (x, y) => (x > 4 && x < 27 ? [x, y] : undefined);
  expect(differenceOf(seen, there, within).mean).toBeLessThan(0.5);
  expect(colorAt(seen, 3, 8)[0]).toBeGreaterThan(colorAt(seen, 28, 8)[0] + 100);
  expect(errorOf(await nitsAt(view, 16, 13), await nitsAt(own, 16, 13))).toBeLessThan(0.002);

  view.scratch.write('far.world.json', {
    ...far,
    lights: [],
    sky: { type: 'uniform', luminance: 7 },
  });
  await view.run('pipeline.reload');
  expect(await nitsAt(view, 16, 2)).toBeCloseTo(7, 3);
  await view.run('view.lose-device');
  expect(await nitsAt(view, 16, 2)).toBeCloseTo(7, 3);
});

test('an opening that leads nowhere is blank, and named', async () => {
  const window = (x, keys) => ({ type: 'window', size: [0.5, 1], position: [x, 0, 0], ...keys });
  const back = {
    kiln: 1,
    creations: {},
    openings: { back: { type: 'window', world: 'w.world.json', to: 'lost' } },
  };
  const view = await openVoid(
    {
      sky: { type: 'uniform', luminance: 100 },
      openings: {
        lost: window(0, { to: 'Lone' }),
        lone: window(0.6),
        gone: window(1.2, { world: 'gone.world.json' }),
        out: window(-0.6, { world: '../out.world.json' }),
        odd: window(-1.2, { world: 'far.world.json', to: 'bak' }),
      },
    },
    { files: { 'far.world.json': back } },
  );
  expect(
    view.host.problems.map(({ message }) => message.replace(/^.*?w\.world\.json: /, '')),
  ).toEqual([
    expect.stringMatching(
      /^\/openings\/lost\/to: no opening, spawn point or empty is named "Lone"\. .*"lone"/,
    ),
    'window "lone" leads nowhere: it has no "to"',
    expect.stringMatching(/^window "gone" leads nowhere: world "gone.world.json": .*no such file/),
    expect.stringMatching(/^window "out" leads nowhere: .*outside the world's folder/),
    expect.stringMatching(
      /^window "odd" leads nowhere: "far.world.json" has no .* named "bak"\. .*"back"/,
    ),
  ]);
  expect([...view.host.far.hosts.keys()]).toEqual(['far.world.json']);
  expect(await nitsAt(view, 16, 8)).toBeCloseTo(8, 3);
  expect(nodesOf(await view.viewer.measure(1)).size).toBe(0);

  await view.run(
    'world.set /openings/lost to lone; world.rename /openings/lone exit; world.remove /openings/odd',
  );
  expect(view.host.world.document.openings.lost.to).toBe('exit');
  expect([await nitsAt(view, 16, 8), view.host.far.hosts.size]).toEqual([
    expect.closeTo(100, 3),
    0,
  ]);
});

test('the sky shows what a camera sees in each direction, from wherever it is looked at', async () => {
  const view = await openVoid({
    sky: { type: 'uniform', luminance: 10, view: { camera: 'model', opacity: 0.5 } },
    screens: { moon: { type: 'color', luminance: 1000, size: [1, 1], position: [0, -50, -1] } },
    cameras: {
      main: emptiness().cameras.main,
      model: { position: [0, -50, 0], target: [9, 9, 9] },
    },
  });
  await put(view, [70, 3, 1], [70, 3, 0]);
  expect([await nitsAt(view, 16, 8), await nitsAt(view, 2, 8)]).toEqual([
    expect.closeTo(505, 1),
    expect.closeTo(10, 3),
  ]);
});
