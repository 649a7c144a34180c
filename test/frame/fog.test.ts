import { expect, test } from 'vitest';

import { openView } from '../support/view';

const SIZE = { width: 33, height: 33 };
const GLOW = 1000;
const SMOKE = { color: '#000', softness: 0 };

/** In the dark, a wall that glows 10 m ahead of the eye. */
function wallBehind(rest, { origin = [0, 0, 0], emission = GLOW } = {}) {
  const at = (...point) => point.map((value, i) => value + origin[i]);
  return {
    materials: { wall: { color: emission ? '#fff' : '#000', emission, specular: 0 } },
    creations: {
      wall: { cell: 0.5, shapes: [{ shape: 'box', size: [20, 20, 1], material: 'wall' }] },
    },
    placements: [{ id: 1, creation: 'wall', position: at(0, 0, -10.5) }],
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: { position: origin, target: at(0, 0, -10), fov: 30 } },
    ...rest,
  };
}

const nitsAt = async ({ viewer }, x = 16, y = 16) => (await viewer.probe(x, y)).luminance;
const depthAt = async (view) => -Math.log((await nitsAt(view)) / GLOW);
const set = (view, key, value) => view.run(`world.set "" ${key} ${JSON.stringify(value)}`);

function integral(integrand, length, steps = 2000) {
  let sum = 0;
  for (let i = 0; i < steps; i++) sum += integrand(((i + 0.5) * length) / steps);
  return (sum * length) / steps;
}

test('height fog hides by the integral of its density, up, down and along its top, 10 km out', async () => {
  const fog = { density: 0.2, height: 10_001, falloff: 1.5, color: '#000' };
  const view = await openView(wallBehind({ fog }, { origin: [1e4, 1e4, 0] }), SIZE);
  for (const [from, to] of [
    [0, 0],
    [1, 1],
    [3, 3],
    [-2, 6],
    [5, -3],
    [6, 2],
  ]) {
    const pose = { position: [1e4, 1e4 + from, 0], target: [1e4, 1e4 + to, -10], fov: 30 };
    view.viewer.change({ pose });
    const length = Math.hypot(10, to - from);
    const densityAt = (along) =>
      0.2 * Math.exp(-Math.max(from + ((to - from) * along) / length - 1, 0) / 1.5);
    expect(await depthAt(view)).toBeCloseTo(integral(densityAt, length), 2);
  }
});

test('a volume hides by the length of the ray within it', async () => {
  const box = { ...SMOKE, size: [2, 2, 2], position: [0, 0, -5], density: 0.5 };
  const view = await openView(wallBehind({ fogVolumes: [box] }), SIZE);
  // So narrow that the pixels which are filtered together have one chord.
  const pose = { position: [0, 0, 0], target: [0, 0, -10], fov: 1 };
  view.viewer.change({ pose });
  for (const [name, volumes, metres] of [
    ['a box', [box], 2],
    ['turned', [{ ...box, rotation: [0, 45, 0] }], 2 * Math.SQRT2],
    ['mirrored and stretched', [{ ...box, scale: [-1, 1, 2] }], 4],
    ['a ball, off centre', [{ ...box, shape: 'ellipsoid', position: [0.6, 0, -5] }], 1.6],
    ['around the eye', [{ ...box, position: [0, 0, 0.5] }], 0.5],
    ['sunk into the wall', [{ ...box, position: [0, 0, -10.5] }], 0.5],
    ['overlapping', [box, { ...box, position: [0, 0, -6] }, { ...box, scale: 0.5 }], 5],
    ['soft', [{ ...box, softness: 1 }], 1],
    [
      'beside the ray, or hidden',
      [
        { ...box, position: [1.1, 0, -5] },
        { ...box, hidden: true },
      ],
      0,
    ],
  ]) {
    await set(view, 'fogVolumes', volumes);
    expect(await depthAt(view), name).toBeCloseTo(0.5 * metres, 2);
  }
  await set(view, 'fogVolumes', [{ ...box, position: [0, 0, 3] }]);
  view.viewer.change({ pose: { ...pose, ortho: true } });
  expect(await depthAt(view), 'behind a parallel eye').toBeCloseTo(1, 2);
});

test('volumes cover each other in order of distance, and noise thins one by its seed', async () => {
  const smoke = { ...SMOKE, size: [2, 2, 2], position: [0, 0, -3], density: 0.5 };
  const flame = { ...smoke, color: '#fff', emission: GLOW, position: [0, 0, -6] };
  const view = await openView(wallBehind({ fogVolumes: [flame, smoke] }, { emission: 0 }), SIZE);
  const alone = GLOW * (1 - Math.exp(-1));
  expect((await nitsAt(view)) / alone).toBeCloseTo(Math.exp(-1), 2);
  await view.run('world.set /fogVolumes/1 position [0, 0, -9]');
  expect((await nitsAt(view)) / alone).toBeCloseTo(1, 2);
  await view.run('world.set /fogVolumes/0 noise 1; world.set /fogVolumes/0 noiseSize 0.5');
  const wispy = await nitsAt(view);
  expect(wispy / alone).toBeLessThan(0.95);
  await view.run('world.set /fogVolumes/0 seed 7');
  expect(Math.abs((await nitsAt(view)) / wispy - 1)).toBeGreaterThan(0.02);
});

