/**
 * Descends from all of space to the bricks that hold surface, shortening the tape on the way.
 * Nodes lie on a fixed grid of powers of two, so a node's tape depends on nothing but its place.
 */
import type { Pruner } from '../field/pruner';
import type { Tape } from '../field/tape';
import { type Box, grown, overlaps, sizeOf } from '../geometry/box';
import { perAxis, type Vector } from '../geometry/vector';
import { CRUMB_REACH, ESCAPE } from './contour/brick-samples';
import { BRICK, CHUNK, ROOT_REACH, toLattice, toMetres } from './lattice';
import { THIN_SEARCH_REACH } from './thin-features';

export interface OctreeNode {
  /** The lattice coordinates of its lowest corner. */
  readonly origin: Vector;
  /** In cells. */
  readonly size: number;
  readonly tape: Tape;
}

/** One of several equal parts of a walk. */
export interface Share {
  readonly index: number;
  readonly of: number;
}

export const ALL: Share = { index: 0, of: 1 };

/** In cells. Nodes of this size are dealt out among the shares in turn. */
const DEALT = 8 * CHUNK;

/** In cells: covers float32 rounding of a point, and the probes around a sample in doubt. */
export const SLACK = 0.15;

/** In cells: how far from its samples a brick asks the field. */
export const BRICK_MARGIN = Math.max(ESCAPE, CRUMB_REACH);

export class Octree {
  readonly root: OctreeNode;

  /** In lattice coordinates: where a sample can be next to the solid. */
  private readonly extent: Box;
  /** The children of the large nodes, which cost the most to prune and are few. */
  private readonly known = new Map<OctreeNode, OctreeNode[]>();
  /** The chunks of the last node that was asked for any. */
  private last: { parent: OctreeNode; children: OctreeNode[] } | undefined;

  constructor(
    tape: Tape,
    bounds: Box,
    private readonly cell: number,
    private readonly pruner: Pruner,
  ) {
    this.extent = grown({ min: toLattice(bounds.min, cell), max: toLattice(bounds.max, cell) }, 2);
    this.root = { origin: perAxis(() => -ROOT_REACH), size: 2 * ROOT_REACH, tape };
  }

  /** The nodes of this size that may hold surface, depth first. */
  *nodes(size: number, within = this.root): Generator<OctreeNode> {
    if (within.size === size) yield within;
    else for (const child of this.childrenOf(within)) yield* this.nodes(size, child);
  }

  /** Likewise, for a size of at most a chunk. */
  *nodesOf(size: number, { index, of }: Share): Generator<OctreeNode> {
    let dealt = 0;
    for (const node of this.nodes(DEALT)) if (dealt++ % of === index) yield* this.nodes(size, node);
  }

  chunkAt(origin: Vector): OctreeNode | undefined {
    let node: OctreeNode | undefined = this.root;
    while (node && node.size > CHUNK) {
      node = this.childrenOf(node).find((child) =>
        child.origin.every((low, i) => low <= origin[i] && origin[i] < low + child.size),
      );
    }
    return node;
  }

  childrenOf(parent: OctreeNode): OctreeNode[] {
    if (parent.size <= CHUNK) return this.split(parent);
    if (parent.size === 2 * CHUNK) {
      if (this.last?.parent !== parent) this.last = { parent, children: this.split(parent) };
      return this.last.children;
    }
    if (!this.known.has(parent)) this.known.set(parent, this.split(parent));
    return this.known.get(parent)!;
  }

  /** A node's tape with no copies pending, so that it can be evaluated. */
  completed({ tape, origin, size }: OctreeNode): Tape | undefined {
    return tape.some((step) => step.kind === 'pending')
      ? this.prune(tape, [origin], size, true)[0]
      : tape;
  }

  /** The children that may hold surface, of those that are wanted. */
  split(parent: OctreeNode, wanted?: (origin: Vector) => boolean): OctreeNode[] {
    const size = parent.size / 2;
    const origins = Array.from({ length: 8 }, (_, bits) =>
      perAxis((i) => parent.origin[i] + size * ((bits >> i) & 1)),
    ).filter(
      (min) =>
        overlaps(this.extent, { min, max: perAxis((i) => min[i] + size) }) &&
        wanted?.(min) !== false,
    );
    if (origins.length === 0) return [];
    if (size > CHUNK && size > Math.max(...sizeOf(this.extent))) {
      return origins.map((origin) => ({ origin, size, tape: parent.tape }));
    }
    const tapes = this.prune(parent.tape, origins, size, size === BRICK);
    return origins.flatMap((origin, i) => (tapes[i] ? [{ origin, size, tape: tapes[i] }] : []));
  }

  private prune(
    tape: Tape,
    origins: readonly Vector[],
    size: number,
    complete: boolean,
  ): (Tape | undefined)[] {
    // A node's samples run from one before its origin to its far side.
    const halfSide = (size + 1) / 2;
    const margin = size >= CHUNK ? THIN_SEARCH_REACH : BRICK_MARGIN;
    return this.pruner.prune(tape, {
      centres: origins.map((origin) =>
        toMetres(
          perAxis((i) => origin[i] - 1 + halfSide),
          this.cell,
        ),
      ),
      radius: (Math.sqrt(3) * (halfSide + margin) + SLACK) * this.cell,
      surfaceRadius: (Math.sqrt(3) * halfSide + SLACK) * this.cell,
      complete,
    });
  }
}
