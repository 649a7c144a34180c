/**
 * How far the mesh is from the field's surface, at each vertex and at each triangle's middle; and which
 * triangles face into the solid. A small value proves nothing, so each distance is to a change of sign.
 */
import { BATCH } from '../../field/simd-memory';
import { add, perAxis, scaled, type Vector } from '../../geometry/vector';
import { FieldQueries } from '../field-queries';
import type { Deviations } from './deviations';
import type { Cube, FieldCubes } from './field-cubes';
import type { Planes } from './planes';
import { SignSearch } from './sign-search';
import type { Surface } from './surface';

/** The first probe goes this many times as far as the slope says that the surface is. */
const OVERSHOOT = 1.25;

/** In cells. A vertex whose value is this small is on an edge of the solid, if its triangles are on faces. */
const ON_EDGE = 0.05;

/** In cells: how far before and behind a triangle the field confirms which way it faces. */
const SIDE_PROBE = 0.5;

/** The middle of each triangle, and then each vertex. */
function probedPoints({ positions, indices }: Surface): Float32Array {
  const points = new Float32Array(indices.length + positions.length);
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    for (let axis = 0; axis < 3; axis++)
      points[at + axis] = (positions[a + axis] + positions[b + axis] + positions[c + axis]) / 3;
  }
  points.set(positions, indices.length);
  return points;
}

export class MeshToField {
  /** For each triangle: 1 if there is solid before it and air behind it. */
  readonly facesInward: Uint8Array;
  readonly points: Float32Array;

  private readonly search: SignSearch;
  private readonly queries: FieldQueries;
  private readonly values = new Float64Array(BATCH);
  private readonly estimates = new Float64Array(BATCH);

  /** @param noise In metres: the most that rounding can move a point. */
  constructor(
    private readonly field: FieldCubes,
    private readonly planes: Planes,
    private readonly deviations: Deviations,
    private readonly noise: number,
  ) {
    this.points = probedPoints(planes.surface);
    this.facesInward = new Uint8Array(planes.areas.length);
    this.search = new SignSearch(field);
    this.queries = new FieldQueries(field.evaluator);
  }

  /** The cube's tape, if it has one, must be loaded. */
  measure({ tape, points }: Cube): void {
    if (!tape) return points.forEach((n) => this.deviations.add(this.pointAt(n), this.field.reach));
    for (let first = 0; first < points.length; first += BATCH)
      this.measureBatch(points.subarray(first, first + BATCH));
  }

  private measureBatch(numbers: Int32Array): void {
    const { points, values, estimates, deviations, noise, planes } = this;
    const { evaluator, cell, reach } = this.field;
    const { x, y, z, distance, gradientX, gradientY, gradientZ } = evaluator;
    const triangles = this.facesInward.length;
    for (let i = 0; i < numbers.length; i++) {
      x[i] = points[3 * numbers[i]];
      y[i] = points[3 * numbers[i] + 1];
      z[i] = points[3 * numbers[i] + 2];
    }
    evaluator.run('gradient', numbers.length);

    const suspects: number[] = [];
    for (let i = 0; i < numbers.length; i++) {
      const number = numbers[i];
      const slope =
        Math.sqrt(gradientX[i] ** 2 + gradientY[i] ** 2 + gradientZ[i] ** 2) || Infinity;
      values[i] = distance[i];
      estimates[i] = slope < Infinity ? Math.min(Math.abs(values[i]) / slope, reach) : reach;
      const step = ((values[i] < 0 ? 1 : -1) * this.stepFor(estimates[i])) / slope;
      x[i] += step * gradientX[i];
      y[i] += step * gradientY[i];
      z[i] += step * gradientZ[i];
      if (number < triangles && planes.along(number, gradientX[i], gradientY[i], gradientZ[i]) < 0)
        suspects.push(number);
    }
    evaluator.run('distance', numbers.length);

    const unconfirmed: Vector[] = [];
    for (let i = 0; i < numbers.length; i++) {
      let found = estimates[i];
      if (distance[i] < 0 !== values[i] < 0)
        found = (this.stepFor(found) * values[i]) / (values[i] - distance[i]);
      else if (numbers[i] < triangles || found > ON_EDGE * cell + noise) {
        unconfirmed.push(this.pointAt(numbers[i]));
        continue;
      }
      if (found > deviations.enough || !deviations.worst)
        deviations.add(this.pointAt(numbers[i]), found);
    }
    if (unconfirmed.length > 0)
      this.search.distances(unconfirmed).forEach((far, i) => deviations.add(unconfirmed[i], far));
    if (suspects.length > 0) this.confirmInward(suspects);
  }

  private stepFor(estimate: number): number {
    return Math.min(OVERSHOOT * estimate + this.noise, this.field.reach);
  }

  private confirmInward(triangles: readonly number[]): void {
    const [before, behind] = [1, -1].map((side) =>
      this.queries.values(
        triangles.map((triangle) => {
          const normal = perAxis((i) => this.planes.normals[3 * triangle + i]);
          return add(this.pointAt(triangle), scaled(normal, side * SIDE_PROBE * this.field.cell));
        }),
      ),
    );
    triangles.forEach((triangle, i) => {
      this.facesInward[triangle] = Number(before[i] < 0 && behind[i] > 0);
    });
  }

  private pointAt(number: number): Vector {
    return perAxis((i) => this.points[3 * number + i]);
  }
}
