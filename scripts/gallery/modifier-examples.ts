import type { JsonObject } from '../../src/shared/document/json';
import type { Examples } from './entries';

const BALL = { shape: 'sphere', radius: 0.9 };
const COLUMN = { shape: 'box', size: [0.8, 1.7, 0.8], round: 0.04 };

/** Takes the near corner away, to show a wall. */
const CUTAWAY = {
  ...{ shape: 'box', size: [1.2, 1.2, 1.2], position: [-0.6, 0.6, 0.6] },
  ...{ blend: 'subtract', material: 'blue' },
};

const modified = (node: JsonObject, modifier: JsonObject): JsonObject => ({
  ...node,
  modifiers: [modifier],
});

/** A modifier comes before its node's transform, so what is off centre goes into a group. */
const grouped = (node: JsonObject, modifier: JsonObject): JsonObject =>
  modified({ shapes: [node] }, modifier);

// prettier-ignore
export const MODIFIER_EXAMPLES: Examples = {
  mirror: [grouped({ shape: 'stairs', size: [1, 1.1, 1], steps: 3, position: [-0.65, 0, 0] }, { op: 'mirror', axis: 'x' })],
  repeat: [modified({ shape: 'sphere', radius: 0.28, position: [-0.75, -0.25, -0.5] }, { op: 'repeat', spacing: [0.5, 0.5, 0.5], count: [4, 2, 3] })],
  radial: [grouped({ shape: 'wedge', size: [0.7, 0.8, 0.2], position: [0.7, 0, 0] }, { op: 'radial', count: 9 })],
  jitter: [
    modified(
      { shape: 'box', size: [0.4, 0.4, 0.4], round: 0.04, position: [-0.8, 0, -0.55] },
      { op: 'jitter', spacing: [0.55, 0, 0.55], count: [4, 1, 3], shift: [0.05, 0, 0.05], turn: [15, 45, 15], shrink: 0.4 },
    ),
  ],
  endless: [
    { shape: 'sphere', radius: 0.95 },
    modified({ shape: 'box', size: [0.24, 0.24, 0.24], blend: 'subtract', material: 'blue' }, { op: 'endless', spacing: [0.34, 0.34, 0.34] }),
  ],
  wallpaper: [
    { shape: 'box', size: [1.95, 0.16, 1.95], round: 0.03, position: [0, -0.08, 0] },
    grouped(
      { shape: 'path', points: [[0.06, 0, 0.04, 0.025], [0.2, 0, 0.02, 0.04], [0.2, 0, 0.13, 0.065]], curve: true, material: 'blue' },
      { op: 'wallpaper', group: 'p4', spacing: [0.62, 0.62], bounds: { min: [-0.7, 0, -0.7], max: [0.7, 0, 0.7] } },
    ),
  ],
  logspherical: [
    grouped({ shape: 'sphere', radius: 0.42, position: [0.8, -0.35, 0] }, { op: 'logspherical', ratio: 0.93, count: 32, turn: 36, pivot: [0, 1, 0] }),
  ],
  twist: [modified(COLUMN, { op: 'twist', rate: 90 })],
  bend: [modified({ shape: 'box', size: [2.8, 0.3, 0.8], round: 0.04, position: [0, -0.4, 0] }, { op: 'bend', axis: 'x', angle: 150, length: 2.8 })],
  taper: [modified({ shape: 'prism', sides: 8, radius: 0.85, height: 1.6 }, { op: 'taper', factor: 0.35, length: 0.8 })],
  elongate: [modified({ shape: 'torus', radius: 0.45, tube: 0.18 }, { op: 'elongate', length: [1.1, 0.4, 0] })],
  warp: [modified({ shape: 'torus', radius: 0.9, tube: 0.24 }, { op: 'warp', amount: 0.4, size: 0.7, octaves: 2 })],
  displace: [modified(BALL, { op: 'displace', amount: 0.25, size: 0.6, octaves: 4 })],
  cells: [modified({ shape: 'box', size: [1.9, 1.2, 1], round: 0.3 }, { op: 'cells', style: 'stones', size: 0.36, depth: 0.06 })],
  onion: [modified(BALL, { op: 'onion', thickness: 0.14 }), CUTAWAY],
  hollow: [modified({ shape: 'box', size: [1.4, 1.4, 1.4] }, { op: 'hollow', thickness: 0.14 }), CUTAWAY],
  dilate: [modified({ shape: 'star', radius: 0.85, innerRadius: 0.25, depth: 0.1 }, { op: 'dilate', amount: 0.2 })],
};
