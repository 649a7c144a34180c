import { magnitude, subtract, type Vector } from '../../shared/geometry/vector';
import { CHUNK, chunkNumber, toLattice } from '../../shared/mesh/lattice';

/**
 * Jobs of up to eight neighbouring chunks, which a thread prunes together, the nearest first.
 * @param eye In the creation's metres.
 */
export function batchesOf<Item extends { origin: Vector }>(
  chunks: readonly Item[],
  cell: number,
  eye: Vector | undefined,
): Item[][] {
  const families = new Map<number, Item[]>();
  for (const chunk of chunks) {
    const family = Math.floor(chunkNumber(chunk.origin) / 8);
    if (!families.get(family)?.push(chunk)) families.set(family, [chunk]);
  }
  const batches = [...families.values()];
  if (!eye) return batches;
  const corner = subtract(toLattice(eye, cell), [CHUNK / 2, CHUNK / 2, CHUNK / 2]);
  const distanceOf = (batch: Item[]): number =>
    Math.min(...batch.map(({ origin }) => magnitude(subtract(origin, corner))));
  return batches
    .map((batch) => ({ batch, distance: distanceOf(batch) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ batch }) => batch);
}
