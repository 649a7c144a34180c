import { afterAll, expect, test } from 'vitest';

import { affineOf, mapPoint } from '../../src/shared/geometry/affine';
import { activeColliders, compileCollider, distanceTo } from '../../src/shared/sim/colliders';
import { exporterIn, validGlb } from '../support/exporting';
import { scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';
import { towards, worldOf } from '../support/rigs';

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);

async function forGodot(world) {
  await exported(world, 'a.glb', { preset: 'godot' });
  const root = await validGlb(scratch.read('a.glb'));
  return {
    root,
    ending: (suffix) => root.listNodes().filter((node) => node.getName().endsWith(suffix)),
  };
}

function shapeOf(node) {
  const [primitive] = node.getMesh().listPrimitives();
  return {
    positions: primitive.getAttribute('POSITION').getArray(),
    indices: primitive.getIndices().getArray(),
  };
}

const pointsOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)]);
const ball = (rest) => ({ cell: 0.05, shapes: [{ shape: 'sphere', radius: 0.5 }], ...rest });

test('the level gets a closed, simpler mesh near its surface, which copies share and motion carries', async () => {
  const { root, ending } = await forGodot({
    creations: { rock: ball(), mist: ball({ collision: 'none' }) },
    placements: [
      { creation: 'rock' },
      { creation: 'rock', name: 'lift', motion: { keys: towards({ position: [0, 1, 0] }) } },
      { creation: 'rock', name: 'boulder', body: {} },
      { creation: 'mist' },
    ],
  });
  const level = ending('-colonly');
  expect(level.map((node) => node.getParentNode().getName())).toEqual(['rock', 'lift']);
  expect(level[0].getMesh()).toBe(level[1].getMesh());
  const hull = shapeOf(level[0]);
  expect(hull.indices.length).toBeLessThan(shapeOf(level[0].getParentNode()).indices.length / 8);
  expect(measure(hull).shells).toBe(1);
  expect(measure(hull).volume).toBeGreaterThan((4 / 3) * Math.PI * 0.475 ** 3);
  for (const point of pointsOf(hull))
    expect(Math.abs(Math.hypot(...point) - 0.5)).toBeLessThan(0.026);
  expect(
    ending('-rigid').map((node) => [node.getName(), node.getMesh().getName(), node.listChildren()]),
  ).toEqual([['boulder-rigid', 'rock', []]]);
  expect(root.listAnimations().map((each) => each.getName())).toEqual(['world-loop']);
});

test('colliders become closed hulls on the surfaces that physics uses, also mirrored and stretched', async () => {
  const colliders = [
    { shape: 'box', size: [1, 2, 3], position: [1, 0, 0] },
    { shape: 'box', size: [1, 1, 1], round: 0.2 },
    { shape: 'sphere', radius: 0.5 },
    { shape: 'capsule', radius: 0.25, length: 1, rotation: [0, 0, 90], name: 'rail' },
  ];
  const placement = {
    creation: 'rock',
    scale: [-2, 1, 1],
    rotation: [0, 30, 0],
    position: [0, 3, 0],
  };
  const world = { creations: { rock: ball({ colliders }) }, placements: [placement] };
  const { ending } = await forGodot(world);
  expect(ending('-colonly')).toEqual([]);
  const hulls = ending('-convcolonly');
  expect(hulls.map((node) => node.getName().split('-')[0])).toEqual([
    'rock box',
    'rock box',
    'rock sphere',
    'rail',
  ]);
  expect(shapeOf(hulls[0]).indices).toHaveLength(36);
  activeColliders(worldOf(world).creations.rock).forEach((entry, i) => {
    const collider = compileCollider(entry, affineOf(placement));
    const shape = shapeOf(hulls[i]);
    for (const point of pointsOf(shape))
      expect(distanceTo(collider, mapPoint(affineOf(placement), point))).toBeCloseTo(0, 5);
    const [[x, y, z], r] = [collider.half.map((half) => 2 * half), collider.radius];
    const volume =
      x * y * z + 2 * r * (x * y + y * z + z * x) + Math.PI * r * r * (x + y + z + (4 / 3) * r);
    const share = (2 * measure(shape).volume) / volume;
    expect(share).toBeGreaterThan(0.92);
    expect(share).toBeLessThan(1.0001);
  });
});

test('light and emission become shares of the key light', async () => {
  const lamp = { type: 'point', position: [0, 1, 0], intensity: 400 };
  const lit = async (lights) => {
    const creations = {
      rock: ball({
        collision: 'none',
        shapes: [{ shape: 'sphere', radius: 0.2, material: 'glow' }],
      }),
    };
    const { root } = await forGodot({
      creations,
      lights,
      materials: { glow: { color: '#ffffff', emission: 10 } },
    });
    const own = root.listNodes().flatMap((node) => node.getExtension('KHR_lights_punctual') ?? []);
    return [
      ...own.flatMap((light) => [light.getIntensity(), light.getRange() ?? 0]),
      root.listMaterials()[0].getEmissiveFactor()[0],
    ];
  };
  const near = (...values) => values.map((value) => expect.closeTo(value, 5));
  // At 2 m the lamp gives 100 lux, and in Godot half of its energy.
  expect(await lit([{ type: 'sun', direction: [0, -1, 0], illuminance: 1000 }, lamp])).toEqual(
    near(1, 0, 0.2, 200, Math.PI / 100),
  );
  expect(await lit([lamp])).toEqual(near(2, 200, Math.PI / 10));
});

test.each([
  ['a.obj', {}, 'OBJ holds no collision shapes for Godot'],
  ['a.glb', { units: 'mm' }, 'Godot takes metres with Y up'],
  ['a.glb', { levels: 2 }, 'Godot makes its own levels'],
])('the preset refuses %s with %j', async (file, options, cause) => {
  await expect(
    exported({ creations: { rock: ball() } }, file, { preset: 'godot', ...options }),
  ).rejects.toThrow(cause);
});
