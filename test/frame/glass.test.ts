import { expect, test } from 'vitest';

import { differingPixels, openView } from '../support/view';

const SKY = 1000;
const SIZE = { width: 65, height: 33 };
const GREY = ((128 / 255 + 0.055) / 1.055) ** 2.4;
const TWO_FACES = (1 - 0.04) ** 2;

const pane = (thickness, rest) => ({
  shape: 'box',
  size: [1, 1, thickness],
  material: 'glass',
  ...rest,
});

/** A glowing wall, 3 m behind the origin, in the dark: all that the glass shows has come through it. */
function lightBox(shapes, { glass = {}, origin = [0, 0, 0], placement } = {}) {
  const at = (...point) => point.map((value, i) => value + origin[i]);
  return {
    materials: {
      glass: { color: '#808080', roughness: 0, glass: { depth: 0.2 }, ...glass },
      glow: { color: '#fff', emission: SKY, specular: 0 },
    },
    creations: {
      wall: { cell: 0.25, shapes: [{ shape: 'box', size: [9, 9, 1], material: 'glow' }] },
      thing: { cell: 0.04, shapes },
    },
    placements: [
      { id: 1, creation: 'wall', position: at(0, 0, -3.5) },
      { id: 2, creation: 'thing', position: origin, ...placement },
    ],
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: { position: at(0, 0, 4), target: origin, fov: 20 } },
  };
}

const centreOf = async ({ viewer }) => (await viewer.probe(32, 16)).luminance / SKY;

test('apart from its two Fresnel losses, glass twice as thick transmits the square', async () => {
  const view = await openView(lightBox([pane(0.2, { id: 'pane' })]), SIZE);
  const thin = (await centreOf(view)) / TWO_FACES;
  await view.run('world.set /creations/thing/shapes/0 size [1, 1, 0.4]');
  const thick = (await centreOf(view)) / TWO_FACES;
  expect(thin / GREY).toBeCloseTo(1, 2);
  expect(thick / thin ** 2).toBeCloseTo(1, 2);
});

test.each([
  ['two panes', [pane(0.1), pane(0.1, { position: [0, 0, 1] })], {}, GREY * TWO_FACES ** 2],
  [
    'a hollow',
    [pane(0.6), { shape: 'box', size: [0.6, 0.6, 0.4], blend: 'subtract' }],
    {},
    GREY * TWO_FACES ** 2,
  ],
  [
    'a mirrored, stretched copy',
    [pane(0.1)],
    { placement: { scale: [-1, 1, 2] } },
    GREY * TWO_FACES,
  ],
  ['10 km out', [pane(0.2)], { origin: [1e4, 0, -1e4] }, GREY * TWO_FACES],
  [
    'what is sunk into it',
    [pane(0.8), pane(0.8, { material: 'glow', position: [0, 0, -0.2] })],
    {},
    GREY * 0.96,
  ],
  ['what it rests on', [pane(0.2, { position: [0, 0, -2.9] })], {}, GREY * 0.96],
  ['what it all but touches', [pane(0.2, { position: [0, 0, -2.898] })], {}, GREY * 0.96],
  ['an eye within it', [pane(0.8, { position: [0, 0, 4.2] })], {}, GREY * 0.96],
  [
    'diamond',
    [pane(0.2)],
    { glass: { color: '#fff', glass: { ior: 2.4 } } },
    (1 - (1.4 / 3.4) ** 2) ** 2,
  ],
])('the thickness is summed along the ray: %s', async (_, shapes, options, share) => {
  expect((await centreOf(await openView(lightBox(shapes, options), SIZE))) / share).toBeCloseTo(
    1,
    2,
  );
});

test('clear glass vanishes under an even sky, since it reflects what it does not let through', async () => {
  const world = lightBox([{ shape: 'sphere', radius: 0.6, material: 'glass' }], {
    glass: { color: '#fff' },
  });
  const { viewer } = await openView(
    { ...world, placements: world.placements.slice(1), sky: { type: 'uniform', luminance: SKY } },
    SIZE,
  );
  for (const x of [32, 38, 43, 45]) {
    const { hit, luminance } = await viewer.probe(x, 16);
    expect(hit.id).toBe(2);
    expect(Math.abs(luminance / SKY - 1)).toBeLessThan(0.03);
  }
});

