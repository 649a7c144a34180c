import { flatten } from '../field/flatten';
import type { Program } from '../field/program';
import type { SimdEvaluator } from '../field/simd-evaluator';
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import type { Chunk } from './chunk';
import { findClearances } from './clearances';
import type { BrickContour } from './contour/brick-contour';
import { SAMPLES } from './contour/brick-samples';
import type { Flaws } from './contour/flaws';
import { FieldQueries } from './field-queries';
import { BRICK } from './lattice';
import { Octree, type OctreeNode, type Share } from './octree';
import { findSlenderRods } from './slender-rods';
import { type ThinFeature, ThinFeatureSearch, thinnestOfEach } from './thin-features';
import { toolsFor } from './tools';

export interface Contoured {
  /** Missing where the pruner could not rule out a surface, but the samples found none. */
  readonly chunk: Chunk | undefined;
  readonly thin: readonly ThinFeature[];
  readonly bricks: number;
  /** In the tapes of those bricks, together. */
  readonly instructions: number;
}

/** A chunk's bricks, with the field at their lattice points as another sampler found it. */
export interface Sampled {
  readonly bricks: readonly OctreeNode[];
  /** In metres: `SAMPLES` for each brick in turn, as `brick-samples.ts` numbers them. */
  readonly distances: Float32Array;
}

/** Turns one program into chunks. Each chunk depends on the program, the cell and its place alone. */
export class Mesher {
  private readonly octree: Octree;
  private readonly bricks: BrickContour;
  private readonly field: FieldQueries;
  private readonly search: ThinFeatureSearch;
  /** In metres: the most that rounding can move a value. */
  private readonly noise: number;

  /** @param bounds Of the solid, and within the lattice's reach. */
  constructor(
    program: Program,
    bounds: Box,
    private readonly cell: number,
    private readonly evaluator: SimdEvaluator,
  ) {
    const { pruner, bricks } = toolsFor(evaluator, cell, program.tie);
    this.octree = new Octree(flatten(program), bounds, cell, pruner);
    this.bricks = bricks;
    const reach = Math.max(cell, ...[...bounds.min, ...bounds.max].map(Math.abs));
    this.noise = 1e-6 * reach;
    this.field = new FieldQueries(evaluator);
    this.search = new ThinFeatureSearch(this.field, cell, this.noise, program.sources);
  }

  /** Of the octree's nodes of this size that may hold surface, with neighbours mostly together. */
  *originsOf(size: number, share?: Share): Generator<Vector> {
    const nodes = share ? this.octree.nodesOf(size, share) : this.octree.nodes(size);
    for (const node of nodes) yield node.origin;
  }

  /** Those of a chunk's bricks that may hold surface, each with its own short tape. */
  bricksOf(origin: Vector): OctreeNode[] {
    const node = this.octree.chunkAt(origin);
    return node ? [...this.octree.nodes(BRICK, node)] : [];
  }

  /** @param checkpoint Called before each brick. It may throw, and the mesher is then still usable. */
  contour(origin: Vector, checkpoint?: () => void, sampled?: Sampled): Contoured {
    const node = this.octree.chunkAt(origin);
    const flaws: Flaws = { noise: this.noise, passages: [], welds: [], tightCurves: [] };
    let [bricks, instructions] = [0, 0];
    this.bricks.begin(this.cell, flaws);
    for (const brick of sampled?.bricks ?? (node ? this.octree.nodes(BRICK, node) : [])) {
      checkpoint?.();
      const given = sampled?.distances.subarray(bricks * SAMPLES, (bricks + 1) * SAMPLES);
      this.bricks.contour(brick.origin, brick.tape, given);
      bricks++;
      instructions += brick.tape.length;
    }
    const thin = node ? this.thinFeatures(node, flaws) : [];
    return { chunk: this.bricks.end(origin), thin, bricks, instructions };
  }

  private thinFeatures(node: OctreeNode, { passages, welds, tightCurves }: Flaws): ThinFeature[] {
    if (passages.length + welds.length + tightCurves.length === 0) return [];
    const tape = this.octree.completed(node);
    if (!tape) return [];
    this.evaluator.load(tape, 'source');
    return thinnestOfEach([
      ...this.search.confirm(passages),
      ...findClearances(welds, this.field, this.cell),
      ...findSlenderRods(tightCurves, this.field),
    ]);
  }
}
