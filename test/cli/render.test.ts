/** The frame on Dawn, judged by its pixels. With no adapter these fail. */
import { decode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';

import { pixelOf, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
afterAll(scratch.remove);

/** Seen straight down from 10 m, through a 101-pixel square, a metre of the floor is ten pixels. */
const FLOOR = {
  materials: {
    matte: { color: '#bcbcbc', roughness: 1, specular: 0 },
    red: { color: '#f00' },
    lamp: { color: '#f80', emission: 500 },
  },
  creations: {
    floor: {
      cell: 0.5,
      shapes: [{ shape: 'box', size: [8, 2, 8], position: [0, -1, 0], material: 'matte' }],
    },
    block: {
      cell: 0.25,
      shapes: [{ shape: 'box', size: [1, 1, 1], position: [2, 0.5, 0], material: 'red' }],
    },
  },
  placements: [{ id: 0, creation: 'floor' }],
  sky: { type: 'uniform', luminance: 0 },
  render: { indirect: { enabled: false } },
  cameras: {
    above: { position: [0, 10, 0], target: [0, 0, 0], fov: (360 / Math.PI) * Math.atan(0.505) },
  },
};
const ALBEDO = 0.5029;
const SUN = { type: 'sun', direction: [-1, -1, 0], illuminance: 1000 };
const withBlock = (rest) => [...FLOOR.placements, { id: 4294967294, creation: 'block', ...rest }];

function run(changes, commands) {
  scratch.write('w.json', { ...FLOOR, ...changes });
  const { status, stdout, stderr } = scratch.kiln([
    'run',
    'w.json',
    '--size',
    '101x101',
    '--json',
    '-c',
    commands,
  ]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('--quality sets the preset that a view starts with', () => {
  scratch.write('w.json', FLOOR);
  const flagged = (preset) =>
    scratch.kiln(['run', 'w.json', '--quality', preset, '--json', '-c', 'world.quality']);
  expect(JSON.parse(flagged('ultra').stdout)).toMatchObject([{ quality: 'ultra', samples: 64 }]);
  expect(flagged('best').status).toBe(2);
});

const pixels = (changes, ...places) =>
  run(changes, places.map(([x, y]) => `world.pixel ${x} ${y}`).join(';'));
const about = (value) =>
  expect.toSatisfy((got) => Math.abs(got / value - 1) < 0.005, `within 0.5% of ${value}`);

test('a sunlit floor gives albedo × lux × cos ÷ π nits, at its distance along the ray', () => {
  const luminance = about((ALBEDO * 1000 * Math.SQRT1_2) / Math.PI);
  expect(pixels({ lights: [SUN] }, [50, 50], [80, 50], [0, 0])).toEqual([
    { id: 0, depth: expect.closeTo(10, 3), luminance },
    { id: 0, depth: expect.closeTo(Math.hypot(10, 3), 3), luminance },
    { id: null, depth: null, luminance: 0 },
  ]);
});

test('a block hides the floor and shadows it, mirrored or not', () => {
  const [top, shadow] = pixels({ lights: [SUN], placements: withBlock() }, [72, 50], [60, 50]);
  expect([top.id, shadow]).toMatchObject([4294967294, { id: 0, luminance: 0 }]);
  const [mirrored] = pixels(
    { lights: [SUN], placements: withBlock({ scale: [-1, 1, 1] }) },
    [28, 50],
  );
  expect(mirrored).toMatchObject({ id: top.id, depth: expect.closeTo(top.depth, 3) });
  expect(mirrored.luminance).toBeGreaterThan(40);
});

test('a lamp follows the inverse square, and a spot ends at its angle', () => {
  const lamp = { position: [0, 2, 0], intensity: 100, range: 100 };
  const nitsAt = (x) => about((ALBEDO * 100 * 2) / Math.hypot(2, x) ** 3 / Math.PI);
  const luminances = (light) =>
    pixels({ lights: [light] }, [50, 50], [80, 50]).map(({ luminance }) => luminance);
  expect(luminances({ type: 'point', ...lamp })).toEqual([nitsAt(0), nitsAt(3)]);
  expect(luminances({ type: 'spot', ...lamp, direction: [0, -1, 0], angle: 40 })).toEqual([
    nitsAt(0),
    0,
  ]);
});

test('the sky and emission are in nits, whatever their colour', () => {
  const sky = { type: 'uniform', luminance: 200, color: '#fff' };
  expect(pixels({ sky }, [0, 0], [50, 50]).map(({ luminance }) => luminance)).toEqual([
    about(200),
    about(200 * ALBEDO),
  ]);
  expect(
    pixels({ materials: { ...FLOOR.materials, matte: FLOOR.materials.lamp } }, [50, 50])[0]
      .luminance,
  ).toEqual(about(500));
});

test('view.camera reads, sets, pans and orbits the pose', () => {
  const [start, set, panned, pixel, orbited] = run(
    {},
    'view.camera; view.camera set [0, -0.5, 9] [0, -0.5, 0] 30; view.camera pan 1 0 2; world.pixel 50 50; view.camera orbit 90',
  );
  expect(start).toEqual(FLOOR.cameras.above);
  expect(set).toEqual({ position: [0, -0.5, 9], target: [0, -0.5, 0], fov: 30 });
  expect(panned).toMatchObject({ position: [1, -0.5, 7], target: [1, -0.5, -2] });
  expect(pixel.depth).toBeCloseTo(3, 3);
  expect(orbited.position).toEqual([10, -0.5, -2].map((x) => expect.closeTo(x, 9)));
});

test('a world with no camera, lights or sky is framed in daylight', () => {
  const plain = {
    cameras: undefined,
    sky: undefined,
    placements: [{ creation: 'block', position: [500, 0, -90] }],
  };
  const [centre, corner] = pixels(plain, [50, 50], [0, 0]);
  expect([centre.id, corner.id]).toEqual([1, null]);
  expect(centre.luminance).toBeGreaterThan(1000);
});

test('render writes the lit picture and each debug view, the same every time', () => {
  scratch.write('w.json', { ...FLOOR, lights: [SUN], placements: withBlock() });
  const render = (...flags) => {
    const { status, stderr } = scratch.kiln([
      'render',
      'w.json',
      '-o',
      'a b.png',
      '--size',
      '101x101',
      '--camera',
      'above',
      ...flags,
    ]);
    expect(status, stderr).toBe(0);
    const picture = decode(scratch.read('a b.png'));
    return {
      data: picture.data,
      floor: pixelOf(picture, 30, 50),
      block: pixelOf(picture, 72, 50),
      sky: pixelOf(picture, 0, 0),
    };
  };
  const lit = render();
  expect(lit.block[0]).toBeGreaterThan(3 * lit.block[1]);
  expect(lit.floor).toEqual(new Array(3).fill(lit.floor[0]));
  expect(render().data).toEqual(lit.data);

  const half = expect.toSatisfy((level) => level === 127 || level === 128);
  expect(render('--view', 'normal')).toMatchObject({ floor: [half, 255, half], sky: [0, 0, 0] });
  const depth = render('--view', 'depth');
  expect(depth.block[0]).toBeGreaterThan(depth.floor[0]);
  const materials = render('--view', 'material-id');
  expect(materials.block).not.toEqual(materials.floor);
});

test('a sunlit red wall tints the floor, in a still and in the reference, unless it is left out', () => {
  const sun = { ...SUN, direction: [1, -1, 0] };
  const wall = { id: 1, creation: 'block', scale: [1, 3, 6] };
  const render = { indirect: { spacing: 3 }, bloom: { enabled: false } };
  scratch.write('w.json', {
    ...FLOOR,
    lights: [sun],
    placements: [...FLOOR.placements, wall],
    render,
  });
  const floorWith = (...flags) => {
    const args = ['render', 'w.json', '-o', 'a.png', '--size', '11x11', '--camera', 'above'];
    const { status, stderr } = scratch.kiln([...args, '--view', 'indirect', ...flags]);
    expect(status, stderr).toBe(0);
    const [red, green] = pixelOf(decode(scratch.read('a.png')), 5, 5);
    return red - green;
  };
  expect(floorWith()).toBeGreaterThan(30);
  expect(floorWith('--reference', '--paths', '60')).toBeGreaterThan(30);
  expect(floorWith('--no-indirect')).toBe(0);
});
