import type { Examples } from './entries';

const BLOCK = { shape: 'box', size: [1.4, 1.4, 1.4] };
const BALL = { shape: 'sphere', radius: 0.7, position: [-0.45, 0.3, 0.45], material: 'blue' };

const SLAB = { shape: 'box', size: [1.7, 0.3, 1.7], position: [0, -0.45, 0] };
const POST = { shape: 'cylinder', radius: 0.35, height: 1.3, position: [0, 0.15, 0] };

export const BLEND_EXAMPLES: Examples = {
  union: [BLOCK, { ...BALL, blend: 'union' }],
  subtract: [BLOCK, { ...BALL, blend: 'subtract' }],
  intersect: [BLOCK, { shape: 'sphere', radius: 0.9, material: 'blue', blend: 'intersect' }],
  xor: [
    { shape: 'cylinder', radius: 0.8, height: 0.5, position: [-0.4, 0, 0] },
    {
      shape: 'box',
      size: [1.3, 0.5, 1],
      position: [0.45, 0, 0.1],
      material: 'blue',
      blend: 'xor',
      smooth: 0.06,
    },
  ],
  paint: [BLOCK, { ...BALL, blend: 'paint' }],
  groove: [BLOCK, { ...BALL, blend: 'groove', blendWidth: 0.14, blendDepth: 0.1 }],
  pipe: [BLOCK, { ...BALL, blend: 'pipe', blendWidth: 0.16 }],
  emboss: [
    { shape: 'sphere', radius: 0.9 },
    {
      ...{ shape: 'star', radius: 0.65, innerRadius: 0.3, depth: 1 },
      ...{ position: [0, 0.1, 0.7], rotation: [-8, 0, 0] },
      ...{ material: 'blue', blend: 'emboss', blendDepth: 0.12 },
    },
  ],
  morph: [BLOCK, { shape: 'torus', radius: 0.8, tube: 0.4, blend: 'morph', blendMix: 0.45 }],
};

export const EDGE_EXAMPLES: Examples = {
  round: [SLAB, { ...POST, smooth: 0.4, edge: 'round' }],
  chamfer: [SLAB, { ...POST, smooth: 0.35, edge: 'chamfer' }],
  stairs: [SLAB, { ...POST, smooth: 0.45, edge: 'stairs', edgeSteps: 3 }],
};
