/** Two yards with a portal in a wall of each: both in one world, or the second in a file of its own. */
const box = (size, position, material) => ({ shape: 'box', size, position, material });

const yard = (ground, wall) => ({
  cell: 0.25,
  shapes: [
    box([12, 1, 12], [0, -0.5, 3], ground),
    box([12, 4, 1], [0, 2, -2.5], wall),
    box([12, 4, 1], [0, 2, 8.5], ground),
  ],
});

const COMMON = {
  kiln: 1,
  lights: [{ type: 'sun', direction: [0, -1, 0], illuminance: 20000 }],
  sky: { type: 'uniform', luminance: 4000 },
};

const POST = { cell: 0.1, shapes: [box([0.6, 2, 0.6], [0, 1, 0], 'mark')] };
const BALL = { cell: 0.08, shapes: [{ shape: 'sphere', radius: 0.3, material: 'mark' }] };

const PAWN = {
  cell: 0.08,
  shapes: [{ shape: 'capsule', radius: 0.3, length: 1.2, position: [0, 0.9, 0], material: 'mark' }],
};

const door = (parent, more) => ({ type: 'portal', position: [0, 1.2, -1.99], parent, ...more });

const HERE = {
  ...COMMON,
  materials: {
    sand: { color: '#c2a878' },
    brick: { color: '#a04030' },
    mark: { color: '#e0d020' },
  },
  creations: { here: yard('sand', 'brick'), post: POST, ball: BALL, pawn: PAWN },
  play: { player: { figure: 'pawn' } },
  placements: [{ id: 1, creation: 'here' }],
  spawns: { start: { position: [0, 0, 0] } },
};

const THERE = { grass: { color: '#509040' }, slate: { color: '#405080' } };

export const ONE_WORLD = {
  ...HERE,
  materials: { ...HERE.materials, ...THERE },
  creations: { ...HERE.creations, there: yard('grass', 'slate') },
  placements: [
    ...HERE.placements,
    { id: 2, creation: 'there', position: [20, 0, 0], rotation: [0, 90, 0] },
    { id: 3, creation: 'post', parent: 2, position: [0.8, 0, 3] },
  ],
  openings: { out: door(1, { to: 'back' }), back: door(2, { to: 'out' }) },
};

export const FAR_FILE = 'far/yard.world.json';

export const HOME_WORLD = { ...HERE, openings: { out: door(1, { world: FAR_FILE, to: 'back' }) } };

export const FAR_WORLD = {
  ...COMMON,
  materials: { ...THERE, mark: { color: '#d030c0' } },
  creations: { there: yard('grass', 'slate'), post: POST, ball: BALL },
  placements: [
    { id: 1, creation: 'there', rotation: [0, 90, 0] },
    { id: 3, creation: 'post', parent: 1, position: [0.8, 0, 3] },
  ],
  openings: { back: door(1, { world: '../w.world.json', to: 'out' }) },
};
