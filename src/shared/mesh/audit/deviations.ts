import type { Vector } from '../../geometry/vector';
import type { Clusters } from './clusters';

/** Distances one way between a mesh and its field: the greatest, and all beyond a tolerance. */
export class Deviations {
  worst: { distance: number; position: Vector } | undefined;

  constructor(
    private readonly tolerance: number,
    private readonly beyond: Clusters,
  ) {}

  /** A distance up to this is no news. */
  get enough(): number {
    return Math.min(this.worst?.distance ?? 0, this.tolerance);
  }

  add(position: Vector, distance: number): void {
    if (!this.worst || distance > this.worst.distance) this.worst = { distance, position };
    if (distance > this.tolerance) this.beyond.add(position, distance);
  }
}
