import { uniformFrom, WORLDS } from '../worlds';

const KINDS = ['tower', 'tree', 'block'];

/** In metres, between neighbours. */
const SPACING = 6;

export const CITY_CAMERAS = {
  street: { position: [0, 1.7, 0], target: [8, 2, -40], fov: 60 },
  aerial: { position: [0, 120, 0], target: [200, 0, -200], fov: 60 },
} as const;

/** Towers, trees and drilled blocks on a square grid, each turned at random, on one slab of ground. */
export function city(count: number): object {
  const between = uniformFrom(1);
  const side = Math.ceil(Math.sqrt(count));
  const windows = { op: 'repeat', spacing: [2, 2, 1], count: [2, 4, 1] };
  const tower = [
    { shape: 'box', size: [4, 9, 4], round: 0.15, position: [0, 4.5, 0] },
    {
      blend: 'subtract',
      position: [-1, 1.5, 0],
      shapes: [{ shape: 'box', size: [0.9, 1.2, 5] }],
      modifiers: [windows],
    },
    { shape: 'sphere', radius: 1.6, position: [0, 9, 0], smooth: 0.4 },
  ];
  const crown = Array.from({ length: 9 }, () => ({
    shape: 'sphere',
    radius: between(0.6, 1),
    position: [between(-0.9, 0.9), between(2.8, 4.2), between(-0.9, 0.9)],
    smooth: 0.3,
  }));
  const along = (step: number): number => SPACING * (step - (side >> 1)) + SPACING / 2;
  const buildings = Array.from({ length: count }, (_, i) => ({
    id: i + 1,
    creation: KINDS[Math.min(Math.floor(3 * between(0, 1)), 2)],
    position: [along(i % side), 0, along(Math.floor(i / side))],
    rotation: [0, between(0, 360), 0],
  }));
  return {
    kiln: 1,
    creations: {
      tower: { cell: 0.08, shapes: tower },
      tree: {
        cell: 0.06,
        shapes: [
          { shape: 'cone', radius: 0.35, topRadius: 0.15, height: 3, position: [0, 1.5, 0] },
          ...crown,
        ],
      },
      block: { cell: 0.03, shapes: [{ position: [0, 0.75, 0], shapes: WORLDS.csg.shapes }] },
      ground: { cell: 0.25, shapes: [{ shape: 'box', size: [6, 1, 6], position: [0, -0.5, 0] }] },
    },
    placements: [{ id: 0, creation: 'ground', scale: [side + 4, 1, side + 4] }, ...buildings],
    cameras: CITY_CAMERAS,
  };
}
