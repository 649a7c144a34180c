/** Brings chunks up to date after an edit: it contours the bricks that were touched, and copies the rest. */
import type { Vector } from '../geometry/vector';
import { BRICKS_IN_CHUNK, type Chunk, sameChunk } from './chunk';
import { SAMPLES } from './contour/brick-samples';
import { BRICK, brickNumber, CHUNK } from './lattice';
import type { Octree, OctreeNode } from './octree';
import type { Tools } from './tools';

export interface Patch {
  readonly origin: Vector;
  readonly old: Chunk | undefined;
  /** The origins of the bricks that were touched. */
  readonly bricks: readonly Vector[];
}

export interface PatchedChunk {
  /** What a bake of the new version has there. It is `old` itself if no triangle was replaced. */
  readonly chunk: Chunk | undefined;
  readonly contoured: number;
}

function holds(origin: Vector, size: number, point: Vector): boolean {
  return origin.every((low, i) => low <= point[i] && point[i] < low + size);
}

/** The nodes of this size that may hold surface, of those in which any of the points lie. */
function nodesAt(
  octree: Octree,
  within: OctreeNode,
  size: number,
  points: readonly Vector[],
): OctreeNode[] {
  if (within.size === size) return [within];
  const inside = points.filter((point) => holds(within.origin, within.size, point));
  return octree
    .split(within, (origin) => inside.some((point) => holds(origin, within.size / 2, point)))
    .flatMap((child) => nodesAt(octree, child, size, inside));
}

/** @param distances The nodes' samples, as `Sampled` has them, if another sampler took them. */
export function patchChunk(
  { origin, old, bricks }: Patch,
  nodes: readonly OctreeNode[],
  tools: Tools,
  checkpoint: () => void,
  distances?: Float32Array,
): PatchedChunk {
  const { bricks: builder, cell } = tools;
  const numbers = bricks.map(brickNumber).sort((a, b) => a - b);
  const wasFilled = (number: number): boolean =>
    old !== undefined && old.brickEnds[number] > (old.brickEnds[number - 1] ?? 0);
  if (nodes.length === 0 && !numbers.some(wasFilled)) return { chunk: old, contoured: 0 };

  const byNumber = new Map(nodes.map((node, i) => [brickNumber(node.origin), i]));
  let next = 0;
  builder.begin(cell);
  for (const number of numbers) {
    checkpoint();
    if (old) builder.copyBricks(old, next, number);
    next = number + 1;
    const i = byNumber.get(number);
    if (i !== undefined) {
      const given = distances?.subarray(i * SAMPLES, (i + 1) * SAMPLES);
      builder.contour(nodes[i].origin, nodes[i].tape, given);
    }
  }
  if (old) builder.copyBricks(old, next, BRICKS_IN_CHUNK);
  const chunk = builder.end(origin);
  return { chunk: old && chunk && sameChunk(old, chunk) ? old : chunk, contoured: nodes.length };
}

/**
 * For each patch: those of its bricks that may hold surface.
 * @param octree Of the new version.
 */
export function bricksToPatch(patches: readonly Patch[], octree: Octree): (() => OctreeNode[])[] {
  const origins = patches.map((patch) => patch.origin);
  const chunks = nodesAt(octree, octree.root, CHUNK, origins);
  return patches.map((patch) => () => {
    const node = chunks.find(({ origin }) => holds(origin, CHUNK, patch.origin));
    return node ? nodesAt(octree, node, BRICK, patch.bricks) : [];
  });
}

/** @param octree Of the new version. */
export function patchChunks(
  patches: readonly Patch[],
  octree: Octree,
  tools: Tools,
  checkpoint: () => void,
): PatchedChunk[] {
  return bricksToPatch(patches, octree).map((bricks, i) =>
    patchChunk(patches[i], bricks(), tools, checkpoint),
  );
}
