/** Finds where the mesh joins two samples of solid although open space lies between them. */
import type { Vector } from '../../geometry/vector';
import type { BrickSamples } from './brick-samples';
import { LAYER, SIDE } from './brick-samples';

/** In metres: two points of the open space, one towards each wall. */
export type Weld = readonly [Vector, Vector];

const PROBES = 8;

/**
 * Looks along the straight way between two samples that are inside, and adds a weld if it leaves
 * the solid. The evaluator must hold the brick's tape.
 */
export function findWeld(samples: BrickSamples, from: number, to: number, welds: Weld[]): void {
  const x = (to % SIDE) - (from % SIDE);
  const y = (((to / SIDE) | 0) % SIDE) - (((from / SIDE) | 0) % SIDE);
  const z = ((to / LAYER) | 0) - ((from / LAYER) | 0);
  const length = Math.sqrt(x * x + y * y + z * z);
  // As shares of the way. Each sample's depth vouches for the stretch next to it.
  const start = -samples.value(from) / length;
  const step = (1 + samples.value(to) / length - start) / PROBES;
  if (!(step > 0)) return;
  for (let i = 0; i < PROBES; i++) {
    const share = start + (i + 0.5) * step;
    samples.place(i, from, share * x, share * y, share * z);
  }
  samples.evaluator.run('distance', PROBES);

  let first = 0;
  while (first < PROBES && samples.answer(first) <= 0) first++;
  if (first === PROBES) return;
  let last = first;
  while (last + 1 < PROBES && samples.answer(last + 1) > 0) last++;
  const at = (probes: number): Vector => {
    const share = start + probes * step;
    return [samples.x(from, share * x), samples.y(from, share * y), samples.z(from, share * z)];
  };
  welds.push([at(first + 0.1), at(last + 0.9)]);
}
