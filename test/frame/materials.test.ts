import { encode } from 'fast-png';
import { expect, test, vi } from 'vitest';

import { PATTERN_NAMES } from '../../src/shared/materials/patterns';
import { differingPixels, openView } from '../support/view';

const NITS = 1000;
const SIDE = 32;
const SIZE = { width: SIDE, height: SIDE };
const FAR = 50;
const linear = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;

/** Rows of greys, or of pixels with three or four channels. Each is drawn as a block of 8 × 8. */
function png(rows, block = 8) {
  const wide = (list) => list.flatMap((each) => Array.from({ length: block }, () => each));
  const data = Uint8Array.from(wide(rows.map(wide)).flat(2));
  const [width, height] = [block * rows[0].length, block * rows.length];
  return encode({ width, height, data, channels: data.length / (width * height) });
}

const QUARTERS = [255, 188, 137, 99];
const FILES = { 'quarters.png': png([QUARTERS.slice(0, 2), QUARTERS.slice(2)]) };

/** A cube of 2 m whose front fills the picture. The sun on it makes white give `NITS`. */
function cube(material, { placement, sun = [0, 0, -1], origin = [0, 0, 0] } = {}) {
  const fov = (360 / Math.PI) * Math.atan(1 / (FAR - 1));
  return {
    materials: { paint: { color: '#fff', roughness: 1, specular: 0, ...material } },
    creations: {
      cube: { cell: 0.25, shapes: [{ shape: 'box', size: [2, 2, 2], material: 'paint' }] },
    },
    placements: [{ id: 1, creation: 'cube', position: origin, ...placement }],
    lights: [{ type: 'sun', direction: sun, illuminance: Math.PI * NITS, shadows: false }],
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: { position: origin.with(2, origin[2] + FAR), target: origin, fov } },
  };
}

const open = (world, files = FILES, options) => openView(world, { ...SIZE, files, ...options });
const albedoAt = async ({ viewer }, x = 16, y = 16) => (await viewer.probe(x, y)).luminance / NITS;

/** In reading order. */
async function quartersOf(view) {
  const found = [];
  for (const y of [8, 24]) for (const x of [8, 24]) found.push(await albedoAt(view, x, y));
  return found;
}

const near = (values) => values.map((value) => expect.closeTo(value, 1.7));
const UPRIGHT = { color: 'quarters.png', size: 2, offset: [-1, -1] };

test('an image stands upright and unmirrored on every side, and goes with its placement', async () => {
  const view = await open(cube({ texture: UPRIGHT }, { origin: [1e4, 0, -1e4] }));
  const [a, b, c, d] = QUARTERS.map(linear);
  for (const rotation of ['0,0,0', '0,90,0', '0,180,0', '0,-90,0', '90,0,0']) {
    await view.run(`world.set /placements/0 rotation [${rotation}]`);
    expect(await quartersOf(view), rotation).toEqual(near([a, b, c, d]));
  }
  await view.run('world.set /placements/0 rotation [0,0,90]');
  expect(await quartersOf(view)).toEqual(near([b, d, a, c]));
  await view.run(
    'world.set /placements/0 rotation [0,0,0]; world.set /placements/0 scale [-1,1,1]',
  );
  expect(await quartersOf(view)).toEqual(near([b, a, d, c]));
});

test("far away an image is the mean of its light, and where it is clear the material's colour shows", async () => {
  const files = {
    'checks.png': png(
      [
        [0, 255, 0],
        [255, 0, 255],
        [0, 0, 0],
      ],
      1,
    ),
    'veil.png': png(
      [
        [
          [255, 0, 0, 0],
          [0, 0, 0, 255],
        ],
      ],
      1,
    ),
  };
  const view = await open(cube({ texture: { color: 'checks.png', size: 0.01 } }), files);
  expect(await quartersOf(view)).toEqual(near([1 / 3, 1 / 3, 1 / 3, 1 / 3]));
  await view.run('world.set /materials/paint texture/color veil.png');
  expect(await albedoAt(view)).toBeCloseTo(0.5, 1.7);
});