test('a slab at 45° shifts what is behind it as Snell says, and a ball turns it over', async () => {
  const world = lightBox([{ ...pane(0.6), size: [3, 1, 0.6], rotation: [0, 45, 0] }], {
    glass: { color: '#fff' },
  });
  // The wall covers all that is to the right of the middle.
  world.placements[0].position = [4.5, 0, -3.5];
  world.cameras.main = { position: [0, 0, 40], fov: 1 };
  const { viewer, run } = await openView(world, SIZE);
  const isLit = async (metres) => {
    const perPixel = (2 * 43 * Math.tan(Math.PI / 360)) / SIZE.height;
    return (await viewer.probe(Math.round(32 + metres / perPixel), 16)).luminance > SKY / 2;
  };
  const inner = Math.asin(Math.SQRT1_2 / 1.5);
  const shift = (0.6 * Math.sin(Math.PI / 4 - inner)) / Math.cos(inner);
  expect([await isLit(shift - 0.03), await isLit(shift + 0.03)]).toEqual([false, true]);

  await run(
    'world.set /creations/thing shapes [{"shape": "sphere", "radius": 0.5, "material": "glass"}]',
  );
  expect([await isLit(-0.1), await isLit(0.1)]).toEqual([true, false]);
});

test('glass is picked and outlined, is the same under any culling, and is opaque when switched off', async () => {
  const view = await openView(lightBox([pane(0.2)]), SIZE);
  const { viewer, run } = view;
  const { hit } = await viewer.probe(32, 16);
  expect(hit).toMatchObject({ id: 2, material: 'glass', distance: expect.closeTo(3.9, 3) });
  expect((await viewer.probe(2, 16)).hit.id).toBe(1);

  const culled = await viewer.capture();
  const plain = await viewer.captureNext();
  viewer.change({ hovered: 2 });
  expect(differingPixels(plain, await viewer.captureNext())).toBeGreaterThan(80);
  await run('world.cull off');
  expect(differingPixels(culled, await viewer.capture())).toBe(0);

  expect((await run('world.glass')).bytes).toBeGreaterThan(0);
  expect(await run('world.glass off')).toMatchObject({ running: false, bytes: 0 });
  expect(await centreOf(view)).toBe(0);
  const [{ passes }] = await viewer.measure(1);
  expect(passes.filter(({ label }) => label.includes('glass'))).toEqual([]);
});

test('a material becomes glass and back in an open world, and its tuning bakes nothing', async () => {
  const world = lightBox([pane(0.2), pane(0.2, { material: 'glow', position: [2, 0, 0] })], {
    glass: { glass: undefined },
  });
  const view = await openView(world, SIZE);
  const bakes = () => view.host.bakery.bakes.parts.map(({ key, bake }) => [key, bake.id]);
  expect((await view.run('world.glass')).reason).toBe('nothing is made of glass');
  await view.run('world.set /materials/glass glass {"depth": 0.1}');
  const before = bakes();
  expect(before.map(([key]) => key)).toEqual(['wall', 'thing', 'thing/glass']);
  await view.run('world.set /materials/glass glass/depth 0.2');
  expect(bakes()).toEqual(before);
  expect((await centreOf(view)) / (GREY * TWO_FACES)).toBeCloseTo(1, 2);
  await view.run('world.undo; world.undo');
  expect(await centreOf(view)).toBe(0);
});

test('glass casts no shadow, unless it is switched off', async () => {
  const world = lightBox([{ ...pane(0.2), position: [2, 0, -1] }]);
  world.materials.glow = { color: '#fff', specular: 0 };
  world.lights = [{ type: 'sun', direction: [-1, 0, -1], illuminance: SKY * Math.PI * Math.SQRT2 }];
  const view = await openView(world, SIZE);
  expect(await centreOf(view)).toBeCloseTo(1, 1);
  await view.run('world.glass off');
  expect(await centreOf(view)).toBe(0);
});