test('white fog of any kind vanishes under an even sky, with glass in it', async () => {
  const world = wallBehind({
    sky: { type: 'uniform', luminance: GLOW },
    fog: { density: 0.1, falloff: 2 },
    fogVolumes: [
      { position: [0, 0, -3], density: 0.3, noise: 0.8 },
      { position: [1, 0, -6], density: 1e4, shape: 'ellipsoid', size: [1, 1, 1] },
    ],
  });
  world.materials.wall = { color: '#fff', roughness: 0, glass: { depth: 1 } };
  world.placements[0] = { creation: 'wall', position: [0, 0, -4], scale: [0.05, 0.05, 0.2] };
  const view = await openView(world, SIZE);
  for (const [x, y] of [
    [16, 16],
    [26, 16],
    [2, 2],
    [2, 30],
  ])
    expect((await nitsAt(view, x, y)) / GLOW).toBeCloseTo(1, 2);

  // Only what is behind the glass is tinted by it.
  await view.run(
    'world.set /materials/wall color "#000"; world.set /materials/wall glass/depth 0.01',
  );
  await view.run('world.set /fogVolumes/0 hidden true');
  const left = Math.exp(-0.1 * 3.9);
  expect((await nitsAt(view)) / GLOW).toBeCloseTo(1 - left + 0.04 * left, 2);
});

test("fog scatters a sun's lux, none of it in shadow, and none through a wall", async () => {
  const lights = [{ type: 'sun', direction: [0, -1, 0], illuminance: 4 * Math.PI * GLOW }];
  const medium = { density: 0.05, glow: 0 };
  const world = wallBehind({ lights, fog: { ...medium, height: 50 } }, { emission: 0 });
  const roof = { position: [0, 3, -10], rotation: [90, 0, 0], scale: [1, 0.5, 1] };
  world.placements.push({ id: 2, creation: 'wall', ...roof, hidden: true });
  const view = await openView(world, SIZE);
  const shareAt = async (...place) => (await nitsAt(view, ...place)) / GLOW;
  const opacity = (metres) => 1 - Math.exp(-0.05 * metres);
  expect((await shareAt()) / opacity(10)).toBeCloseTo(1, 1.5);
  await view.run('world.set 2 hidden false');
  expect((await shareAt()) / opacity(5)).toBeCloseTo(1, 0.6);
  await view.run('world.set 2 position [0, 3, -2.2]; world.set 2 scale [1, 0.8, 1]');
  expect(await shareAt()).toBeLessThan(1e-3);

  await view.run('world.unset "" fog');
  await set(view, 'fogVolumes', [
    { ...medium, softness: 0, size: [1, 0.2, 2], position: [0, 0, -5] },
  ]);
  expect(await shareAt()).toBe(0);
  await view.run('world.set 2 hidden true');
  expect((await shareAt()) / opacity(2)).toBeCloseTo(1, 1.5);
});

test("a lamp's glow is the integral of the inverse square, in height fog and in a volume", async () => {
  const lamp = {
    type: 'point',
    position: [0.5, 0, -4],
    intensity: 100,
    range: 100,
    shadows: false,
  };
  const medium = { density: 0.01, glow: 0 };
  const world = wallBehind({ lights: [lamp], fog: { ...medium, height: 50 } }, { emission: 0 });
  const view = await openView(world, SIZE);
  const sourceAt = (along) => 100 / (4 * Math.PI * (0.25 + (along - 4) ** 2));
  const expected = integral((along) => 0.01 * Math.exp(-0.01 * along) * sourceAt(along), 10);
  expect((await nitsAt(view)) / expected).toBeCloseTo(1, 0.7);

  await view.run('world.unset "" fog');
  await set(view, 'fogVolumes', [
    { ...medium, softness: 0, size: [4, 4, 1], position: [0, 0, -4] },
  ]);
  const within = integral((along) => 0.01 * sourceAt(3.5 + along), 1);
  expect((await nitsAt(view)) / within).toBeCloseTo(1, 0.7);
});

test('of too many volumes the nearest are drawn and the rest are named, and no fog has no cost', async () => {
  const sheet = (z) => ({ ...SMOKE, size: [1, 1, 0.1], position: [0, 0, z] });
  const ahead = Array.from({ length: 34 }, (_, i) => sheet(-9 + i / 5));
  const fogVolumes = [{ ...ahead[0], name: 'far' }, ...ahead.slice(1), sheet(2)];
  const view = await openView(wallBehind({ fogVolumes }), SIZE);
  const { viewer, link, run } = view;
  expect(await depthAt(view)).toBeCloseTo(32 * 0.1 * 0.25, 2);
  expect(await run('world.fog')).toMatchObject({
    volumes: 35,
    drawn: 32,
    leftOut: ['/fogVolumes/1', 'far'],
  });
  expect(link.problems).toEqual([
    { severity: 'warning', message: expect.stringContaining('35 fog volumes') },
  ]);

  const passesOfFog = async () =>
    (await viewer.measure(1))[0].passes.filter(({ label }) => label.includes('fog'));
  expect(await passesOfFog()).toHaveLength(2);
  expect(await run('world.fog off')).toMatchObject({ running: false, bytes: 0 });
  expect([await passesOfFog(), await depthAt(view)]).toEqual([[], expect.closeTo(0, 3)]);
  await run('world.fog auto; world.unset "" fogVolumes');
  expect((await run('world.fog')).reason).toBe('the world has none');
  expect(link.problems).toEqual([]);
});