test('a normal map turns the surface towards its red and green, either way up', async () => {
  const tilt = Math.PI / 6;
  const [aside, out] = [Math.sin(tilt), Math.cos(tilt)].map((part) => Math.round(128 + 127 * part));
  const files = {
    'n.png': png([
      [
        [aside, 128, out],
        [128, aside, out],
      ],
    ]),
  };
  const world = cube(
    { texture: { ...UPRIGHT, color: undefined, normal: 'n.png' } },
    { sun: [-1, -2, -2] },
  );
  const view = await open(world, files);
  const lit = (x, y) => (x * Math.sin(tilt) + 2 * y * Math.sin(tilt) + 2 * Math.cos(tilt)) / 3;
  expect((await quartersOf(view)).slice(0, 2)).toEqual(near([lit(1, 0), lit(0, 1)]));
  await view.run('world.set /materials/paint texture/normalGreen down');
  expect((await quartersOf(view)).slice(0, 2)).toEqual(near([lit(1, 0), lit(0, -1)]));
});

test('an even image gives what the plain number gives', async () => {
  const files = { 'packed.png': png([[[0, 102, 204]]]), 'grey.png': png([[188]]) };
  const plain = { color: '#bcbcbc', specular: 1, roughness: 0.4, metallic: 0.8, emission: 700 };
  const view = await open(cube(plain, { sun: [-0.2, 0, -1] }), files);
  const expected = await albedoAt(view);
  const texture = {
    color: 'grey.png',
    emission: 'grey.png',
    roughness: 'packed.png',
    metallic: 'packed.png',
  };
  await view.run(
    `world.set /materials paint ${JSON.stringify({ color: '#00f', roughness: 1, emission: 700 / linear(188), texture })}`,
  );
  expect((await view.run('world.materials')).images).toBe(2);
  expect((await albedoAt(view)) / expected).toBeCloseTo(1, 1.7);
});

test('bricks lie in a running bond of their size, with joints of their colour', async () => {
  const variation = {
    pattern: 'bricks',
    size: 1.5,
    joint: 0.2,
    color: '#000',
    variety: 0,
    bump: 0,
  };
  const view = await open(cube({ variation }));
  const column = async (x) => {
    let marks = '';
    for (const y of [4, 8, 12, 16, 20]) marks += (await albedoAt(view, x, y)) > 0.5 ? '#' : '-';
    return marks;
  };
  expect([await column(22), await column(16), await column(28)]).toEqual([
    '#-#-#',
    '#---#',
    '--#--',
  ]);
});

test('every pattern is its own, follows its seed, and is plain at an amount of 0', async () => {
  const world = cube({ color: '#999' });
  // One pipeline then has them all, as on a real GPU.
  for (const pattern of PATTERN_NAMES) world.materials[pattern] = { variation: { pattern } };
  const { viewer, run } = await open(world);
  const pictureOf = async (variation) => {
    await run(
      `world.set /materials/paint variation ${JSON.stringify({ size: 0.5, ...variation })}`,
    );
    return viewer.capture();
  };
  await run('world.temporal off');
  const seen = [await pictureOf({ pattern: 'none' })];
  for (const pattern of PATTERN_NAMES.slice(1)) {
    const picture = await pictureOf({ pattern });
    for (const other of [...seen, await pictureOf({ pattern, seed: 5 })])
      expect(differingPixels(picture, other), pattern).toBeGreaterThan(SIDE ** 2 / 4);
    expect(differingPixels(await pictureOf({ pattern, amount: 0, bump: 0 }), seen[0])).toBe(0);
    seen.push(picture);
  }
});

test('copies are alike until `copies` sets them apart, and each then keeps its look', async () => {
  const world = cube({ color: '#999', variation: { bump: 0 } });
  world.placements = [1, 2].map((id) => ({
    id,
    creation: 'cube',
    position: [id - 1.5, 0, 0.5],
    scale: 0.5,
  }));
  const view = await open(world);
  const both = async () => {
    const found = [[], []];
    for (const y of [10, 14, 18, 22])
      for (const i of [0, 1]) found[i].push(await albedoAt(view, 8 + 16 * i, y));
    return found;
  };
  const [left, right] = await both();
  expect(right).toEqual(near(left));
  await view.run('world.set /materials/paint variation/copies 1');
  const apart = await both();
  expect(apart[1]).not.toEqual(near(apart[0]));
  await view.run(
    'world.set /placements/0 position [0.5,0,0.5]; world.set /placements/1 position [-0.5,0,0.5]',
  );
  expect(await both()).toEqual([near(apart[1]), near(apart[0])]);
});

const shaderOf = (body) => `// How light it is.
@slider(0, 0.8) override level = 0.25;

fn material(spot: Spot, given: Look) -> Look {
  var look = given;
  ${body}
  return look;
}`;
const RIGHT_HALF = shaderOf('look.color *= select(1.0, level, spot.position.x > 0.0);');
const SHADED = { shader: { file: 'own.wgsl' } };

