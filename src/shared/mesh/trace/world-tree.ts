/** The upper level of the hierarchy: placed solids, whose copies share one tree of triangles. */
import { squared } from '../../geometry/portable';
import type { Ray, Span } from '../../geometry/ray';
import type { Vector } from '../../geometry/vector';
import type { Work } from '../../work';
import { ItemTree, orderOf } from './item-tree';
import type { MeshHit, PlacedSolid } from './placed-solid';

const EVEN: Vector = [1, 1, 1];

export class WorldTree extends ItemTree {
  private constructor(
    readonly solids: readonly PlacedSolid[],
    order: Uint32Array,
  ) {
    super(
      solids.map(({ bounds }) => bounds),
      order,
    );
  }

  static *of(solids: readonly PlacedSolid[]): Work<WorldTree> {
    return new WorldTree(solids, yield* orderOf(solids.map(({ bounds }) => bounds)));
  }

  /** The nearest point of any triangle, its edges and corners included, if that is within reach. */
  nearest(point: Vector, reach = Infinity): MeshHit | undefined {
    let nearest: MeshHit | undefined;
    this.eachLeafNear(point, EVEN, squared(reach), (leaf) => {
      nearest = this.solids[this.order[leaf]].nearest(point, nearest?.distance ?? reach) ?? nearest;
      return squared(nearest?.distance ?? reach);
    });
    return nearest;
  }

  firstHit(ray: Ray, [from, to]: Span = [0, Infinity]): MeshHit | undefined {
    let first: MeshHit | undefined;
    this.eachLeafAlong(ray.origin, ray.direction, [from, to], (leaf, end) => {
      first = this.solids[this.order[leaf]].firstHit(ray, [from, end]) ?? first;
      return first?.distance ?? end;
    });
    return first;
  }
}
