import { add, cross, dot, normalized, scaled, type Vector } from '../../geometry/vector';
import { type Facets, nextCorner } from './facets';
import { LEAST_FACING, type Region } from './regions';

/** Triangles that hang together, as they are seen from outside. Lengths are in the mesh's metres. */
export interface Chart extends Region {
  /** The ways in which U and V grow. */
  readonly right: Vector;
  readonly down: Vector;
  /** Its box, along those. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

const TURNS = Array.from({ length: 8 }, (_, i) => ((i + 1) * Math.PI) / 18);

/** An image stays sharpest along its own rows, so a chart is turned only to save this much of its box. */
const WORTH_TURNING = 0.1;

/** Of the vector at this index in a list of them. */
export function along(way: Vector, vectors: Float32Array, index: number): number {
  const at = 3 * index;
  return way[0] * vectors[at] + way[1] * vectors[at + 1] + way[2] * vectors[at + 2];
}

/** The triangles' mean normal, unless one of them would be seen too steeply from there. */
function bestFacing({ normals, areas }: Facets, { triangles, facing }: Region): Vector {
  const sum: [number, number, number] = [0, 0, 0];
  for (const triangle of triangles)
    for (let axis = 0; axis < 3; axis++)
      sum[axis] += areas[triangle] * normals[3 * triangle + axis];
  const mean = normalized(sum);
  const isSeen = (triangle: number): boolean =>
    areas[triangle] === 0 || along(mean, normals, triangle) >= LEAST_FACING;
  return dot(mean, facing) > 0 && triangles.every(isSeen) ? mean : facing;
}

/** In a tight box that is no higher than it is wide. */
export function projected(facets: Facets, region: Region, rim: readonly number[]): Chart {
  const { indices, positions } = facets.solid;
  const facing = bestFacing(facets, region);
  const level = normalized(cross(Math.abs(facing[1]) > 0.9 ? [0, 0, -1] : [0, 1, 0], facing));
  const upright = cross(level, facing);

  function boxed(right: Vector): Chart {
    const down = cross(right, facing);
    let [left, top, farRight, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const corner of rim) {
      const u = along(right, positions, indices[corner]);
      const v = along(down, positions, indices[corner]);
      left = Math.min(left, u);
      farRight = Math.max(farRight, u);
      top = Math.min(top, v);
      bottom = Math.max(bottom, v);
    }
    const [{ triangles }, width, height] = [region, farRight - left, bottom - top];
    return { triangles, facing, right, down, left, top, width, height };
  }

  const longest = rim.reduce((a, b) => (facets.lengthAt(b) > facets.lengthAt(a) ? b : a));
  const [rise, run] = [upright, level].map(
    (way) =>
      along(way, positions, indices[nextCorner(longest)]) - along(way, positions, indices[longest]),
  );
  let best = boxed(level);
  let least = (1 - WORTH_TURNING) * best.width * best.height;
  for (const angle of [Math.atan2(rise, run), ...TURNS]) {
    const turned = boxed(add(scaled(level, Math.cos(angle)), scaled(upright, Math.sin(angle))));
    if (turned.width * turned.height < least)
      [best, least] = [turned, turned.width * turned.height];
  }
  return best.height > best.width ? boxed(best.down) : best;
}
