/** Rooms in which bounced light is measured. */
import type { Vector } from '../../src/shared/geometry/vector';
import { cave } from '../worlds';

const matt = (color: string): object => ({ color, specular: 0 });

export function box(min: Vector, max: Vector, more: object = {}): object {
  const size = max.map((high, i) => high - min[i]);
  return { shape: 'box', size, position: min.map((low, i) => low + size[i] / 2), ...more };
}

export function hollow(min: Vector, max: Vector, more: object = {}): object {
  return box(min, max, { blend: 'subtract', ...more });
}

const SUN = { type: 'sun', direction: [-0.55, -0.7, -0.45], illuminance: 100_000 };
const SKY = { type: 'uniform', luminance: 5000 };

function groundOf(half: number): object {
  return {
    cell: 0.25,
    shapes: [box([-half, -0.6, -half], [half, 0, half], { material: 'earth' })],
  };
}

/** 4 m within, with walls of 20 cm, on sunlit ground. Its floor is at 0.2 m. */
export function sealedRoom(transform: object = {}, ground = 7): Record<string, unknown> {
  const shapes = [
    box([-2.2, 0, -2.2], [2.2, 4.4, 2.2], { material: 'plaster' }),
    hollow([-2, 0.2, -2], [2, 4.2, 2]),
  ];
  return {
    materials: { plaster: matt('#bcbcbc'), earth: matt('#999') },
    creations: { ground: groundOf(ground), room: { cell: 0.08, shapes } },
    placements: [
      { id: 1, creation: 'ground' },
      { id: 2, creation: 'room', ...transform },
    ],
    sky: SKY,
    lights: [SUN],
    cameras: {
      main: { position: [-1.6, 1.8, 1.6], target: [2, 1.8, -2], fov: 80 },
      outside: { position: [8, 5, 8], target: [0, 2, 0], fov: 40 },
    },
  };
}

/** A hundredth of the usual measures, in metres. Its light is a panel that glows. */
function cornell(): object {
  const paint = (min: Vector, max: Vector, material: string): object =>
    box(min, max, { blend: 'paint', material });
  const block = (height: number, x: number, z: number, turn: number): object => ({
    cell: 0.06,
    shapes: [
      {
        shape: 'box',
        size: [1.65, height, 1.65],
        position: [x, height / 2, z],
        rotation: [0, turn, 0],
        material: 'white',
      },
    ],
  });
  const walls = [
    box([-2.95, -0.2, -2.95], [2.95, 5.7, 2.75], { material: 'white' }),
    hollow([-2.75, 0, -2.75], [2.75, 5.5, 3]),
    paint([-3, 0.01, -2.74], [-2.74, 5.49, 3], 'red'),
    paint([2.74, 0.01, -2.74], [3, 5.49, 3], 'green'),
  ];
  return {
    materials: {
      ...{ white: matt('#dedede'), red: matt('#d04038'), green: matt('#68b355') },
      panel: { ...matt('#fff2e0'), emission: 3000 },
    },
    creations: {
      walls: { cell: 0.08, shapes: walls },
      tall: block(3.3, -0.9, -0.75, 17),
      short: block(1.65, 0.9, 1.1, -17),
      panel: {
        cell: 0.03,
        shapes: [box([-0.65, 5.43, -0.52], [0.65, 5.53, 0.52], { material: 'panel' })],
      },
    },
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: { position: [0, 2.75, 10.5], target: [0, 2.75, 0], fov: 38 } },
  };
}

/** Two rooms below and one above, with a stair, windows for the sun, and a lamp in the back room. */
function house(): object {
  const windows = [0.9, 3.8].flatMap((y) => [
    hollow([-3.2, y, 2.8], [-1.6, y + 1.3, 3.4]),
    hollow([1.4, y, 2.8], [3, y + 1.3, 3.4]),
    hollow([3.8, y, -0.2], [4.4, y + 1.3, 1.6]),
  ]);
  const steps = Array.from({ length: 13 }, (_, i) =>
    box([-0.4 + 0.27 * i, 0, -3.05], [4.05, 0.1 + (2.9 * (i + 1)) / 14, -2], { material: 'wood' }),
  );
  const shell = [
    box([-4.2, -0.1, -3.2], [4.2, 5.9, 3.2], { material: 'plaster' }),
    hollow([-4, 0.1, -3], [-1.1, 2.8, 3]),
    hollow([-0.9, 0.1, -3], [4, 2.8, 3]),
    hollow([-4, 3, -3], [4, 5.7, 3]),
    hollow([-1.3, 0.1, -0.5], [-0.7, 2.2, 0.5]),
    hollow([0.4, 2.6, -3], [4, 3.2, -2]),
    ...windows,
    ...[0.1, 3].map((y) =>
      box([-4, y - 0.05, -3], [4, y + 0.03, 3], { blend: 'paint', material: 'wood' }),
    ),
    ...steps,
  ];
  const legs = [-0.65, 0.65].flatMap((x) =>
    [-0.35, 0.35].map((z) => box([x - 0.04, 0, z - 0.04], [x + 0.04, 0.7, z + 0.04])),
  );
  return {
    materials: {
      ...{
        plaster: { color: '#d8d2c6', roughness: 0.9 },
        wood: { color: '#a07850', roughness: 0.55 },
      },
      ...{ earth: matt('#7d8a5c'), cloth: matt('#3c64a0') },
    },
    creations: {
      ground: groundOf(7),
      house: { cell: 0.06, shapes: shell },
      table: {
        cell: 0.025,
        shapes: [
          { material: 'wood', shapes: [box([-0.75, 0.68, -0.45], [0.75, 0.75, 0.45]), ...legs] },
        ],
      },
      bed: {
        cell: 0.05,
        shapes: [box([-1, 0, -0.7], [1, 0.55, 0.7], { round: 0.12, material: 'cloth' })],
      },
    },
    placements: [
      { id: 1, creation: 'ground' },
      { id: 2, creation: 'house' },
      { id: 3, creation: 'table', position: [1.6, 0.1, 0.2], rotation: [0, 12, 0] },
      { id: 4, creation: 'bed', position: [-2.9, 3, -1.6] },
    ],
    sky: SKY,
    lights: [
      SUN,
      { type: 'point', position: [-2.6, 2.2, -1.6], intensity: 1500, range: 12, color: '#ffc890' },
    ],
    cameras: {
      main: { position: [3.6, 1.6, 2.6], target: [-0.5, 1.2, -1.5], fov: 65 },
      back: { position: [-3.7, 1.6, -2.7], target: [-1.5, 1.2, 1.5], fov: 65 },
      upstairs: { position: [3.5, 4.6, 2.4], target: [-3, 3.9, -1], fov: 65 },
    },
  };
}

function caveWorld(dabs: number): object {
  return {
    creations: { cave: cave(dabs) },
    sky: SKY,
    lights: [SUN],
    cameras: { main: { position: [0, 2.2, 0.12 * Math.sqrt(dabs)], target: [0, 0, 0], fov: 55 } },
  };
}

export const INTERIORS = { cornell, house, cave: caveWorld };
