import { readWorld } from '../../src/shared/document/read';

export const worldOf = (world) => readWorld('w.world.json', JSON.stringify({ kiln: 1, ...world }));

/** Two keys, a second apart, from rest. */
export const towards = (pose) => [{ time: 0 }, { time: 1, ...pose }];

/** A bar from x = -1 to 1, whose right half bends about the origin: up by 90° after a second. */
export const arm = (rest = {}) => ({
  cell: 0.04,
  slots: { elbow: {} },
  clips: { bend: { repeat: 'once', tracks: { elbow: towards({ rotation: [0, 0, 90] }) } } },
  shapes: [
    {
      name: 'flesh',
      skin: { width: 0.2 },
      shapes: [
        {
          shape: 'capsule',
          radius: 0.2,
          length: 0.8,
          rotation: [0, 0, 90],
          position: [-0.4, 0, 0],
        },
        {
          shape: 'capsule',
          radius: 0.2,
          length: 0.8,
          rotation: [0, 0, 90],
          position: [0.4, 0, 0],
          smooth: 0.02,
          slot: 'elbow',
        },
      ],
      ...rest,
    },
  ],
});