test('a shader has the last word, and its sliders compile nothing', async () => {
  const view = await open(cube({ ...SHADED, texture: UPRIGHT }), {
    ...FILES,
    'own.wgsl': RIGHT_HALF,
  });
  const [a, b, c, d] = QUARTERS.map(linear);
  expect(await quartersOf(view)).toEqual(near([a, b / 4, c, d / 4]));
  const compiled = vi.spyOn(view.viewer.device, 'createShaderModule');
  await view.run('world.set /materials/paint shader/sliders {"level": 2, "levl": 1}');
  expect(await quartersOf(view)).toEqual(near([a, 0.8 * b, c, 0.8 * d]));
  expect(compiled).not.toHaveBeenCalled();
  expect((await view.run('world.materials')).notes).toEqual([
    expect.stringContaining('slider "level" stays within 0 to 0.8'),
    expect.stringMatching(/no slider "levl".*"level"/),
  ]);
});

test('a save is shown, and a broken one names its line and loses nothing', async () => {
  const world = cube({
    shader: { file: 'own.wgsl', sliders: { level: 0.5 } },
    texture: { color: 'a.png' },
  });
  const view = await open(
    world,
    { 'own.wgsl': RIGHT_HALF, 'a.png': png([[255]]) },
    { watch: true },
  );
  const { scratch, run, link, host } = view;
  const written = structuredClone(host.edited.document);
  const shows = (albedo) =>
    vi.waitFor(async () => expect(await albedoAt(view, 24)).toBeCloseTo(albedo, 1.7), 30_000);
  await shows(0.5);
  scratch.write('a.png', png([[188]]));
  await shows(0.25);

  scratch.write('own.wgsl', shaderOf('for (var i = 0; i < 2; i++) { look.color = level; }'));
  await vi.waitFor(() => expect(link.materials.feed.faults).toHaveLength(1), 30_000);
  await expect(run('world.materials.reload')).rejects.toThrow(/"paint": own.wgsl:6:\d+: .*assign/);
  await shows(0.25);

  scratch.write('own.wgsl', shaderOf('look.color = vec3f(1.5 * level);'));
  await shows(0.75);
  expect(link.materials.feed.faults).toEqual([]);
  expect(host.edited.document).toEqual(written);
});

test('a loop with no end is ended, and what is no number gives way to the plain one', async () => {
  const body = `while spot.footprint > 0.0 { look.emission += level / 2.0; }
  look.color = vec3f(bitcast<f32>(0x7fc00000u + u32(level)));
  look.normal = vec3f();`;
  const view = await open(cube({ ...SHADED, color: '#bcbcbc' }), { 'own.wgsl': shaderOf(body) });
  expect(await albedoAt(view)).toBeCloseTo(linear(188) + 2048 / 8 / NITS, 1.7);
});

test('the starter shader compiles, and a missing image leaves the rest of its material', async () => {
  const view = await open(cube({ texture: { ...UPRIGHT, normal: 'gone.png' } }));
  expect(await albedoAt(view, 24, 8)).toBeCloseTo(linear(188), 1.7);
  await view.run('world.materials.new-shader paint');
  const { faults, programs } = await view.run('world.materials');
  expect(faults).toEqual([expect.stringMatching(/"paint": texture "gone.png"/)]);
  expect(programs).toMatchObject([
    { file: 'paint.wgsl', sliders: [{ name: 'cover' }, { name: 'size' }] },
  ]);
});

test('switched off, or with plain materials, it holds nothing and has no pass', async () => {
  const view = await open(cube({ texture: UPRIGHT }));
  const { viewer, run } = view;
  const passes = async () =>
    (await viewer.measure(1))[0].passes.filter(({ label }) => label.includes('materials'));
  expect(await passes()).toHaveLength(1);
  expect(await run('world.materials off')).toMatchObject({ running: false, bytes: 0 });
  expect(viewer.renderer.content.library.facts).toEqual({ bytes: 0, images: 0, shaders: 0 });
  expect([await passes(), await albedoAt(view, 24)]).toEqual([[], expect.closeTo(1, 1.7)]);
  await run('world.materials on');
  expect(await albedoAt(view, 24, 8)).toBeCloseTo(linear(188), 1.7);
  await run('world.set /materials paint {}');
  expect(await run('world.materials')).toMatchObject({
    reason: 'no material has an image, a pattern or a working shader',
    bytes: 0,
  });
  expect(viewer.renderer.content.library.facts.bytes).toBe(0);
});
