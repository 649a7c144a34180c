import { perAxis, scaled, type Vector } from '../../../shared/geometry/vector';
import { Facets } from '../../../shared/mesh/atlas/facets';
import type { Solid } from '../../../shared/mesh/join';
import { RayTree } from '../../../shared/mesh/unbaked/ray-tree';

const RAYS = 101;

/** Of a cell: a ray starts this far in, past its own triangle. */
const SKIN = 0.01;

/**
 * In the creation's metres: how far it is straight through the solid, as the median over its surface.
 * An engine that does not trace rays takes all of it to be this thick.
 */
export function thicknessOf(solid: Solid, cell: number): number {
  const { indices, positions } = solid;
  const [{ areas, normals }, tree] = [new Facets(solid), new RayTree(solid)];
  const step = areas.reduce((sum, area) => sum + area, 0) / RAYS;
  const lengths: number[] = [];
  let next = step / 2;
  areas.forEach((area, triangle) => {
    for (next -= area; next < 0; next += step) {
      const first = 3 * triangle;
      const origin: Vector = perAxis(
        (i) => [0, 1, 2].reduce((sum, k) => sum + positions[3 * indices[first + k] + i], 0) / 3,
      );
      const direction = scaled(
        perAxis((i) => normals[first + i]),
        -1,
      );
      const hit = tree.firstHit({ origin, direction }, [SKIN * cell, Infinity]);
      if (hit) lengths.push(hit.t);
    }
  });
  return lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? cell;
}
