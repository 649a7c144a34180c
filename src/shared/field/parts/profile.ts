/** The exact signed distance to a polygon of either winding, for the shapes that are made from one. */
import { type Box, enclosing, pointBox } from '../../geometry/box';
import { hypot } from '../../geometry/portable';
import { LIMITS } from '../../limits';
import type { Numbers, Table } from '../definition';
import { dot, LENGTH, length, literal, RATIO, type Scalar } from '../maths/scalar';

export type Corner = readonly [x: number, y: number];

/** A closed polygon. */
export type Loop = readonly Corner[];

/** An edge runs upward, or rightward if it is level: from (x, y), along a unit direction. */
export const EDGE_COLUMNS = {
  x: LENGTH,
  y: LENGTH,
  endY: LENGTH,
  alongX: RATIO,
  alongY: RATIO,
  span: LENGTH,
};
export type EdgeColumn = keyof typeof EDGE_COLUMNS;

/** An edge's rise, as a share of its height: some hundreds of float32's steps. */
const NEARLY_LEVEL = 1e-4;

/** In the XY plane. */
export function profileBox(profile: readonly Corner[]): Box {
  return profile.map(([x, y]) => pointBox([x, y, 0])).reduce(enclosing);
}

/**
 * Rounds the heights of nearly level edges to float32, as a tape will. An edge's direction would
 * otherwise disagree with its ends about which side a point on it lies on, and turn its normal over.
 */
function settled(loop: Loop): Loop {
  const heights = new Set<number>();
  loop.forEach(([, y], i) => {
    const before = loop.at(i - 1)![1];
    if (y !== before && Math.abs(y - before) < NEARLY_LEVEL * Math.abs(y))
      heights.add(y).add(before);
  });
  return loop.map(([x, y]) => [x, heights.has(y) ? Math.fround(y) : y]);
}

export function edgesOf(loop: Loop): Numbers<EdgeColumn>[] {
  const profile = settled(loop);
  return profile.flatMap((a, i) => {
    const b = profile[(i + 1) % profile.length];
    const [[x, y], [endX, endY]] = (a[1] - b[1] || a[0] - b[0]) < 0 ? [a, b] : [b, a];
    const span = hypot(endX - x, endY - y);
    if (span === 0) return [];
    return [{ x, y, endY, alongX: (endX - x) / span, alongY: (endY - y) / span, span }];
  });
}

/** The edges of a profile that turns about x = 0. One that lies on that axis is no surface. */
export function turnedEdgesOf(profile: readonly Corner[]): Numbers<EdgeColumn>[] {
  return edgesOf(profile).filter((edge) => edge.x !== 0 || edge.alongX !== 0);
}

/**
 * Inside is where a ray towards +x crosses an odd number of edges. The offset from an edge is kept
 * in the edge's own axes: on the edge itself the gradient is then its normal, not rounding noise.
 */
export function profileDistance(x: Scalar, y: Scalar, edges: Table<EdgeColumn>): Scalar {
  const far = literal(2 * LIMITS.metres, LENGTH);
  const start = [far.times(far), far, far, literal(1)];
  const [, past, left, sign] = edges.fold(start, ([least, past, left, sign], edge) => {
    const offset = [x.minus(edge.x), y.minus(edge.y)];
    const along = dot(offset, [edge.alongX, edge.alongY]);
    const beyond = along.minus(along.clamp(0, edge.span));
    const across = dot(offset, [edge.alongY.negated(), edge.alongX]);
    const squared = dot([beyond, across], [beyond, across]).held();
    const nearer = squared.below(least);
    const crossed = across.below(0).choose(sign, sign.negated());
    return [
      least.min(squared),
      nearer.choose(beyond, past),
      nearer.choose(across, left),
      y.below(edge.y).choose(sign, y.below(edge.endY).choose(crossed, sign)),
    ];
  });
  return length(past, left).times(sign.held());
}

/** The greatest `x · u + y · v` of the corners `[u, v]`. */
export function profileSupport(profile: readonly Corner[], x: number, y: number): number {
  return profile.reduce((most, [u, v]) => Math.max(most, x * u + y * v), -Infinity);
}
