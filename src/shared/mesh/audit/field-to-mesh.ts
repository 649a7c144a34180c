/** How far the field's surface is from the mesh, measured wherever an edge of a lattice changes sign. */
import type { Vector } from '../../geometry/vector';
import type { TriangleTree } from '../triangle-tree';
import { Brackets } from './brackets';
import type { Deviations } from './deviations';
import { CUBE, type FieldCubes } from './field-cubes';

const SIDE = CUBE + 1;
const SAMPLES = SIDE ** 3;
const STRIDES = [1, SIDE, SIDE ** 2];

/** Three for each sample: its place in cells. */
const STEPS = Uint8Array.from(
  { length: 3 * SAMPLES },
  (_, n) => Math.floor(Math.floor(n / 3) / STRIDES[n % 3]) % SIDE,
);

/** The samples at which a cube's own edges start. */
const OWN = Array.from({ length: SAMPLES }, (_, n) => n).filter((n) =>
  STEPS.subarray(3 * n, 3 * n + 3).every((step) => step < CUBE),
);

export class FieldToMesh {
  private readonly brackets: Brackets;
  private readonly ends = [new Float64Array(3), new Float64Array(3)];

  constructor(
    private readonly field: FieldCubes,
    private readonly tree: TriangleTree,
    private readonly deviations: Deviations,
  ) {
    this.brackets = new Brackets(field.evaluator);
  }

  /** The cube's tape must be loaded. */
  measure(min: Vector): void {
    const { brackets, deviations } = this;
    const { cell, evaluator } = this.field;
    const { x, y, z, distance } = evaluator;
    for (let n = 0; n < SAMPLES; n++) {
      x[n] = min[0] + cell * STEPS[3 * n];
      y[n] = min[1] + cell * STEPS[3 * n + 1];
      z[n] = min[2] + cell * STEPS[3 * n + 2];
    }
    evaluator.run('distance', SAMPLES);
    brackets.count = 0;
    for (const from of OWN) {
      const isInside = distance[from] < 0;
      for (let axis = 0; axis < 3; axis++) {
        const to = from + STRIDES[axis];
        if (distance[to] < 0 === isInside) continue;
        brackets.add(this.end(0, isInside ? from : to), this.end(1, isInside ? to : from));
      }
    }
    brackets.close();
    const { points } = brackets;
    for (let at = 0; at < 3 * brackets.count; at += 3) {
      const { enough } = deviations;
      const found = this.tree.distanceTo(points[at], points[at + 1], points[at + 2], enough);
      if (found > enough) deviations.add([points[at], points[at + 1], points[at + 2]], found);
    }
  }

  private end(which: number, sample: number): Float64Array {
    const { x, y, z } = this.field.evaluator;
    const end = this.ends[which];
    end[0] = x[sample];
    end[1] = y[sample];
    end[2] = z[sample];
    return end;
  }
}
