import { expect, test } from 'vitest';

import { LIMITS } from '../../src/shared/limits';
import { errorOf, floor, MATT, nitsOf, openLit, passesOf, setLights, UP } from '../support/lit';
import { differingPixels, town } from '../support/view';

const ALBEDO = ((0xbc / 255 + 0.055) / 1.055) ** 2.4;
const DOWN = [0, -1, 0];

test('a rough floor under a sun gives albedo × lux × cos ÷ π', async () => {
  const view = await openLit({ ...floor({ color: '#bcbcbc', roughness: 1 }), render: {} });
  for (const angle of [0, 0.8, 1.4]) {
    const direction = [Math.sin(angle), -Math.cos(angle), 0];
    await setLights(view, { type: 'sun', direction, illuminance: 1e5, color: '#ffd0a0' });
    expect(errorOf(await nitsOf(view), (ALBEDO * 1e5 * Math.cos(angle)) / Math.PI)).toBeLessThan(
      0.03,
    );
  }
});

test('a lamp follows the inverse square inside a quarter of its range, and gives nothing at its range', async () => {
  const view = await openLit(floor(MATT));
  const nitsFrom = async (height, rest) => {
    await setLights(view, { type: 'point', position: [0, height, 0], intensity: 500, ...rest });
    return nitsOf(view);
  };
  for (const height of [0.5, 4]) {
    const expected = 500 / height ** 2 / Math.PI;
    expect(errorOf(await nitsFrom(height, { range: 16 }), expected)).toBeLessThan(0.02);
  }
  expect(await nitsFrom(15.9, { range: 16 })).toBeGreaterThan(0);
  expect(await nitsFrom(16.001, { range: 16, intensity: 1e12 })).toBe(0);
});

test('a spot is a point light within its cone, fades to its edge, and gives nothing outside', async () => {
  const view = await openLit(floor(MATT));
  const shareAt = async (degrees, softness) => {
    const off = (degrees * Math.PI) / 180;
    const direction = [Math.sin(off), -Math.cos(off), 0];
    const position = [0, 2, 0];
    await setLights(view, {
      type: 'spot',
      position,
      direction,
      intensity: 400,
      angle: 60,
      softness,
    });
    return ((await nitsOf(view)) * Math.PI) / 100;
  };
  expect(await shareAt(59, 0)).toBeCloseTo(1, 2);
  expect(await shareAt(61, 1)).toBe(0);
  expect(await shareAt((Math.acos(0.75) * 180) / Math.PI, 1)).toBeCloseTo(0.5, 2);
});

test('lights and emission add up 10 km out, a hidden light gives nothing, and `world.lights off` leaves the emission', async () => {
  const origin = [1e4, 0, -1e4];
  const lamp = { type: 'point', position: [1e4, 2, -1e4], intensity: 400 * Math.PI };
  const world = floor({ ...MATT, emission: 7 }, origin);
  world.lights = [
    { ...lamp, hidden: true },
    { ...lamp, color: '#f00' },
    { type: 'sun', direction: DOWN, illuminance: 20 * Math.PI },
  ];
  const view = await openLit(world);
  expect(errorOf(await nitsOf(view), 127)).toBeLessThan(0.002);
  expect(await view.run('world.lights')).toMatchObject({ suns: 1, points: 1, hidden: 1 });
  await view.run('world.rename /lights/0 spare');
  expect(view.host.world.document.lights[0].name).toBe('spare');
  expect(await view.run('world.lights off')).toMatchObject({ running: false, bytes: 0 });
  expect(await nitsOf(view)).toBeCloseTo(7, 4);
  expect(await passesOf(view, 'lights')).toEqual([]);
});

test('a white ball matches an even sky, whatever it is made of, with ambient occlusion on', async () => {
  const finishes = [0, 0.5, 1].flatMap((roughness) =>
    [0, 0.5, 1].map((metallic) => ({ color: '#fff', roughness, metallic })),
  );
  const view = await openLit({
    materials: { white: MATT },
    creations: { ball: { cell: 0.1, shapes: [{ shape: 'sphere', radius: 1, material: 'white' }] } },
    sky: { type: 'uniform', luminance: 1000 },
    cameras: { main: { position: [0, 0, 4], fov: 30 } },
  });
  expect((await view.run('world.ao')).running).toBe(true);
  for (const finish of finishes) {
    await view.run(`world.set /materials white ${JSON.stringify(finish)}`);
    for (const x of [16, 30]) {
      const { hit, luminance } = await view.viewer.probe(x, 16);
      expect(hit).not.toBeNull();
      expect(errorOf(luminance, 1000)).toBeLessThan(0.03);
    }
  }
});

