import { existsSync } from 'node:fs';

import { encode } from 'fast-png';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

import { densitiesFor } from '../../src/main/export/textures/sizing';
import { linearColor } from '../../src/shared/document/color';
import { affineOf, inverse, mapDirection, mapPoint } from '../../src/shared/geometry/affine';
import { add, normalized } from '../../src/shared/geometry/vector';
import { exporterIn, validGlb } from '../support/exporting';
import { spotsOf } from '../support/glb-surface';
import { oneCreation, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);

const ball = (material, rest) => ({ shape: 'sphere', radius: 0.4, material, ...rest });
const cube = (material) => ({ cell: 0.1, shapes: [{ shape: 'box', size: [1, 1, 1], material }] });
const nodeNamed = (root, name) => root.listNodes().find((node) => node.getName() === name);

/** The most by which any part of any spot's value is off. */
function worst(spots, key, expected) {
  expect(spots.length).toBeGreaterThan(20);
  const misses = spots.flatMap((spot) => {
    const wanted = [expected(spot)].flat();
    return [spot[key]].flat().map((value, i) => Math.abs(value - wanted[i]));
  });
  return misses.reduce((most, miss) => Math.max(most, miss));
}

describe("a material's own shader", () => {
  scratch.write(
    'telltale.wgsl',
    `@slider(0, 1) override lean = 0.0;
    fn material(spot: Spot, given: Look) -> Look {
      let at = spot.position + 0.5;
      return Look(at, at.x, 5000.0 * at.zxy, at.y, normalize(spot.normal + lean * vec3f(1.0, 0.5, 0.0)), 1.0);
    }`,
  );
  const materials = {
    told: { shader: { file: 'telltale.wgsl', sliders: { lean: 0.3 } } },
    plain: { color: '#00f' },
  };
  const creations = {
    ring: {
      cell: 0.04,
      shapes: [
        { shape: 'torus', radius: 0.3, tube: 0.15, rotation: [25, 0, 10], material: 'told' },
        ball('plain', { radius: 0.15, position: [0.3, 0.1, 0], blend: 'paint' }),
      ],
    },
  };
  const placements = [
    { name: 'turned', creation: 'ring', position: [3, 1, 0], rotation: [10, 70, 30] },
    { name: 'mirrored', creation: 'ring', scale: [-1, 1, 1] },
  ];

  function expectTelltale(spots, placement) {
    const toWorld = affineOf(placement);
    const at = ({ position }) => mapPoint(inverse(toWorld), position).map((part) => part + 0.5);
    const lean = mapDirection(toWorld, [0.3, 0.15, 0]);
    const told = spots.filter(({ material }) => material === 'told');
    expect(worst(told, 'color', at)).toBeLessThan(0.012);
    expect(worst(told, 'roughness', (spot) => at(spot)[0])).toBeLessThan(0.012);
    expect(worst(told, 'metallic', (spot) => at(spot)[1])).toBeLessThan(0.012);
    expect(
      worst(told, 'emission', (spot) => [2, 0, 1].map((i) => 5000 * at(spot)[i])),
    ).toBeLessThan(80);
    expect(worst(told, 'normal', ({ plain }) => normalized(add(plain, lean)))).toBeLessThan(0.04);
  }

  let root, report;
  beforeAll(async () => {
    report = await exported({ materials, creations, placements }, 'a.glb', {
      texelDensity: 128,
      levels: 1,
    });
    root = await validGlb(scratch.read('a.glb'));
  });

  test.each(placements)(
    'is what an engine reads off the $name copy, at its seams too',
    (placement) => expectTelltale(spotsOf(nodeNamed(root, placement.name)), placement),
  );

  test('leaves a plain material beside it plain, and gives a coarser level half the density', () => {
    const plain = root.listMaterials().find((material) => material.getName() === 'plain');
    expect([plain.getBaseColorFactor(), plain.getBaseColorTexture()]).toEqual([[0, 0, 1, 1], null]);
    expect(report.atlases).toMatchObject([
      { name: 'ring_LOD0', density: 128 },
      { name: 'ring_LOD1', density: 64 },
    ]);
  });

  test('stays where each placement had it when they are fused', async () => {
    // Their boxes overlap, and their solids do not.
    const pair = [
      { creation: 'ball', rotation: [0, 90, 40] },
      { creation: 'ball', position: [0.7, 0.7, 0], rotation: [30, 0, 0], scale: [1, -1, 1] },
    ];
    const world = {
      materials,
      creations: { ball: { cell: 0.08, shapes: [ball('told')] } },
      placements: pair,
    };
    await exported(world, 'fused.glb', { fuse: true, texelDensity: 60 });
    const fused = await validGlb(scratch.read('fused.glb'));
    expect([fused.listMeshes().length, fused.listMaterials().length]).toEqual([1, 1]);
    const spots = spotsOf(fused.getDefaultScene());
    pair.forEach((placement, i) =>
      expectTelltale(
        spots.filter(({ position: [x, y] }) => x + y > 0.7 === (i === 1)),
        placement,
      ),
    );
  });

  test('that is broken refuses the export with its line, unless nothing shows it', async () => {
    scratch.write(
      'broken.wgsl',
      'fn material(spot: Spot, given: Look) -> Look {\n  return 1.0;\n}',
    );
    const broken = { materials: { bad: { shader: { file: 'broken.wgsl' } } } };
    await expect(
      exported({ ...broken, ...oneCreation(0.2, ball('bad')) }, 'no.glb'),
    ).rejects.toThrow(/material "bad": .*broken\.wgsl:2:/);
    expect(existsSync(scratch.path('no.glb'))).toBe(false);
    expect((await exported({ ...broken, ...oneCreation(0.2, ball()) }, 'a.glb')).atlases).toEqual(
      [],
    );
  });
});

