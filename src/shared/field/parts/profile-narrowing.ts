/** Which of a profile's edges matter in a disc, so that a long outline costs a sample only a few. */
import { squared } from '../../geometry/portable';
import { clamp } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import type { Numbers } from '../definition';
import type { Corner, EdgeColumn } from './profile';

type Edge = Numbers<EdgeColumn>;

/** So far from any profile that an edge there is never the nearest. */
const BEYOND = 4 * LIMITS.metres;

export function distanceTo(edge: Edge, [x, y]: Corner): number {
  const [right, up] = [x - edge.x, y - edge.y];
  const along = clamp(right * edge.alongX + up * edge.alongY, 0, edge.span);
  return Math.sqrt(squared(right - along * edge.alongX) + squared(up - along * edge.alongY));
}

/**
 * Edges with which `profileDistance` gives the same bits in the disc wherever it is within `reach`
 * of zero, and the same sign everywhere in it.
 *
 * An edge that cannot be the nearest still counts if a ray from the disc crosses it. Only the
 * heights of its ends matter then, and those cancel along a chain, so a few upright edges far to
 * the right stand in for all such.
 */
export function edgesNear(
  edges: readonly Edge[],
  centre: Corner,
  radius: number,
  reach: number,
): Edge[] {
  const [x, y] = centre;
  const distances = edges.map((edge) => distanceTo(edge, centre));
  const nearest = distances.reduce((least, distance) => Math.min(least, distance), Infinity);
  const farthest = Math.min(nearest + radius, reach) + radius;

  const ends = new Set<number>();
  const toggle = (height: number): void => {
    const end = height < y - radius ? -BEYOND : height > y + radius ? BEYOND : height;
    if (!ends.delete(end)) ends.add(end);
  };
  const near = edges.filter((edge, i) => {
    if (distances[i] <= farthest) return true;
    if (edge.endY < y - radius || edge.y > y + radius || edge.y === edge.endY) return false;
    const rise = clamp(y, edge.y, edge.endY) - edge.y;
    if (edge.x + (rise * edge.alongX) / edge.alongY > x) [edge.y, edge.endY].forEach(toggle);
    return false;
  });

  const heights = [...ends].sort((a, b) => a - b);
  for (let i = 0; i < heights.length; i += 2) {
    const [low, high] = [heights[i], heights[i + 1]];
    near.push({ x: BEYOND, y: low, endY: high, alongX: 0, alongY: 1, span: high - low });
  }
  return near;
}
