import type { Examples } from './entries';

const NUT = { radius: 0.42, pitch: 0.16 };

// prettier-ignore
export const SHAPE_EXAMPLES: Examples = {
  sphere: [{ shape: 'sphere', radius: 0.9 }],
  box: [{ shape: 'box', size: [1.8, 1.2, 1.2], round: 0.08 }],
  cylinder: [{ shape: 'cylinder', radius: 0.75, height: 1.4, round: 0.06 }],
  cone: [{ shape: 'cone', radius: 0.9, topRadius: 0.25, height: 1.5 }],
  capsule: [{ shape: 'capsule', radius: 0.45, length: 1 }],
  torus: [{ shape: 'torus', radius: 0.85, tube: 0.32 }],
  ellipsoid: [{ shape: 'ellipsoid', radii: [1.2, 0.55, 0.75] }],
  plane: [
    { shape: 'sphere', radius: 1 },
    { shape: 'plane', rotation: [20, 0, 0], position: [0, 0.3, 0], blend: 'intersect', material: 'blue' },
  ],
  extrude: [
    {
      shape: 'extrude', depth: 0.4, round: 0.04,
      profile: [[-1.1, -0.8], [1.1, -0.8], [1.1, -0.1, 0.2], [0, -0.1, 0.3], [0, 0.9, 0.6], [-1.1, 0.9, 0.6]],
      holes: [[[-0.8, 0.1, 1], [-0.3, 0.1, 1], [-0.3, 0.6, 1], [-0.8, 0.6, 1]], [[-0.7, -0.58], [0.8, -0.58], [0.8, -0.34], [-0.7, -0.34]]],
    },
  ],
  revolve: [
    {
      shape: 'revolve', curve: true,
      profile: [[0, -0.9, 0], [0.4, -0.9, 0], [0.75, -0.2], [0.33, 0.5], [0.48, 0.9, 0.04], [0.36, 0.9, 0.04], [0.22, 0.5], [0, 0.3]],
    },
  ],
  path: [
    { shape: 'path', curve: true, points: [[-1, -0.5, 0, 0.35], [-0.5, 0.5, 0, 0.25], [0.3, -0.4, 0.2, 0.2], [1.1, 0.6, 0, 0.06]] },
  ],
  roundcone: [{ shape: 'roundcone', radius: 0.6, topRadius: 0.25, length: 1.05, position: [0, 0.15, 0] }],
  prism: [{ shape: 'prism', sides: 6, radius: 0.95, height: 1.1, round: 0.03 }],
  star: [{ shape: 'star', tips: 5, radius: 1.1, innerRadius: 0.5, depth: 0.4, round: 0.04 }],
  trapezoid: [{ shape: 'trapezoid', size: [2, 1.2, 1], topWidth: 0.9 }],
  wedge: [{ shape: 'wedge', size: [2, 1.1, 1.2] }],
  stairs: [{ shape: 'stairs', size: [1.9, 1.25, 1.2], steps: 5 }],
  lens: [{ shape: 'lens', radius: 1.15, thickness: 0.8, rotation: [0, 0, -20] }],
  superellipsoid: [{ shape: 'superellipsoid', radii: [1.05, 0.55, 0.8], exponent: 4, verticalExponent: 2.8 }],
  gyroid: [{ shape: 'gyroid', size: [1.4, 1.4, 1.4], period: 0.8, thickness: 0.08 }],
  thread: [
    { shape: 'prism', radius: 0.8, height: 0.48, round: 0.03, position: [0, -0.32, 0], material: 'blue' },
    { shape: 'thread', ...NUT, height: 0.48, clearance: 0.03, position: [0, -0.32, 0], blend: 'subtract' },
    { shape: 'thread', ...NUT, height: 1.8 },
  ],
  text: [{ shape: 'text', text: 'Café\nKiln', height: 0.6, depth: 0.25, round: 0.02, lineSpacing: 1.35 }],
  svg: [{ shape: 'svg', file: 'heart.svg', width: 1.9, depth: 0.4, round: 0.05 }],
  svgrevolve: [{ shape: 'svgrevolve', file: 'goblet.svg', height: 1.8 }],
  heightmap: [{ shape: 'heightmap', file: 'hills.png', width: 2, height: 0.7, base: 0.15, position: [0, -0.2, 0] }],
  mesh: [{ shape: 'mesh', file: 'knot.obj' }],
};