describe('images and patterns', () => {
  const QUARTERS = ['#ff0000', '#00ff00', '#0000ff', '#808080'];
  const data = Uint8Array.from({ length: 3 * 64 * 64 }, (_, i) => {
    const quarter = ((Math.floor(i / 3) >> 5) & 1) + 2 * (i >= 3 * 64 * 32);
    return parseInt(QUARTERS[quarter].substr(1 + 2 * (i % 3), 2), 16);
  });
  scratch.write('quarters.png', encode({ width: 64, height: 64, channels: 3, data }));
  const many = Array.from({ length: 40 }, (_, i) => ({ name: `stone ${i}`, creation: 'stone' }));
  const world = {
    materials: {
      printed: { roughness: 0.4, texture: { color: 'quarters.png', offset: [0.5, 0.5] } },
      brick: {
        color: '#a04020',
        variation: { pattern: 'bricks', color: '#ffffff', variety: 0, size: 0.5, joint: 0.1 },
      },
      stone: { color: '#808080', variation: { pattern: 'none', copies: 0.5 } },
    },
    creations: {
      printed: { cell: 0.1, shapes: [ball('printed', { radius: 0.5 })] },
      wall: cube('brick'),
      stone: cube('stone'),
    },
    placements: [
      { creation: 'printed' },
      { creation: 'wall' },
      { creation: 'wall', name: 'blue', color: '#2040a0' },
      ...many,
    ],
  };
  let root, report;
  beforeAll(async () => {
    report = await exported(world, 'a.glb', {
      texelDensity: 40,
      raw: true,
      textureSize: 128,
      uvs: 'lightmap',
    });
    root = await validGlb(scratch.read('a.glb'));
  });

  test('an image stands upright and unmirrored on the front and the back, and what is even has no map', () => {
    const spots = spotsOf(nodeNamed(root, 'printed')).filter(
      ({ position: [x, y, z] }) => Math.abs(z) > 0.4 && Math.min(Math.abs(x), Math.abs(y)) > 0.06,
    );
    const quarterAt = ({ position: [x, y, z] }) =>
      linearColor(QUARTERS[Number(x * z > 0) + 2 * (y < 0)]);
    expect(worst(spots, 'color', quarterAt)).toBeLessThan(0.03);
    const material = root.listMaterials().find((each) => each.getName() === 'printed');
    expect(material.getRoughnessFactor()).toBeCloseTo(0.4, 2);
    expect([
      material.getMetallicRoughnessTexture(),
      material.getNormalTexture(),
      material.getEmissiveTexture(),
    ]).toEqual([null, null, null]);
  });

  test('a recoloured wall has other bricks, the same mortar and the same vertices', () => {
    const [red, blue] = ['wall', 'blue'].map((name) => nodeNamed(root, name));
    const [reds, blues] = [red, blue].map((node) => spotsOf(node).map(({ color }) => color));
    const isMortar = (color) => Math.min(...color) > 0.98;
    expect(reds.filter(isMortar).length).toBeGreaterThan(100);
    expect(blues.filter((color, i) => isMortar(reds[i]) && Math.min(...color) < 0.97)).toEqual([]);
    const bricks = [...reds.keys()].filter((i) => reds[i][1] < 0.06);
    expect(bricks.length).toBeGreaterThan(100);
    expect(
      bricks.filter((i) => Math.abs(blues[i][2] - reds[i][0]) > 0.01 || blues[i][0] > 0.03),
    ).toEqual([]);
    const [one, other] = [red, blue].map((node) => node.getMesh().listPrimitives()[0]);
    for (const name of ['POSITION', 'TEXCOORD_0', 'TEXCOORD_1']) {
      expect(one.getAttribute(name)).not.toBeNull();
      expect(other.getAttribute(name)).toBe(one.getAttribute(name));
    }
  });

  test('copies keep tones of their own, of which there are at most 32', () => {
    const tones = many.map(({ name }) =>
      nodeNamed(root, name).getMesh().listPrimitives()[0].getMaterial(),
    );
    const greens = tones.map((material) => material.getBaseColorFactor()[1]);
    expect(new Set(tones).size).toBeGreaterThan(24);
    expect(new Set(tones).size).toBeLessThanOrEqual(32);
    const [grey] = linearColor('#808080');
    expect([Math.min(...greens) < 0.9 * grey, Math.max(...greens) > 1.1 * grey]).toEqual([
      true,
      true,
    ]);
  });

  test('a density that the size cannot hold gets a warning', () => {
    expect(report.warnings).toEqual([
      expect.stringMatching(/size of 128, "wall" gets only \d+ texels to the metre, and 1 more/),
    ]);
  });
});

