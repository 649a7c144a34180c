/** A small world to play in. */
const box = (size, position, more) => ({ shape: 'box', size, position, ...more });

/** From the spawn point along -Z: five steps, a terrace 1 m high, and a wall whose face is at z = -5. */
export const COURSE = {
  creations: {
    ground: {
      cell: 0.25,
      shapes: [
        box([12, 1, 16], [0, -0.5, -3]),
        box([4, 1, 7], [0, 0.5, -6.5]),
        ...[1, 2, 3, 4].map((step) => box([4, 0.4 * step, 2], [0, 0, -2 - 0.4 * step])),
      ],
    },
    wall: { cell: 0.15, shapes: [box([4, 3, 0.5], [0, 2.5, -5.25])] },
    crate: { cell: 0.15, shapes: [box([0.6, 0.6, 0.6], [0, 0, 0], { round: 0.05 })] },
  },
  placements: [
    { id: 1, creation: 'ground' },
    { id: 2, creation: 'wall' },
    { id: 3, creation: 'crate', position: [3, 2, 1], rotation: [10, 20, 30], body: {} },
  ],
  spawns: { start: { position: [0, 0, 1] } },
  cameras: { main: { position: [7, 4, 8], target: [0, 1, -2], fov: 45 } },
};

export const DOOR = box([1.4, 2.4, 2], [0, 2, -5.25], { blend: 'subtract' });

export const CARVE = `world.add shape wall ${JSON.stringify(DOOR)}`;

/** The course with more in it that moves: bodies, a platform, a teleport and another character. */
export const BUSY_COURSE = {
  ...COURSE,
  creations: {
    ...COURSE.creations,
    ball: { cell: 0.15, shapes: [{ shape: 'sphere', radius: 0.4 }] },
  },
  placements: [
    ...COURSE.placements,
    { id: 4, creation: 'ball', position: [0.5, 3, -3], body: { bounce: 0.6 } },
    {
      id: 5,
      creation: 'crate',
      position: [-3, 0, 2],
      scale: [3, 1, 3],
      motion: {
        repeat: 'bounce',
        keys: [{ time: 0 }, { time: 3, position: [4, 0, 1], rotation: [0, 70, 0] }],
      },
    },
  ],
  teleports: { back: { to: 'start', position: [0, 2, -9], size: [12, 6, 1] } },
  characters: {
    guard: {
      position: [4, 0, 3],
      route: [
        [-4, 0, 0],
        [4, 0, 1],
      ],
    },
  },
};

/** Console text that wanders about for a multiple of 100 ticks, and carves the door on the way. */
export function wander(ticks, random) {
  return Array.from({ length: ticks / 50 }, (_, i) => {
    const controls = {
      forward: random(),
      heading: 360 * random(),
      run: random() < 0.3,
      jump: random() < 0.3,
    };
    return `${i === ticks / 100 ? `${CARVE}; ` : ''}world.input ${JSON.stringify(controls)} 50`;
  }).join('\n');
}
