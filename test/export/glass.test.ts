import { strFromU8, unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';

import { linearColor } from '../../src/shared/document/color';
import { exporterIn, validGlb } from '../support/exporting';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch, () => expect.unreachable('glass needs no GPU'));

const box = (size, material, rest) => ({ shape: 'box', size, material, ...rest });

const materials = {
  wood: { color: '#804020' },
  pane: { color: '#70c090', roughness: 0.1, glass: { ior: 1.4, depth: 0.02 } },
};

/** The pane is sunk into the frame by 0.1 m all round. */
const WINDOW = {
  materials,
  ...oneCreation(
    0.05,
    box([2, 2, 0.5], 'wood'),
    box([1, 1, 1], undefined, { blend: 'subtract' }),
    box([1.2, 1.2, 0.2], 'pane'),
  ),
  placements: [{ creation: 'solid', color: '#ff0000' }],
};

const PAIR = {
  ...WINDOW,
  placements: [...WINDOW.placements, { creation: 'solid', position: [1.9, 0, 0] }],
};

async function glbMaterials(world, options) {
  await exported(world, 'a.glb', options);
  const root = await validGlb(scratch.read('a.glb'));
  return Object.fromEntries(root.listMaterials().map((each) => [each.getName(), each]));
}

test.each([
  ['m', 1],
  ['mm', 1000],
])(
  "a GLB in %s has the glass's optics and thickness, whatever its placement's colour",
  async (units, unit) => {
    const { pane, ...others } = await glbMaterials(WINDOW, { units });
    expect(Object.keys(others)).toEqual(['wood #ff0000']);
    const volume = pane.getExtension('KHR_materials_volume');
    expect(pane.getBaseColorFactor()).toEqual([1, 1, 1, 1]);
    expect(pane.getExtension('KHR_materials_transmission').getTransmissionFactor()).toBe(1);
    expect(pane.getExtension('KHR_materials_ior').getIOR()).toBe(1.4);
    expect(volume.getAttenuationColor()).toEqual(linearColor('#70c090'));
    // The distance is the world's, and the thickness is the mesh's, which its node scales.
    expect(volume.getAttenuationDistance()).toBe(0.02 * unit);
    expect(volume.getThicknessFactor()).toBeCloseTo(0.2, 4);
  },
);

test('glass that is painted on an opaque solid is only its colour', async () => {
  const shapes = [box([1, 1, 1], 'wood'), box([2, 0.4, 2], 'pane', { blend: 'paint' })];
  const { 'pane paint': paint } = await glbMaterials({ materials, ...oneCreation(0.1, ...shapes) });
  expect(paint.listExtensions()).toEqual([]);
  expect(paint.getBaseColorFactor()).toEqual([...linearColor('#70c090'), 1]);
});

test('a print has glass as a shell of its own, and fused, as one with the rest', async () => {
  const printed = async (world, options) => {
    await exported(world, 'a.stl', { units: 'm', ...options });
    return measure(readStl(scratch.read('a.stl')));
  };
  const solidOf = (shells, volume) => ({ faults: [], shells, volume: expect.closeTo(volume, 3) });
  expect(await printed(WINDOW)).toMatchObject(solidOf(2, 1.5 + 0.288));
  expect(await printed(WINDOW, { fuse: true })).toMatchObject(solidOf(1, 1.7));
  expect(await printed(PAIR, { fuse: true })).toMatchObject(solidOf(1, 3.3));
});

test.each([false, true])('glass keeps its colour in a 3MF, with fuse %s', async (fuse) => {
  await exported(WINDOW, 'a.3mf', { fuse });
  const model = strFromU8(unzipSync(scratch.read('a.3mf'))['3D/3dmodel.model']);
  expect(model.match(/(?<=color=")#\w+/g)).toEqual(['#FF0000', '#70C090']);
});

test('fused for an engine, glass stays a solid of its own', async () => {
  const { pane, ...others } = await glbMaterials(PAIR, { fuse: true });
  expect(Object.keys(others)).toEqual(['wood #ff0000', 'wood']);
  expect(pane.getExtension('KHR_materials_volume').getThicknessFactor()).toBeCloseTo(0.2, 4);
  await exported(PAIR, 'a.obj', { fuse: true });
  expect(String(scratch.read('a.obj')).match(/^o /gm)).toHaveLength(2);
  expect(String(scratch.read('a.mtl'))).toMatch(/newmtl pane\n[^]*Ni 1.4\n/);
});

test("a timed sky's sun goes into a GLB in the place of the world's own", async () => {
  const lights = [{ type: 'sun', direction: [1, -0.1, 0], illuminance: 5 }];
  await exported({ ...WINDOW, lights, sky: { type: 'physical', time: 12 } }, 'a.glb');
  const suns = (await validGlb(scratch.read('a.glb')))
    .listNodes()
    .filter((node) => node.getExtension('KHR_lights_punctual'));
  expect(suns).toHaveLength(1);
  expect(suns[0].getExtension('KHR_lights_punctual').getIntensity()).toBeGreaterThan(50_000);
  // A light shines down its node's -Z.
  expect(suns[0].getWorldMatrix()[9]).toBeGreaterThan(0.6);
});