test('only baking needs a GPU', async () => {
  const withNone = exporterIn(scratch, async () => undefined);
  const worldOf = (material) => ({
    materials: { own: material },
    ...oneCreation(0.2, ball('own')),
  });
  const patterned = worldOf({ color: '#345', variation: {} });
  await withNone(worldOf({ color: '#345' }), 'plain.glb');
  await withNone(patterned, 'unbaked.glb', { textures: false });
  expect(scratch.read('unbaked.glb')).toEqual(scratch.read('plain.glb'));
  await withNone(patterned, 'a.obj');
  await expect(withNone(patterned, 'no.glb')).rejects.toThrow(/--no-textures.*no WebGPU adapter/);
  await expect(withNone(patterned, 'no.stl', { textureSize: 512 })).rejects.toThrow(
    'STL holds no textures',
  );
});

describe('densities', () => {
  /** One triangle of this area. */
  const needOf = (area) => {
    const solid = {
      indices: [0, 1, 2],
      materials: [0, 0, 0],
      positions: Float32Array.of(0, 0, 0, 2, 0, 0, 0, area, 0),
    };
    return { body: { scale: 1, cell: 0.02, levels: [{ solid }] }, baked: [0], sheets: [{}] };
  };

  test('keep within a budget, which is smaller in software and spares small things', () => {
    const areas = [0.01, ...new Array(50).fill(4), 100];
    const [onHardware, inSoftware] = [false, true].map((isSoftware) =>
      densitiesFor('a.glb', areas.map(needOf), {}, isSoftware),
    );
    const texelsOf = (densities) =>
      densities.reduce((sum, density, i) => sum + areas[i] * density ** 2, 0);
    expect(texelsOf(onHardware) / 2 ** 25).toBeCloseTo(0.33, 1);
    expect(texelsOf(inSoftware) / 2 ** 21).toBeCloseTo(0.33, 1);
    expect(onHardware[0]).toBe(400);
    expect(inSoftware[0]).toBeGreaterThan(4 * inSoftware.at(-1));
  });

  test('past the limit are refused', () => {
    const needs = new Array(100).fill(needOf(100));
    expect(() => densitiesFor('a.glb', needs, { texelDensity: 1000 }, false)).toThrow(
      'about 419 million texels (the limit is 268 million)',
    );
  });
});
