import type { Box } from '../geometry/box';
import type { PlacedSolid } from '../mesh/trace/placed-solid';
import type { Work } from '../work';
import type { Spot } from './field-gauge';

const MOST_CHUNKS = 512;

/** A fixed stride would fall in step with the rows of a lattice. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** One from each of `count` equal runs. */
function spread<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, i) => items[Math.floor(((i + ((i * GOLDEN) % 1)) * items.length) / count)],
  );
}

/** The middles of about `count` triangles, spread over those that may reach into a box. */
export function* spotsOnMesh(
  mesh: PlacedSolid,
  box: Box,
  count: number,
): Work<{ spots: Spot[]; spacing: number }> {
  const all = mesh.chunksIn(box);
  const chunks = spread(all, MOST_CHUNKS);
  const lists: number[][] = [];
  for (const chunk of chunks) {
    lists.push(mesh.trianglesIn(chunk, box));
    yield;
  }
  const total = lists.reduce((sum, { length }) => sum + length, 0);
  const spots: Spot[] = [];
  for (const [i, list] of lists.entries()) {
    for (const triangle of spread(list, Math.ceil((count * list.length) / (total || 1)))) {
      const { position, normal } = mesh.middleOf({ chunk: chunks[i], triangle });
      spots.push({ position, normal });
    }
    yield;
  }
  const skipped = (total * all.length) / (spots.length * chunks.length) || 1;
  return { spots, spacing: mesh.halfDiagonal * Math.sqrt(skipped) };
}
