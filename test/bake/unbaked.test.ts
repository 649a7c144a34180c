import { afterAll, expect, onTestFinished, test } from 'vitest';

import { digested } from '../../src/main/assets/digestion';
import { Host } from '../../src/main/host';
import { QueryLink } from '../../src/main/query/query-link';
import { readWorld } from '../../src/shared/document/read';
import { dot } from '../../src/shared/geometry/vector';
import { unpackPiece } from '../../src/shared/mesh/levels/piece';
import { exporterIn, validGlb } from '../support/exporting';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';
import { binaryStl, boxFacets, ringFacets } from '../support/mesh-files';

const scratch = scratchFolder();
afterAll(scratch.remove);
const CUBE = boxFacets([0, 0, 0], [1, 1, 1]);
const RING = ringFacets(1, 0.25, 64);
scratch.write('cube.stl', binaryStl(CUBE));
scratch.write('open.stl', binaryStl(CUBE.filter((facet) => facet.some(([, y]) => y === 0))));
scratch.write('ring.stl', binaryStl(RING));

const near = (...values) => values.map((value) => expect.closeTo(value, 5));
const mesh = (file, rest) => ({ shape: 'mesh', file, units: 'm', up: 'y', bake: false, ...rest });
const worldOf = (...shapes) => ({ materials: { red: {} }, ...oneCreation(0.25, ...shapes) });

async function opened(...shapes) {
  const host = await Host.open(scratch.write('w.world.json', worldOf(...shapes)), { threads: 1 });
  onTestFinished(() => host.close('discard'));
  await host.bakery.settled();
  return { host, bakes: () => host.bakery.bakes.parts.map(({ bake }) => bake) };
}

test('an unbaked mesh keeps its triangles and its creases, is smooth elsewhere, and has levels', async () => {
  const { host, bakes } = await opened(mesh('cube.stl'), mesh('ring.stl'));
  const [cube, ring] = bakes();
  expect([cube.triangles, ring.triangles, host.problems]).toEqual([12, RING.length, []]);
  expect(cube.chunks[0].normals.filter((part) => Math.abs(part) === 1)).toHaveLength(24);
  expect(ring.chunks.length).toBeGreaterThan(1);
  for (const { keys } of ring.chunks) expect(new Set(keys).size).toBe(keys.length);
  await ring.refine();
  const { positions, normals } = unpackPiece(ring.levels.nodes[0].piece);
  for (let i = 0; i < positions.length; i += 3) {
    const [x, y, z] = positions.subarray(i, i + 3);
    const fromCore = [x - x / Math.hypot(x, z), y, z - z / Math.hypot(x, z)];
    expect(4 * dot(fromCore, [...normals.subarray(i, i + 3)])).toBeCloseTo(1, 2);
  }
  expect(ring.levels.nodes.at(-1).piece.triangles).toBeLessThan(100);
});

test('a ray meets either side of it, in every copy', async () => {
  const modifiers = [{ op: 'mirror', axis: 'x' }];
  const node = mesh('open.stl', { position: [2, 0, 0], scale: 2 });
  const { host } = await opened({ shapes: [node], modifiers, material: 'red' });
  await digested(host.world.document.creations.solid);
  const ray = (x, y) => ({ origin: [x, y, 0.5], direction: [0, -Math.sign(y), 0] });
  const met = (x, normal) => ({
    node: ['shapes', 0, 'shapes', 0],
    material: 'red',
    position: near(x, 0, 0.5),
    normal: near(0, normal, 0),
  });
  expect(new QueryLink(host).api.cast([ray(3, 9), ray(-3, -9), ray(1, 9)], {})).toMatchObject([
    met(3, 1),
    met(-3, -1),
    null,
  ]);
});

test('it turns into a baked solid and back', async () => {
  const { host, bakes } = await opened(mesh('cube.stl'));
  for (const value of [{}, false]) {
    host.edit('Bake', [{ op: 'set', path: ['creations', 'solid', 'shapes', 0, 'bake'], value }]);
    await host.bakery.settled();
    expect([bakes()[0].state, bakes()[0].triangles === 12]).toEqual(['baked', value === false]);
  }
});

test('an export has it as it is beside what is simplified or fused, and facing out though mirrored', async () => {
  const exported = exporterIn(scratch);
  const box = { shape: 'box', size: [1, 1, 1], position: [3, 0, 0] };
  const world = worldOf(box, mesh('cube.stl', { scale: [-2, 1, 1] }));
  for (const options of [{ error: 0.01 }, { fuse: true }]) {
    await exported(world, 'a.stl', { ...options, units: 'm' });
    const { faults, shells, volume } = measure(readStl(scratch.read('a.stl')));
    expect([faults, shells, volume]).toEqual([[], 2, expect.closeTo(3, 3)]);
  }
  await exported(worldOf(box, mesh('open.stl')), 'a.glb', { levels: 2, uvs: 'lightmap' });
  const materials = (await validGlb(scratch.read('a.glb'))).listMaterials();
  expect(materials.map((material) => material.getDoubleSided())).toEqual([false, true]);
  for (const name of ['a.obj', 'a.ply', 'a.3mf'])
    expect((await exported(worldOf(mesh('open.stl')), name, { triangles: 4 })).triangles).toBe(10);
});

test('what needs a field is refused, and so are too many copies', async () => {
  const { host } = await opened(
    mesh('cube.stl', { modifiers: [{ op: 'twist', rate: 10 }] }),
    mesh('cube.stl', { modifiers: [{ op: 'repeat', spacing: [2, 2, 2], count: [99, 99, 99] }] }),
    mesh('missing.stl', { name: 'leaf' }),
  );
  expect(host.problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/unbaked mesh "mesh" \(shapes\/0\): "twist" needs a field/),
    expect.stringMatching(/\(shapes\/1\): "repeat" makes too many copies/),
    expect.stringMatching(/"leaf".*missing\.stl/),
  ]);
  const text = JSON.stringify({ kiln: 1, ...worldOf({ shape: 'sphere', radius: 1, bake: false }) });
  expect(() => readWorld('w', text)).toThrow(/bake: only a mesh/);
});
