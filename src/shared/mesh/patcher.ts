/**
 * Brings chunks up to date after an edit, and contours only the bricks that it touched.
 *
 * It descends the octrees of both versions together. Where their short tapes are the same, so is
 * every value that the bake relies on, and the descent stops.
 */
import type { SimdEvaluator } from '../field/simd-evaluator';
import { sameTape, type Tape } from '../field/tape';
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import { BRICKS_IN_CHUNK, type Chunk } from './chunk';
import { BRICK, brickNumber, CHUNK, chunkNumber } from './lattice';
import { Octree, type OctreeNode } from './octree';
import { type Tools, toolsFor } from './tools';

export interface Change {
  /** They hold only around `bounds`. */
  readonly before: Tape;
  readonly after: Tape;
  /** Outside these, nothing differs. */
  readonly bounds: Box;
  readonly cell: number;
  readonly tie: number;
}

/** One place in both octrees. A version that has no surface there has no node. */
interface Pair {
  readonly origin: Vector;
  readonly size: number;
  readonly nodes: readonly (OctreeNode | undefined)[];
}

/** More than any edit has whose chunks are patched. */
const MOST_REMEMBERED = 256;

function childNumber({ origin, size }: OctreeNode): number {
  return origin.reduce((number, low, axis) => number + (((low / size) & 1) << axis), 0);
}

export class Patcher {
  private readonly octrees: readonly Octree[];
  private readonly tools: Tools;
  /** The chunks that `changedChunks` found, by their numbers. */
  private readonly found = new Map<number, Pair>();

  constructor({ before, after, bounds, cell, tie }: Change, evaluator: SimdEvaluator) {
    this.tools = toolsFor(evaluator, cell, tie);
    this.octrees = [before, after].map((tape) => new Octree(tape, bounds, cell, this.tools.pruner));
  }

  /** Those of the wanted chunks whose triangles or thin features may differ. */
  *changedChunks(wanted: (origin: Vector) => boolean, checkpoint: () => void): Generator<Vector> {
    const nodes = this.octrees.map((octree) => octree.root);
    for (const pair of this.changed({ ...nodes[0], nodes }, CHUNK, checkpoint, wanted)) {
      if (this.found.size < MOST_REMEMBERED) this.found.set(chunkNumber(pair.origin), pair);
      yield pair.origin;
    }
  }

  /** Gives what a bake of the later version has here, which is `old` itself if no brick was touched. */
  patch(
    origin: Vector,
    old: Chunk | undefined,
    checkpoint: () => void,
  ): { chunk: Chunk | undefined; bricks: number } {
    const { builder, bricks } = this.tools;
    const pair = this.found.get(chunkNumber(origin)) ?? {
      origin,
      size: CHUNK,
      nodes: this.octrees.map((octree) => octree.chunkAt(origin)),
    };
    const touched = [...this.changed(pair, BRICK, checkpoint)];
    if (touched.length === 0) return { chunk: old, bricks: 0 };
    builder.clear();
    let [next, contoured] = [0, 0];
    for (const { origin, nodes } of touched) {
      checkpoint();
      const number = brickNumber(origin);
      if (old) builder.copyBricks(old, next, number);
      next = number + 1;
      if (!nodes[1]) continue;
      bricks.contour(origin, nodes[1].tape);
      builder.endBrick(number);
      contoured++;
    }
    if (old) builder.copyBricks(old, next, BRICKS_IN_CHUNK);
    bricks.flaws.welds.length = bricks.flaws.tightCurves.length = 0;
    return { chunk: builder.build(origin), bricks: contoured };
  }

  /** The places of this size at which the versions differ, depth first. */
  private *changed(
    pair: Pair,
    size: number,
    checkpoint: () => void,
    wanted?: (chunk: Vector) => boolean,
  ): Generator<Pair> {
    const [before, after] = pair.nodes;
    if (before && after ? sameTape(before.tape, after.tape) : before === after) return;
    if (pair.size === size) return yield pair;
    checkpoint();
    const children: (OctreeNode | undefined)[][] = [];
    pair.nodes.forEach((node, side) => {
      const filter = pair.size === 2 * CHUNK ? wanted : undefined;
      for (const child of node ? this.octrees[side].split(node, filter) : [])
        (children[childNumber(child)] ??= [undefined, undefined])[side] = child;
    });
    for (const nodes of children.filter(Boolean)) {
      const { origin } = (nodes[0] ?? nodes[1])!;
      yield* this.changed({ origin, size: pair.size / 2, nodes }, size, checkpoint, wanted);
    }
  }
}
