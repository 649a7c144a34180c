/**
 * Seeks the nearest change of sign from points where one step down the slope found none: at a sharp
 * edge, where that step slides along a face, or where a small value is only a bound.
 */
import { BATCH } from '../../field/simd-memory';
import { dot, magnitude, perAxis, scaled, subtract, type Vector } from '../../geometry/vector';
import { FieldQueries } from '../field-queries';
import { Brackets } from './brackets';
import type { FieldCubes } from './field-cubes';

/** In cells: how far past the surface each of Newton's steps aims. They zigzag into a wedge. */
const OVERSHOOTS = [0.005, 0.01, 0.02, 0.02, 0.05, 0.05, 0.1, 0.1];

/** In cells. Where those steps come to the surface this near, nothing nearer is sought. */
const NEAR = 0.1;

/** Each round searches the ball that the last one left. */
const ROUNDS = 4;
const BALL_POINTS = 2048;

/** Its powers spread points evenly over a square. */
const PLASTIC_NUMBER = 1.324717957244746;

/** From the centre of a unit ball outward, each in its own direction, so that a slit and a cone are both met. */
const BALL = Array.from({ length: BALL_POINTS }, (_, i): Vector => {
  const height = 2 * ((i / PLASTIC_NUMBER) % 1) - 1;
  const angle = (2 * Math.PI * i) / PLASTIC_NUMBER ** 2;
  const ring = Math.sqrt(1 - height ** 2);
  return scaled([ring * Math.cos(angle), height, ring * Math.sin(angle)], (i + 1) / BALL_POINTS);
});

interface Search {
  readonly point: Vector;
  readonly isInside: boolean;
  /** To the nearest point of the surface that is known. */
  distance: number;
}

interface Probe {
  readonly search: Search;
  readonly at: Vector;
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
    const { cell, reach } = this.field;
    const searches = this.queries
      .values(points)
      .map((value, i): Search => ({ point: points[i], isInside: value < 0, distance: reach }));
    this.descend(searches);
    for (let round = 0, open = searches; round < ROUNDS && open.length > 0; round++) {
      const far = open.filter(({ distance }) => distance > NEAR * cell);
      const probes = far.flatMap((search) => this.probeBall(search) ?? []);
      this.settle(probes);
      open = probes.map(({ search }) => search);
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

  /** Gives the nearest point with the other sign, of those that are nearer than the best so far. */
  private probeBall(search: Search): Probe | undefined {
    const { evaluator } = this.field;
    const { x, y, z, distance } = evaluator;
    const { point, isInside, distance: radius } = search;
    for (let i = 0; i < BALL_POINTS; i++) {
      x[i] = point[0] + radius * BALL[i][0];
      y[i] = point[1] + radius * BALL[i][1];
      z[i] = point[2] + radius * BALL[i][2];
    }
    evaluator.run('distance', BALL_POINTS);
    for (let i = 0; i < BALL_POINTS; i++)
      if (distance[i] < 0 !== isInside) return { search, at: [x[i], y[i], z[i]] };
    return undefined;
  }

  /** Each probe has the other sign than its search's point. */
  private settle(probes: readonly Probe[]): void {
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
