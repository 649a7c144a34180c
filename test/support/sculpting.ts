/** Worlds and a workbench for the tests of the sculpting tools. */
import { expect } from 'vitest';

import { FRONT, workbench } from './workbench';

export const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
export const EMPTY = { creations: {} };
export const solid = (node, placement = {}) => ({
  materials: { clay: { color: '#cc7a4e' } },
  creations: { lump: { cell: 0.05, shapes: [{ ...node, material: 'clay' }] } },
  placements: [{ id: 1, creation: 'lump', ...placement }],
});
export const BLOCK = solid({ shape: 'box', size: [4, 4, 2] });

export function using(settings, world, pose = FRONT) {
  const bench = workbench(world, pose);
  bench.toolbox.adjust(settings);
  return bench;
}
