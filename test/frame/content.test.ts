/** What a view holds follows the document, whatever happens to its memory or its device. */
import { expect, test, vi } from 'vitest';

import { sketchOf } from '../../src/main/view/sketch';
import { colorAt, differingPixels, openView, town } from '../support/view';

const stillOf = async (world, options) => (await openView(world, options)).viewer.capture();

test('a world in many pages draws and picks as it does in one', async () => {
  const world = town(30);
  const [one, many] = [await openView(world), await openView(world, { pageBytes: 2 ** 16 })];
  for (const { viewer } of [one, many]) viewer.change({ detail: 0 });
  const [{ passes }] = await many.viewer.measure(1);
  expect(passes.filter(({ label }) => label === 'view/early/raster').length).toBeGreaterThan(2);
  expect(differingPixels(await one.viewer.capture(), await many.viewer.capture())).toBe(0);
  for (const x of [10, 30, 70])
    expect(await many.viewer.probe(x, 36)).toEqual(await one.viewer.probe(x, 36));
});

test('a world 10 km out is drawn as at the origin, even for a step of 0.1 mm', async () => {
  const far = [10_000, 0, -10_000];
  const [home, away] = [await openView(town(9)), await openView(town(9, far))];
  for (const step of [0, 0.0001, 0.0002]) {
    const pose = (origin) => ({
      position: [origin[0] + step, 1, origin[2] + 2 + step],
      target: [origin[0] + step, 1, origin[2] - 4],
      fov: 50,
    });
    home.viewer.change({ pose: pose([0, 0, 0]), debugView: 'normal' });
    away.viewer.change({ pose: pose(far), debugView: 'normal' });
    const [here, there] = [
      (await home.viewer.probe(48, 32)).hit,
      (await away.viewer.probe(48, 32)).hit,
    ];
    expect(there.distance).toBeCloseTo(here.distance, 5);
    expect(differingPixels(await home.viewer.capture(), await away.viewer.capture())).toBeLessThan(
      20,
    );
  }
});

test('edits cost their own records, and leave the picture that the edited file has', async () => {
  const { host, viewer, run } = await openView(town(40));
  const lastUpload = async (edit) => (await run(`${edit}; scene.stats`)).lastUpload;
  expect(await lastUpload('world.move 4 [0.5, 0, 3]')).toEqual({
    writeCount: 2,
    uploadedByteLength: 128 + 16,
    moves: 0,
  });
  expect(await lastUpload('world.remove 3')).toEqual({
    writeCount: 2,
    uploadedByteLength: 4 + 16,
    moves: 0,
  });
  expect(await run('scene.stats')).toMatchObject({ recordCount: 40, activeCount: 39 });
  const edited = await viewer.capture();
  expect(differingPixels(edited, await stillOf(host.edited.written))).toBe(0);

  expect(await run('scene.compact')).toEqual({
    writeCount: 2,
    uploadedByteLength: 40 * 128 + 16,
    moves: 36,
  });
  expect(await run('scene.record 4')).toMatchObject({
    slot: 3,
    byteOffset: 384,
    position: [0.5, 0, 3],
  });
  expect(differingPixels(await viewer.capture(), edited)).toBe(0);
  await run('world.undo; world.undo');
  expect(differingPixels(await viewer.capture(), await stillOf(town(40)))).toBe(0);
});

test('a full scene moves to a larger one, and loses nothing', async () => {
  const whole = town(400);
  const { host, viewer, run } = await openView({
    ...whole,
    placements: whole.placements.slice(0, 200),
  });
  const before = await run('scene.stats');
  host.edit(
    'Add',
    whole.placements
      .slice(200)
      .map((value) => ({ op: 'insert', path: ['placements', value.id], value })),
  );
  const after = await run('scene.stats');
  expect([before.capacity < 400, after.activeCount]).toEqual([true, 400]);
  expect(differingPixels(await viewer.capture(), await stillOf(whole))).toBe(0);
});

