import { readdirSync } from 'node:fs';

import { strFromU8, unzipSync } from 'fflate';
import { DOMParser } from 'linkedom';
import loadManifold from 'manifold-3d';
import { SaxesParser } from 'saxes';
import { Mesh } from 'three';
import { ThreeMFLoader } from 'three/addons/loaders/3MFLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { afterAll, describe, expect, test, vi } from 'vitest';

import { cross, magnitude, subtract } from '../../src/shared/geometry/vector';
import { bufferOf, coverOf, exporterIn, soupOf, validGlb } from '../support/exporting';
import { oneCreation, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';

// A browser finds an element by its name without the prefix, and linkedom knows no namespaces.
vi.stubGlobal(
  'DOMParser',
  class {
    parseFromString = (xml, type) =>
      new DOMParser().parseFromString(xml.replace(/(<\/?)m:/g, '$1'), type);
  },
);
const manifold = await loadManifold();
manifold.setup();

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);

const text = (name) => String(scratch.read(name));
const readGlb = (name) => new GLTFLoader().parseAsync(bufferOf(scratch.read(name)), '');
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

const READERS = {
  glb: async (name) => (await readGlb(name)).scene,
  obj(name) {
    const [, library] = /^mtllib (.*)$/m.exec(text(name));
    return new OBJLoader().setMaterials(new MTLLoader().parse(text(library), '')).parse(text(name));
  },
  ply: (name) => new Mesh(new PLYLoader().parse(bufferOf(scratch.read(name)))),
  stl: (name) => new Mesh(new STLLoader().parse(bufferOf(scratch.read(name)))),
  '3mf': (name) => new ThreeMFLoader().parse(bufferOf(scratch.read(name))),
};

const ODD = 'a <b> & "c"\n# d\\';

/** A brick of 6 m³ whose top 0.4 m is red, with a blue cube of 1 m³ as a bake group. */
const WORLD = {
  materials: { grey: { color: '#808080' }, [ODD]: { color: '#f00' }, blue: { color: '#0000ff' } },
  creations: {
    [ODD]: {
      cell: 0.25,
      shapes: [
        { shape: 'box', size: [1, 2, 3], position: [0.5, 1, 1.5], material: 'grey' },
        { shape: 'plane', scale: -1, position: [0, 1.6, 0], blend: 'paint', material: ODD },
        {
          shape: 'box',
          size: [1, 1, 1],
          position: [2.5, 0.5, 0.5],
          material: 'blue',
          name: 'lid',
          bake: {},
        },
      ],
    },
  },
  placements: [
    { id: 1, creation: ODD },
    { id: 2, creation: ODD, name: 'mirrored', position: [-1, 0, 0], scale: [-1, 1, 1] },
    { id: 3, creation: ODD, parent: 2, position: [0, 5, 0], rotation: [0, 90, 0], color: '#0f0' },
    { id: 4, creation: ODD, position: [99, 0, 0], hidden: true },
  ],
};

function areasByColor({ positions, colors }) {
  const areas = {};
  colors.forEach((color, t) => {
    const [a, b, c] = [0, 3, 6].map((at) => positions.subarray(9 * t + at, 9 * t + at + 3));
    areas[color] = (areas[color] ?? 0) + magnitude(cross(subtract(b, a), subtract(c, a))) / 2;
  });
  return areas;
}

describe.each(Object.keys(READERS))('%s, read by three.js', (format) => {
  const read = async (options) => {
    await exported(WORLD, `a b.${format}`, options);
    return soupOf(await READERS[format](`a b.${format}`));
  };

  test('is watertight, with every solid of every copy in its place and colour', async () => {
    const soup = await read({ units: 'm', up: 'y' });
    expect(measure(soup)).toMatchObject({
      faults: [],
      shells: 6,
      volume: expect.closeTo(21, 4),
      min: near([-4, 0, -3]),
      max: near([3, 7, 3]),
    });
    const mesh = new manifold.Mesh({
      numProp: 3,
      vertProperties: soup.positions,
      triVerts: soup.indices,
    });
    mesh.merge();
    expect(new manifold.Manifold(mesh).volume()).toBeCloseTo(21, 4);
    if (format === 'stl') return;
    expect(areasByColor(soup)).toEqual({
      '808080': expect.closeTo(2 * 15.8, 1),
      ff0000: expect.closeTo(2 * 6.2, 1),
      '0000ff': expect.closeTo(2 * 6, 4),
      '00ff00': expect.closeTo(28, 4),
    });
  });

  test('has the units and the up axis that its readers expect', async () => {
    const isPrinted = format === 'stl' || format === '3mf';
    expect(measure(await read())).toMatchObject(
      isPrinted
        ? { min: near([-4000, -3000, 0], 2), max: near([3000, 3000, 7000], 2) }
        : { min: near([-4, 0, -3]), max: near([3, 7, 3]) },
    );
  });
});

