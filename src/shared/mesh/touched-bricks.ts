/**
 * Finds the bricks that an edit can have changed.
 *
 * It prunes both versions for smaller and smaller cubes. Where their short tapes are the same, so is
 * every value that the bake relies on, and the descent stops. It goes well below a brick's size,
 * since a range is only as tight as its cube is small, and a chain of seams widens it at every link.
 */
import { EITHER, eitherOf } from '../field/either';
import type { Pruner } from '../field/pruner';
import { sameTape, type Tape } from '../field/tape';
import { type Box, centreOf, overlaps, sizeOf } from '../geometry/box';
import { perAxis, type Vector } from '../geometry/vector';
import { BRICK, toLattice, toMetres } from './lattice';
import { BRICK_MARGIN, SLACK } from './octree';

export interface Change {
  /** They hold only around `bounds`. */
  readonly before: Tape;
  readonly after: Tape;
  /** Outside these, nothing differs. */
  readonly bounds: Box;
  readonly cell: number;
  readonly tie: number;
}

export interface Search {
  /** Searches share the first eight cubes. Each takes those of these numbers. */
  readonly octants: readonly number[];
  /** It gives up beyond this many bricks. */
  readonly most: number;
  readonly checkpoint: () => void;
}

const OCTANTS = [0, 1, 2, 3, 4, 5, 6, 7];

/** In cells: the smallest cube. It is a brick once the change has proved too large for the trouble. */
const FINEST = 2;
const MANY_BRICKS = 1024;

/** In cells: how far before its origin and beyond its far side a brick asks the field. */
const [BEFORE, BEYOND] = [1 + BRICK_MARGIN + SLACK, BRICK_MARGIN + SLACK];

/** Bricks along the lattice, with room to spare. */
const SPAN = 2 ** 17;

function isConstant(tape: Tape): boolean {
  return tape.length === 1 && tape[0].kind === 'constant';
}

/** @param tapes Of each version, or one for both. */
function mayDiffer(tapes: readonly Tape[]): boolean {
  if (tapes.length === 1) return tapes[0].includes(EITHER);
  // From a cube that is far inside in one and far outside in the other, the way to any surface leads
  // through cubes that differ near it.
  return !sameTape(tapes[0], tapes[1]) && !tapes.every(isConstant);
}

export class TouchedBricks {
  /** Their origins, by a number for their place. */
  private readonly found = new Map<number, Vector>();
  private readonly extent: Box;

  constructor(
    private readonly change: Change,
    private readonly pruner: Pruner,
    private readonly search: Search,
  ) {
    const { bounds, cell } = change;
    this.extent = { min: toLattice(bounds.min, cell), max: toLattice(bounds.max, cell) };
  }

  /** Their origins, or nothing if they are too many. */
  find(): Vector[] | undefined {
    const { before, after } = this.change;
    const centre = centreOf(this.extent).map((cells) => BRICK * Math.round(cells / BRICK));
    const half = 2 ** Math.ceil(Math.log2(Math.max(...sizeOf(this.extent), BRICK) / 2 + BRICK / 2));
    const origin = perAxis((i) => centre[i] - half);
    const both = eitherOf(before, after);
    this.split(origin, half, both ? [both] : [before, after], this.search.octants);
    return this.found.size > this.search.most ? undefined : [...this.found.values()];
  }

  /** @param size Of the cubes into which the one at `corner` is split. */
  private split(
    corner: Vector,
    size: number,
    tapes: readonly Tape[],
    octants: readonly number[] = OCTANTS,
  ): void {
    if (this.found.size > this.search.most) return;
    if (size >= BRICK) this.search.checkpoint();
    const origins = octants
      .map((bits) => perAxis((i) => corner[i] + size * ((bits >> i) & 1)))
      .filter((min) => overlaps(this.extent, { min, max: perAxis((i) => min[i] + size) }))
      .filter((min) => size > BRICK || this.isNew(min, size));
    if (origins.length === 0) return;
    const { cell } = this.change;
    const regions = {
      centres: origins.map((min) =>
        toMetres(
          perAxis((i) => min[i] + size / 2),
          cell,
        ),
      ),
      radius: ((Math.sqrt(3) * size) / 2 + SLACK) * cell,
      complete: size <= BRICK,
    };
    const pruned = tapes.map((tape) => this.pruner.prune(tape, regions));
    origins.forEach((origin, i) => {
      const short = pruned.map((cubes) => cubes[i]!);
      if (!mayDiffer(short)) return;
      const finest = this.found.size > MANY_BRICKS ? BRICK : FINEST;
      if (size > finest) this.split(origin, size / 2, short);
      else this.isNew(origin, size, 'and is found');
    });
  }

  /** Whether any brick that asks the field within this cube and the change's bounds has yet to be found. */
  private isNew(origin: Vector, size: number, now?: 'and is found'): boolean {
    const { min, max } = this.extent;
    const first = (i: number): number =>
      Math.ceil((Math.max(origin[i], min[i]) - BEYOND) / BRICK) - 1;
    const last = (i: number): number =>
      Math.floor((Math.min(origin[i] + size, max[i]) + BEFORE) / BRICK);
    for (let z = first(2); z <= last(2); z++) {
      for (let y = first(1); y <= last(1); y++) {
        for (let x = first(0); x <= last(0); x++) {
          const place = x + SPAN * (y + SPAN * z);
          if (this.found.has(place)) continue;
          if (!now) return true;
          this.found.set(place, [BRICK * x, BRICK * y, BRICK * z]);
        }
      }
    }
    return false;
  }
}