test('copies share one mesh, and its memory is given back', async () => {
  const meshBytes = async ({ viewer }) => (await viewer.measure(1))[0].bytes.meshes;
  const view = await openView(town(3));
  const few = await meshBytes(view);
  expect(await meshBytes(await openView(town(300)))).toBe(few);
  await view.run('world.set /creations/lump cell 0.012');
  expect(await meshBytes(view)).toBeGreaterThan(4 * few);
  await view.run('world.undo');
  expect(await meshBytes(view)).toBe(few);
});

test('a mesh that the GPU has no room for is named, and the old one stays', async () => {
  const { viewer, link, run } = await openView(town(3));
  const before = await viewer.capture();
  const { createBuffer } = viewer.device;
  const refusing = vi
    .spyOn(viewer.device, 'createBuffer')
    .mockImplementation((descriptor) =>
      createBuffer.call(
        viewer.device,
        descriptor.label === 'meshes' ? { ...descriptor, size: 2 ** 50 } : descriptor,
      ),
    );
  await run('world.set /creations/lump cell 0.012');
  expect(link.problems).toEqual([
    { severity: 'error', message: expect.stringMatching(/"lump".*no room/) },
  ]);
  expect(differingPixels(await viewer.capture(), before)).toBe(0);
  refusing.mockRestore();
  await run('world.set /creations/lump cell 0.03');
  expect(link.problems).toEqual([]);
  expect(differingPixels(await viewer.capture(), before)).toBeGreaterThan(0);
});

test('hiding a group and isolating draw what the smaller world would, and change no record', async () => {
  const world = town(12);
  const { viewer, run } = await openView(world);
  const { lastUpload } = await run('scene.stats');
  const idsSeen = async () => {
    const ids = new Set();
    for (let x = 2; x < 96; x += 4) ids.add((await viewer.pick(x, 36))?.id);
    return [...ids].filter((id) => id !== undefined).sort((a, b) => a - b);
  };
  const all = await idsSeen();
  expect(new Set(all.map((id) => id % 3 === 0)).size).toBe(2);
  await run('scene.show wall off');
  expect((await idsSeen()).filter((id) => id % 3 === 0)).toEqual([]);
  await run('world.add creation café');
  expect((await run('scene.show cafe\u0301 off')).hidden).toEqual(['wall', 'café']);
  await run('scene.show café on; world.undo');
  await run('scene.show wall on; world.isolate 6 1');
  expect(await idsSeen()).toEqual([1, 6]);
  await run('world.isolate off');
  expect(await idsSeen()).toEqual(all);
  expect((await run('scene.stats')).lastUpload).toBe(lastUpload);
  await expect(run('world.isolate 99')).rejects.toThrow('there is no placement 99');
});

test('a lost device is rebuilt with the edits, the camera and the picture as they were', async () => {
  const { viewer, run } = await openView(town(12));
  await run('world.move 1 [0, 0, 2]; view.camera orbit 20 10; scene.show wall off');
  const [before, { device }] = [await viewer.capture(), viewer];
  await run('view.lose-device');
  expect(viewer.device).not.toBe(device);
  expect(differingPixels(await viewer.capture(), before)).toBe(0);
  await run('world.undo');
  expect(differingPixels(await viewer.capture(), before)).toBeGreaterThan(0);
});

test('a window that is being resized seldom gets new targets, and gives up spare ones at rest', async () => {
  const { viewer } = await openView(town(4), { width: 200, height: 40 });
  const small = await viewer.capture();
  const bytes = () => viewer.history().frames.at(-1).bytes.targets;
  await viewer.captureNext();
  const atFirst = bytes();
  const made = vi.spyOn(viewer.device, 'createTexture');
  for (const width of [220, 240, 260, 280, 300, 280, 250, 230, 200]) {
    viewer.change({ width });
    await viewer.captureNext();
  }
  expect(made.mock.calls.filter(([{ label }]) => label === 'depth')).toHaveLength(1);
  while (viewer.isRestless) await viewer.captureNext();
  expect(bytes()).toBe(atFirst);
  expect(differingPixels(await viewer.capture(), small)).toBe(0);
});