test('a 3MF is well-formed XML, shares an object among plain copies, and mirrors no item', async () => {
  const placements = [...WORLD.placements, { id: 5, creation: ODD, position: [0, 9, 0] }];
  await exported({ ...WORLD, placements }, 'a.3mf');
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(strFromU8(unzipSync(scratch.read('a.3mf'))['3D/3dmodel.model'])).close();
  const all = (kind) => tags.filter(({ name }) => name === kind).map((tag) => tag.attributes);
  expect(all('model')[0].unit).toBe('millimeter');
  expect(all('object').map(({ name }) => name)).toContain('a <b> & "c" # d\\');
  const [first, mirrored, , last] = all('item');
  expect([last.objectid === first.objectid, mirrored.transform]).toEqual([
    true,
    '1 0 0 0 1 0 0 0 1 -1000 0 0',
  ]);
});

test("an OBJ's faces share their points, and its normals turn with a copy", async () => {
  const box = oneCreation(0.25, { shape: 'box', size: [1, 1, 1] });
  const placements = [{ creation: 'solid', scale: [-2, 1, 1], rotation: [10, 20, 30] }];
  await exported({ ...box, placements }, 'box.obj');
  expect(text('box.obj').match(/^v /gm)).toHaveLength(8);
  const { geometry } = READERS.obj('box.obj').children[0];
  const written = [...geometry.attributes.normal.array];
  geometry.computeVertexNormals();
  expect(written).toEqual(near([...geometry.attributes.normal.array], 3));
});

