/**
 * Which samples are inside a mesh. A sample's three lattice lines decide where they agree. Where they
 * leak through a hole or disagree, the generalised winding number does, at a hundred times the cost.
 * Any winding but zero is inside, so parts may overlap, and a whole mesh may be inside out.
 */
import type { Vector } from '../../geometry/vector';
import type { Triangles } from '../meshes/triangles';
import { Rays } from './rays';
import { WindingTree } from './winding';

/** With more of its lines leaking, two may pass through two holes each, and be wrong together. */
const FEW_LEAKS = 0.02;

export class Sides {
  readonly rays: readonly Rays[];
  /** The share of the lines that meet the mesh and leak. */
  readonly leaks: number;

  private tree: WindingTree | undefined;

  /** @param mesh In cells, and in nearby order. */
  constructor(
    private readonly mesh: Triangles,
    size: Vector,
  ) {
    this.rays = [0, 1, 2].map((axis) => new Rays(mesh, size, axis));
    this.leaks = this.shareOf(({ lines }) => [lines.leaking, lines.met]);
  }

  /** The share of the lines' stretches within the solid that fall between two samples. */
  get missed(): number {
    return this.shareOf(({ stretches }) => [stretches.missed, stretches.all]);
  }

  isInside(x: number, y: number, z: number): boolean {
    const { rays } = this;
    const votes = rays[0].vote(y, z, x) + rays[1].vote(z, x, y) + rays[2].vote(x, y, z);
    if (Math.abs(votes) >= (this.leaks <= FEW_LEAKS ? 2 : 3)) return votes > 0;
    return Math.abs((this.tree ??= new WindingTree(this.mesh)).at(x, y, z)) > 0.5;
  }

  private shareOf(count: (rays: Rays) => [part: number, whole: number]): number {
    const [part, whole] = this.rays.map(count).reduce((a, b) => [a[0] + b[0], a[1] + b[1]]);
    return part / (whole || 1);
  }
}