test('a window needs a frame for a change that it has not shown, and none for a change of nothing', async () => {
  const { viewer } = await openView(town(4));
  const usage = GPUTextureUsage.STORAGE_BINDING;
  const target = viewer.device.createTexture({ size: [96, 64], format: 'rgba8unorm', usage });
  const needs = async (changes, meanwhile) => {
    viewer.change(changes);
    await meanwhile?.();
    const all = [];
    for (; viewer.need !== 'nothing'; await viewer.draw(target)) all.push(viewer.need);
    return all.slice(0, 2);
  };
  expect(await needs({})).toEqual(['change', 'refinement']);
  expect(await needs({ grid: false })).toEqual([]);
  expect(await needs({ grid: true })).toEqual(['change']);
  expect(await needs({ hovered: 1 })).toEqual(['change']);
  expect(await needs({ detail: 0 }, () => viewer.capture())).toEqual(['change']);
});

test('a thumbnail shows one creation, and leaves the view alone', async () => {
  const { viewer } = await openView(town(4));
  while (viewer.isRestless) await viewer.captureNext();
  const [red, green] = colorAt(await viewer.thumbnail('lump', 32), 16, 11);
  expect(red).toBeGreaterThan(1.5 * green);
  expect([viewer.isRestless, await viewer.thumbnail('nothing', 32)]).toEqual([false, undefined]);
});

test('a creation that is not placed has a thumbnail too, from a sketch', async () => {
  const { host, viewer } = await openView(town(1));
  const { lump } = host.world.document.creations;
  const [red, green] = colorAt(await viewer.thumbnail(await sketchOf('lump', lump), 32), 16, 11);
  expect(red).toBeGreaterThan(1.5 * green);
  expect(await sketchOf('empty', { ...lump, shapes: [] })).toBeUndefined();
});

test('a recoloured copy looks as if its materials had that colour, and bakes nothing', async () => {
  const world = town(6);
  const { host, viewer, run } = await openView(world);
  const [before, bake] = [await viewer.capture(), host.bakery.bakes.get('wall')];
  await run(
    'world.set 3 color "#22f"; world.set 0 color "#22f"; world.remove 1; scene.compact; world.undo',
  );
  const shapes = [{ ...world.creations.wall.shapes[0], material: 'blue' }];
  const painted = {
    ...world,
    materials: { ...world.materials, blue: { color: '#22f' } },
    creations: { ...world.creations, wall: { cell: 0.2, shapes } },
  };
  expect(differingPixels(await viewer.capture(), await stillOf(painted))).toBe(0);
  expect(host.bakery.bakes.get('wall')).toBe(bake);
  await run('world.undo; world.undo');
  expect(differingPixels(await viewer.capture(), before)).toBe(0);
});

test('isolation and hidden groups follow the edits', async () => {
  const { viewer, run } = await openView(town(4));
  await run('world.isolate 1; world.duplicate 1');
  expect(viewer.state().isolated).toEqual([1, 4]);
  await run('world.remove 1 4');
  expect(viewer.state().isolated).toEqual([]);
  await run('scene.show wall off; world.rename /creations/wall screen');
  expect(viewer.state().hiddenGroups).toEqual(['screen']);
  await run('world.remove /creations/screen');
  expect(viewer.state().hiddenGroups).toEqual([]);
});

test('a small thing on a vast floor casts its shadow, and the floor casts none on itself', async () => {
  const slab = {
    cell: 10,
    shapes: [{ shape: 'box', size: [300, 40, 300], position: [0, -20, 0] }],
  };
  const bead = { cell: 0.001, shapes: [{ shape: 'sphere', radius: 0.01, position: [0, 0.02, 0] }] };
  const { viewer } = await openView({
    creations: { slab, bead },
    placements: [
      { id: 15, creation: 'slab' },
      { id: 1, creation: 'bead' },
    ],
    lights: [{ type: 'sun', direction: [-1, -1, 0], illuminance: 1000 }],
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: { position: [-0.02, 0.1, 0], target: [-0.02, 0, 0], fov: 50 } },
  });
  expect((await viewer.probe(48, 32)).luminance).toBe(0);
  expect((await viewer.probe(10, 10)).luminance).toBeGreaterThan(80);
});
