import { perAxis, type Vector } from '../../shared/geometry/vector';
import { BRICK, CHUNK, chunkNumber } from '../../shared/mesh/lattice';

export interface TouchedChunk {
  readonly origin: Vector;
  readonly bricks: Vector[];
}

function chunkAround(point: Vector): Vector {
  return perAxis((i) => point[i] & -CHUNK);
}

/** Gathers bricks by their chunks, each brick once. */
export function touchedChunks(bricks: readonly Vector[]): TouchedChunk[] {
  const chunks = new Map<number, TouchedChunk>();
  for (const brick of bricks) {
    const origin = chunkAround(brick);
    const number = chunkNumber(origin);
    const chunk = chunks.get(number) ?? { origin, bricks: [] };
    chunks.set(number, chunk);
    if (!chunk.bricks.some((known) => known.every((low, i) => low === brick[i])))
      chunk.bricks.push(brick);
  }
  return [...chunks.values()];
}

/** The chunks within a brick of a touched one, which is as far as a search for thin features looks. */
export function chunksNear(touched: readonly TouchedChunk[]): Vector[] {
  const near = new Map<number, Vector>();
  for (const { origin, bricks } of touched) {
    const [x, y, z] = [0, 1, 2].map((i) => [
      ...(bricks.some((brick) => brick[i] === origin[i]) ? [origin[i] - CHUNK] : []),
      origin[i],
      ...(bricks.some((brick) => brick[i] + BRICK === origin[i] + CHUNK)
        ? [origin[i] + CHUNK]
        : []),
    ]);
    for (const c of z)
      for (const b of y) for (const a of x) near.set(chunkNumber([a, b, c]), [a, b, c]);
  }
  return [...near.values()];
}

/** Into lists with about as many bricks each. */
export function shared<Item extends TouchedChunk>(
  chunks: readonly Item[],
  lists: number,
): Item[][] {
  const shares = Array.from({ length: lists }, () => ({ chunks: [] as Item[], bricks: 0 }));
  for (const chunk of chunks.toSorted((a, b) => b.bricks.length - a.bricks.length)) {
    const least = shares.reduce((a, b) => (b.bricks < a.bricks ? b : a));
    least.chunks.push(chunk);
    least.bricks += chunk.bricks.length;
  }
  return shares.map((share) => share.chunks).filter((share) => share.length > 0);
}
