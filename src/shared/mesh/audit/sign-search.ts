/**
 * Seeks the nearest change of sign from points where one step down the slope found none: at a sharp
 * edge, where that step slides along a face, or where a small value is only a bound.
 */
import { BATCH } from '../../field/simd-memory';
import {
  add,
  dot,
  magnitude,
  normalized,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { FieldQueries } from '../field-queries';
import { Brackets } from './brackets';
import type { FieldCubes } from './field-cubes';

/** In cells: how far past the surface each of Newton's steps aims. They zigzag into a wedge. */
const OVERSHOOTS = [0.005, 0.01, 0.02, 0.02, 0.05, 0.05, 0.1, 0.1];

/** As shares of the field's reach. */
const RADII = [1 / 12, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1];

const COMPASS = Array.from({ length: 27 }, (_, n) =>
  normalized(perAxis((i) => (Math.floor(n / 3 ** i) % 3) - 1)),
).filter((direction) => magnitude(direction) > 0);

interface Search {
  readonly point: Vector;
  readonly isInside: boolean;
  /** To the nearest point of the surface that is known. */
  distance: number;
}

export class SignSearch {
  private readonly queries: FieldQueries;
  private readonly brackets: Brackets;

  constructor(private readonly field: FieldCubes) {
    this.queries = new FieldQueries(field.evaluator);
    this.brackets = new Brackets(field.evaluator);
  }

  /** On the loaded tape. A point with no change of sign within the field's reach gets that reach. */
  distances(points: readonly Vector[]): number[] {
    const { reach } = this.field;
    const searches = this.queries
      .values(points)
      .map((value, i): Search => ({ point: points[i], isInside: value < 0, distance: reach }));
    this.descend(searches);
    for (const share of RADII) {
      const open = searches.filter(({ distance }) => distance > share * reach);
      const probes = open.flatMap((search) =>
        COMPASS.map((way) => ({ search, at: add(search.point, scaled(way, share * reach)) })),
      );
      const values = this.queries.values(probes.map(({ at }) => at));
      this.settle(probes.filter(({ search }, i) => values[i] < 0 !== search.isInside));
    }
    return searches.map(({ distance }) => distance);
  }

  private descend(searches: readonly Search[]): void {
    const { cell, reach } = this.field;
    let walks = searches.map((search) => ({ search, at: search.point }));
    for (const overshoot of OVERSHOOTS) {
      const slopes = this.queries.slopes(walks.map(({ at }) => at));
      this.settle(walks.filter(({ search }, i) => slopes[i].value < 0 !== search.isInside));
      walks = walks.flatMap(({ search, at }, i) => {
        const { value, gradient } = slopes[i];
        if (value < 0 !== search.isInside) return [];
        const past = (search.isInside ? -1 : 1) * overshoot * cell * magnitude(gradient);
        const next = subtract(at, scaled(gradient, (value + past) / dot(gradient, gradient)));
        return magnitude(subtract(next, search.point)) < reach ? { search, at: next } : [];
      });
    }
  }

  /** Each probe has the other sign than its search's point. */
  private settle(probes: readonly { search: Search; at: Vector }[]): void {
    const { brackets } = this;
    for (let first = 0; first < probes.length; first += BATCH) {
      const batch = probes.slice(first, first + BATCH);
      brackets.count = 0;
      for (const { search, at } of batch)
        brackets.add(search.isInside ? search.point : at, search.isInside ? at : search.point);
      brackets.close();
      batch.forEach(({ search }, i) => {
        const way = perAxis((axis) => brackets.points[3 * i + axis] - search.point[axis]);
        search.distance = Math.min(search.distance, magnitude(way));
      });
    }
  }
}
