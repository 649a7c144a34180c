/**
 * The field as an audit asks it: in cubes of its own, which share no sample with the bake's lattice,
 * each with a tape pruned for it and for a margin around it.
 */
import { flatten } from '../../field/flatten';
import type { Program } from '../../field/program';
import { Pruner } from '../../field/pruner';
import type { SimdEvaluator } from '../../field/simd-evaluator';
import type { Tape } from '../../field/tape';
import { type Box, cornersOf, grown, overlaps, sizeOf } from '../../geometry/box';
import { add, normalized, perAxis, type Vector } from '../../geometry/vector';
import { FieldQueries } from '../field-queries';
import { toLattice, toMetres } from '../lattice';

/** Cells along the side of the smallest cube. */
export const CUBE = 8;

/** In cells: how far from a point the shape is sought that it is put down to. */
const NAMING_REACH = 32;

/** Of the surface that is nearest to a point. Both are zero if none is near. */
export interface Nearest {
  /** An index into the program's `sources`. */
  readonly source: number;
  readonly outward: Vector;
}

export interface Cube {
  readonly min: Vector;
  /** Missing if no surface comes within reach of the cube. */
  readonly tape: Tape | undefined;
  /** The numbers of the points that lie in it. */
  readonly points: Int32Array;
}

/** Sorts points into the octants about a centre. Each keeps its order, which is that of memory. */
function byOctant(numbers: Int32Array, points: Float32Array, [x, y, z]: Vector): Int32Array[] {
  const octants = new Uint8Array(numbers.length);
  const counts = new Int32Array(8);
  for (let i = 0; i < numbers.length; i++) {
    const at = 3 * numbers[i];
    octants[i] = +(points[at] >= x) + 2 * +(points[at + 1] >= y) + 4 * +(points[at + 2] >= z);
    counts[octants[i]]++;
  }
  const lists = Array.from(counts, (count) => new Int32Array(count));
  for (let i = numbers.length - 1; i >= 0; i--)
    lists[octants[i]][--counts[octants[i]]] = numbers[i];
  return lists;
}

export class FieldCubes {
  private readonly tape: Tape;
  private readonly pruner: Pruner;
  private namer: Pruner | undefined;

  /** @param reach In metres: how far from a cube its tape holds, and from the surface its values. */
  constructor(
    private readonly program: Program,
    readonly cell: number,
    readonly reach: number,
    readonly evaluator: SimdEvaluator,
  ) {
    this.tape = flatten(program);
    this.pruner = new Pruner(evaluator, reach, program.tie);
  }

  /**
   * The smallest cubes near the field's surface, and larger ones for the points that are far from it.
   * @param bounds Of the solid and of the points.
   */
  *cubes(bounds: Box, points: Float32Array): Generator<Cube> {
    const { cell } = this;
    const extent = grown(bounds, 2 * cell);
    const corner = toLattice(extent.min, cell);
    const min = toMetres(
      perAxis((i) => Math.floor(corner[i]) - 0.5),
      cell,
    );
    const cells = Math.max(...sizeOf(extent)) / cell + 2;
    const size = 2 ** Math.ceil(Math.log2(Math.max(cells, 2 * CUBE)));
    const all = new Int32Array(points.length / 3).map((_, i) => i);
    yield* this.within({ min, tape: this.tape, points: all }, size, extent, points);
  }

  nearestTo(point: Vector): Nearest {
    const { evaluator, cell } = this;
    this.namer ??= new Pruner(evaluator, NAMING_REACH * cell, this.program.tie);
    const [tape] = this.namer.prune(this.tape, { centres: [point], radius: cell, complete: true });
    evaluator.load(tape!, 'source');
    const queries = new FieldQueries(evaluator);
    return {
      source: queries.tags([point])[0],
      outward: normalized(queries.slopes([point])[0].gradient),
    };
  }

  private *within(cube: Cube, size: number, extent: Box, points: Float32Array): Generator<Cube> {
    if (!cube.tape || size === CUBE) {
      yield cube;
      return;
    }
    const side = (size / 2) * this.cell;
    const across = (from: Vector, length: number): Vector => add(from, [length, length, length]);
    const middle = across(cube.min, side);
    const lists = byOctant(cube.points, points, middle);
    const children = cornersOf({ min: cube.min, max: middle })
      .map((min, i) => ({ min, points: lists[i] }))
      .filter(({ min }) => overlaps(extent, { min, max: across(min, side) }));
    const radius = (Math.sqrt(3) * side) / 2 + this.reach;
    const tapes = this.pruner.prune(cube.tape, {
      centres: children.map(({ min }) => across(min, side / 2)),
      radius,
      surfaceRadius: radius,
      complete: size === 2 * CUBE,
    });
    for (const [i, child] of children.entries())
      yield* this.within({ ...child, tape: tapes[i] }, size / 2, extent, points);
  }
}