// The sky's light is weighted so that it always sums to 1. This holds the lobe itself to that.
test.each([
  [1, 1, 0],
  [0.7, 1, 60],
  [0.7, 0, 75],
])(
  'white of roughness %d and metallic %d, seen from %d°, returns all the light of a dome of lamps',
  async (roughness, metallic, degrees) => {
    const [count, far, tilt] = [2000, 1000, (degrees * Math.PI) / 180];
    const world = floor({ color: '#fff', roughness, metallic });
    world.cameras.main.position = [30 * Math.sin(tilt), 30 * Math.cos(tilt), 0];
    world.lights = Array.from({ length: count }, (_, i) => {
      const [y, turn] = [(i + 0.5) / count, i * Math.PI * (3 - Math.sqrt(5))];
      const flat = Math.sqrt(1 - y * y);
      const position = [flat * Math.cos(turn), y, flat * Math.sin(turn)].map((v) => v * far);
      return {
        type: 'point',
        position,
        intensity: (2 * Math.PI * far ** 2) / count,
        range: 100 * far,
      };
    });
    const { viewer } = await openLit(world, { width: 3, height: 3 });
    expect(errorOf((await viewer.probe(1, 1)).luminance, 1)).toBeLessThan(0.03);
  },
);

/** Small lamps all over a town and behind its camera, in more than one block of the masks. */
function litTown() {
  const spread = (i, step) => (i * step) % 1;
  const world = town(9);
  world.creations.ground = floor(MATT).creations.floor;
  world.materials.floor = MATT;
  world.placements.push({ id: 9, creation: 'ground', position: [0, -2, 0] });
  const lights = Array.from({ length: 1100 }, (_, i) => ({
    position: [40 * spread(i, 0.819) - 20, 0.1 + spread(i, 0.671), 40 * spread(i, 0.5497) - 20],
    intensity: 5,
    range: 0.5 + 2 * spread(i, 0.618),
    color: ['#f42', '#4f2', '#24f'][i % 3],
    ...(i % 2 === 0
      ? { type: 'point' }
      : { type: 'spot', direction: [Math.sin(i), -0.5, Math.cos(i)], angle: 5 + (i % 170) }),
  }));
  return { ...world, lights, sky: { type: 'uniform', luminance: 0 }, render: floor(MATT).render };
}

test('selecting among 1,100 lamps changes no pixel, through a lens or with parallel rays', async () => {
  const { viewer, run } = await openLit(litTown(), { width: 64, height: 48 });
  const raised = { position: [3, 9, 8], target: [0, 0, -4], fov: 50 };
  for (const pose of [viewer.state().pose, { ...raised, ortho: true }]) {
    viewer.change({ pose, cull: 'frustum' });
    const selected = await viewer.capture();
    expect(new Set(new Uint32Array(selected.rgba.buffer)).size).toBeGreaterThan(500);
    const [select, bin] = (await passesOf({ viewer }, 'lights')).map(({ counters }) => counters);
    expect(select['lamps.outside']).toBeGreaterThan(400);
    expect(bin['lamps.binned'] / bin.tiles).toBeLessThan(150);
    await run('world.cull off');
    expect(differingPixels(selected, await viewer.capture())).toBe(0);
  }
});

test('past the limit, the faintest lamps are left out, and a warning says so', async () => {
  const world = floor(MATT);
  const aside = { type: 'point', position: [99, 1, 0], intensity: 2, range: 1 };
  world.lights = [
    { type: 'point', position: UP, intensity: 1, range: 50 },
    ...Array.from({ length: LIMITS.lampsShaded - 1 }, () => aside),
    { type: 'point', position: UP, intensity: 10 * Math.PI, range: 50 },
  ];
  const view = await openLit(world);
  expect(await nitsOf(view)).toBeCloseTo(10, 2);
  expect(await view.run('world.lights')).toMatchObject({ points: LIMITS.lampsShaded, leftOut: 1 });
  expect(view.host.problems).toEqual([
    { severity: 'warning', message: expect.stringContaining('the faintest 1 light:') },
  ]);
});