describe('a GLB', () => {
  const STAGED = {
    materials: { glow: { color: '#ff0000', emission: 500, specular: 0.25 } },
    creations: {
      solid: { cell: 0.25, shapes: [{ shape: 'box', size: [1, 1, 1], material: 'glow' }] },
    },
    placements: [{ id: 7, creation: 'solid', position: [1, 0, 0], properties: { mass: 2 } }],
    empties: {
      spawn: {
        position: [0, 2, 0],
        rotation: [0, 90, 0],
        properties: { team: 'red', at: [1, {}] },
      },
      muzzle: { parent: 7, position: [0, 0, 3] },
    },
    lights: [
      { type: 'sun', direction: [0, -1, 0], illuminance: 50_000 },
      { type: 'point', position: [1, 2, 3], intensity: 100, range: 9, color: '#00ff00' },
      { type: 'spot', position: [0, 4, 0], direction: [1, 0, 0], intensity: 10, angle: 45 },
    ],
    cameras: { main: { position: [3, 0, 4], target: [0, 0, 0], fov: 35 } },
  };

  test('has lights in lux and candela, cameras, empties and properties', async () => {
    await exported(STAGED, 'a.glb');
    await validGlb(scratch.read('a.glb'));
    const { scene } = await readGlb('a.glb');
    const [solid, spawn, muzzle, sun, point, spot, main] = 'solid spawn muzzle sun point spot main'
      .split(' ')
      .map((name) => scene.getObjectByName(name));
    const placeOf = (node) => node.getWorldPosition(node.position.clone()).toArray();
    const aimOf = (node) =>
      node.position.clone().set(0, 0, -1).applyQuaternion(node.quaternion).toArray();
    expect([solid.userData.mass, spawn.userData.team, spawn.userData.at]).toEqual([
      2,
      'red',
      [1, {}],
    ]);
    expect([placeOf(spawn), aimOf(spawn), placeOf(muzzle)]).toEqual(
      [
        [0, 2, 0],
        [-1, 0, 0],
        [1, 0, 3],
      ].map((each) => near(each)),
    );
    expect([sun.intensity, aimOf(sun)]).toEqual([expect.closeTo(50_000), near([0, -1, 0])]);
    // Green has 71.52% of white's luminance, and red 21.26%.
    expect([0.7152 * point.intensity, point.distance, ...placeOf(point)]).toEqual(
      near([100, 9, 1, 2, 3]),
    );
    expect([spot.angle, ...aimOf(spot)]).toEqual(near([Math.PI / 4, 1, 0, 0]));
    expect([main.fov, ...placeOf(main), ...aimOf(main)]).toEqual(
      near([35, 3, 0, 4, -0.6, 0, -0.8]),
    );
    const { emissive, emissiveIntensity, specularIntensity } = solid.material;
    expect([...emissive.toArray(), 0.2126 * emissiveIntensity, specularIntensity]).toEqual(
      near([1, 0, 0, 500, 0.25]),
    );
  });

  test("keeps a light's name and a hard edge, and leaves a hidden light out", async () => {
    const [sun, , spot] = STAGED.lights;
    const lights = [
      { ...sun, hidden: true },
      { ...spot, name: 'porch', softness: 0 },
    ];
    await exported({ ...STAGED, lights }, 'a.glb');
    await validGlb(scratch.read('a.glb'));
    const { scene } = await readGlb('a.glb');
    expect(scene.getObjectByName('sun')).toBeUndefined();
    expect(scene.getObjectByName('porch').penumbra).toBeCloseTo(0, 2);
  });

  test('leaves out lights and cameras when asked, and a selection takes only its own empties', async () => {
    const names = async (options) => {
      await exported(STAGED, 'a.glb', options);
      return (await validGlb(scratch.read('a.glb'))).listNodes().map((node) => node.getName());
    };
    expect(await names({ lights: false, cameras: false })).toEqual(['solid', 'spawn', 'muzzle']);
    expect(await names({ select: [7] })).toEqual(['solid', 'muzzle']);
  });

  const ball = oneCreation(0.1, { shape: 'sphere', radius: 0.5 });

  test('has levels that halve, of which a plain reader draws the first', async () => {
    const report = await exported(ball, 'a.glb', { levels: 2 });
    const bytes = scratch.read('a.glb');
    const counts = (await validGlb(bytes))
      .listMeshes()
      .map((mesh) => mesh.listPrimitives()[0].getIndices().getCount() / 3);
    expect(counts).toEqual([report.triangles, ...report.levels.map(({ triangles }) => triangles)]);
    expect(counts.map((count) => count / counts[0])).toEqual(near([1, 0.5, 0.25], 2));
    const { parser, scene } = await readGlb('a.glb');
    const { nodes } = parser.json;
    const { ids } = nodes.find(({ name }) => name === 'solid_LOD0').extensions.MSFT_lod;
    expect(ids.map((id) => nodes[id].name)).toEqual(['solid_LOD1', 'solid_LOD2']);
    expect(measure(soupOf(scene))).toMatchObject({ faults: [], triangles: counts[0] });
  });

  test('has UVs in the unit square that never overlap, even on a small part, as has an OBJ', async () => {
    const bead = oneCreation(0.0004, { shape: 'torus', radius: 0.002, tube: 0.001 });
    await exported(bead, 'uv.glb', { uvs: 'lightmap' });
    await exported(bead, 'uv.obj', { uvs: 'texture' });
    await validGlb(scratch.read('uv.glb'));
    const { scene } = await readGlb('uv.glb');
    expect(measure(soupOf(scene))).toMatchObject({ faults: [], genus: 1 });
    const { uv, uv1 } = scene.children[0].geometry.toNonIndexed().attributes;
    const inObj = READERS.obj('uv.obj').children[0].geometry.attributes.uv;
    for (const set of [uv, uv1, inObj]) {
      expect(set.array.every((value) => value >= 0 && value <= 1)).toBe(true);
      const { once, more } = coverOf(set.array, 200);
      expect([once > 0.3 * 200 ** 2, more]).toEqual([true, 0]);
    }
  });
});

test('what a format cannot hold is refused, and leaves no file', async () => {
  const before = readdirSync(scratch.folder);
  await expect(exported(WORLD, 'no.stl', { uvs: 'texture' })).rejects.toThrow('STL holds no UVs');
  await expect(exported(WORLD, 'no.obj', { levels: 2 })).rejects.toThrow('OBJ holds no levels');
  await expect(exported(WORLD, 'no.fbx')).rejects.toThrow('.glb, .obj, .ply, .stl or .3mf');
  expect(readdirSync(scratch.folder)).toEqual(before);
});
