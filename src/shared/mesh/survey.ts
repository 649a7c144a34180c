/** Finds a creation's chunks, and notices early if their triangles would not fit in memory. */
import type { Vector } from '../geometry/vector';
import { Refusal } from '../refusal';
import { CHUNK, chunkNumber } from './lattice';
import type { Mesher } from './mesher';
import { ALL, type Share } from './octree';

export type Survey =
  /** `triangles` is from a sample of these chunks, or zero if they would fit however full. */
  | { readonly fits: true; readonly origins: Vector[]; readonly triangles: number }
  /** `triangles` is a rough figure for the whole creation. */
  | { readonly fits: false; readonly triangles: number };

/** From this many chunks on, and at each doubling, a sample shows what they hold. */
const MANY_CHUNKS = 8192;
const MOST_CHUNKS = 2 ** 20;

/** Eight sheets right across it. Chunks that would fit even so are not sampled. */
const TRIANGLES_IN_CROWDED_CHUNK = 8 * 2 * CHUNK ** 2;

/** A sample grows by batches while the verdict is in doubt, up to a share of the chunks. */
const BATCH = 32;
const MOST_SAMPLED = 1024;
const MOST_SAMPLED_SHARE = 1 / 16;

/** A sample with no triangle in it is believed once it is this large. */
const BARREN_SAMPLE = 128;

/** In standard errors: how far from the limit an estimate must be to leave no doubt. */
const CERTAIN = 3;

/** Its multiples spread evenly, and keep no step with the octree's powers of two. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Typical of a node that may hold surface, for each square cell of one of its faces. */
const TRIANGLES_PER_FACE_CELL = 1.8;

/**
 * Refuses a creation whose surfaces are vast but enclose nothing.
 * @param share Of the chunks, where several threads survey at once. `joinSurveys` then has the verdict.
 */
export function survey(
  mesher: Mesher,
  mostTriangles: number,
  checkpoint: () => void,
  share: Share = ALL,
): Survey {
  const origins: Vector[] = [];
  const fairShare = mostTriangles / share.of;
  const estimated = (): number => estimate(mesher, origins, fairShare, checkpoint);
  let nextLook = MANY_CHUNKS;
  for (const origin of mesher.originsOf(CHUNK, share)) {
    checkpoint();
    if (origins.push(origin) < nextLook) continue;
    nextLook *= 2;
    const triangles = estimated();
    if (triangles > mostTriangles)
      return { fits: false, triangles: Math.max(extrapolate(mesher), triangles) };
    const isEndless =
      origins.length >= MOST_CHUNKS / share.of ||
      (triangles === 0 && extrapolate(mesher) > MOST_CHUNKS * TRIANGLES_PER_FACE_CELL * CHUNK ** 2);
    if (isEndless) throw barrenRefusal();
  }
  const isMany = origins.length >= MANY_CHUNKS;
  const mayNotFit = isMany || origins.length * TRIANGLES_IN_CROWDED_CHUNK > fairShare;
  const triangles = mayNotFit ? estimated() : 0;
  if (triangles > mostTriangles) return { fits: false, triangles: triangles * share.of };
  if (triangles === 0 && isMany) throw barrenRefusal();
  return { fits: true, origins, triangles };
}

/** From every share's survey. The chunks are in the octree's order, as one thread finds them. */
export function joinSurveys(surveys: readonly Survey[], mostTriangles: number): Survey {
  const refused = surveys.find(({ fits }) => !fits);
  if (refused) return refused;
  const triangles = surveys.reduce((sum, each) => sum + each.triangles, 0);
  if (triangles > mostTriangles) return { fits: false, triangles };
  const origins = surveys
    .flatMap((each) => (each.fits ? each.origins : []))
    .map((origin) => ({ origin, number: chunkNumber(origin) }))
    .sort((a, b) => a.number - b.number)
    .map(({ origin }) => origin);
  return { fits: true, origins, triangles };
}

function barrenRefusal(): Refusal {
  return new Refusal(
    'the result is empty, or nearly: its surfaces are vast for this cell, and almost none of them ' +
      'has solid behind it. Remove any cut that takes a whole shape away, thicken walls that are ' +
      'far too thin for the cell, or raise "cell".',
  );
}

/** The triangles in these chunks, from a sample of them. Zero if they are too few to sample. */
function estimate(
  mesher: Mesher,
  origins: readonly Vector[],
  mostTriangles: number,
  checkpoint: () => void,
): number {
  const mostSampled = Math.min(MOST_SAMPLED, MOST_SAMPLED_SHARE * origins.length);
  let [count, sum, squares, mean] = [0, 0, 0, 0];
  while (count + BATCH <= mostSampled) {
    for (let i = 0; i < BATCH; i++) {
      const origin = origins[Math.floor(((++count * GOLDEN_RATIO) % 1) * origins.length)];
      const triangles = (mesher.contour(origin, checkpoint).chunk?.indices.length ?? 0) / 3;
      sum += triangles;
      squares += triangles ** 2;
    }
    mean = sum / count;
    const error = Math.sqrt(Math.max(squares / count - mean ** 2, 0) / count);
    const margin = Math.abs(mean - mostTriangles / origins.length);
    if (sum === 0 ? count >= BARREN_SAMPLE : margin > CERTAIN * error) break;
  }
  return mean * origins.length;
}

/** From the smallest nodes of which there are still few enough to count. */
function extrapolate(mesher: Mesher): number {
  let triangles = 0;
  for (let size = 2 ** 14; size >= CHUNK; size /= 2) {
    const nodes = mesher.originsOf(size);
    let count = 0;
    while (!nodes.next().done) if (++count > MANY_CHUNKS) return triangles;
    triangles = TRIANGLES_PER_FACE_CELL * count * size ** 2;
  }
  return triangles;
}
