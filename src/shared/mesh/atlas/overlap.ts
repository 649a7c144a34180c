/**
 * Every triangle of a chart is seen from its front. Such a sheet covers a place twice only if its rim
 * meets itself, as a spiral ramp's does, or if it passes over itself around one of its points.
 */
import { type Facets, nextCorner } from './facets';
import { along, type Chart } from './projection';

interface End {
  readonly point: number;
  readonly u: number;
  readonly v: number;
}

/** Its first end has the lesser U. */
type Edge = readonly [End, End];

function sideOf([a, b]: Edge, { u, v }: End): number {
  return Math.sign((b.u - a.u) * (v - a.v) - (b.v - a.v) * (u - a.u));
}

/** Of edges that share some U. Touching counts, except at a point that both have. */
function meet(one: Edge, other: Edge): boolean {
  const [[a, b], [c, d]] = [one, other];
  if (Math.max(a.v, b.v) < Math.min(c.v, d.v) || Math.max(c.v, d.v) < Math.min(a.v, b.v))
    return false;
  if (one.some(({ point }) => point === c.point || point === d.point)) return false;
  return sideOf(one, c) * sideOf(one, d) <= 0 && sideOf(other, a) * sideOf(other, b) <= 0;
}

function rimMeetsItself(
  { solid }: Facets,
  { right, down }: Chart,
  rim: readonly number[],
): boolean {
  const endAt = (corner: number): End => {
    const point = solid.pointOf[solid.indices[corner]];
    return { point, u: along(right, solid.points, point), v: along(down, solid.points, point) };
  };
  const edges = rim.map((corner): Edge => {
    const [a, b] = [endAt(corner), endAt(nextCorner(corner))];
    return a.u <= b.u ? [a, b] : [b, a];
  });
  edges.sort(([a], [b]) => a.u - b.u);
  return edges.some((edge, i) => {
    for (let k = i + 1; k < edges.length && edges[k][0].u <= edge[1].u; k++)
      if (meet(edge, edges[k])) return true;
    return false;
  });
}

/** Whether two triangles lie straight to the right of one point. */
function windsTwice({ solid }: Facets, { triangles, down }: Chart): boolean {
  const { indices, pointOf, points } = solid;
  const passed = new Set<number>();
  for (const triangle of triangles) {
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const [point, next] = [pointOf[indices[corner]], nextCorner(corner)];
      const v = along(down, points, point);
      if (along(down, points, pointOf[indices[next]]) < v) continue;
      if (along(down, points, pointOf[indices[nextCorner(next)]]) >= v) continue;
      if (passed.has(point)) return true;
      passed.add(point);
    }
  }
  return false;
}

/** Whether two triangles share an angle at a point of the rim, where edges may cross without meeting elsewhere. */
function fansOverlap(
  { solid }: Facets,
  { triangles, right, down }: Chart,
  rim: readonly number[],
): boolean {
  const { indices, pointOf, points } = solid;
  const fans = new Map(
    rim.map((corner): [number, [from: number, to: number][]] => [pointOf[indices[corner]], []]),
  );
  const wayTo = (corner: number, point: number): [number, number] => {
    const other = pointOf[indices[corner]];
    return [
      along(right, points, other) - along(right, points, point),
      along(down, points, point) - along(down, points, other),
    ];
  };
  for (const triangle of triangles) {
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const point = pointOf[indices[corner]];
      const fan = fans.get(point);
      if (!fan) continue;
      const next = nextCorner(corner);
      const [[ax, ay], [bx, by]] = [wayTo(next, point), wayTo(nextCorner(next), point)];
      if (ax * by <= ay * bx) continue;
      const [from, to] = [Math.atan2(ay, ax), Math.atan2(by, bx)];
      if (from <= to) fan.push([from, to]);
      else fan.push([from, Math.PI], [-Math.PI, to]);
    }
  }
  return [...fans.values()].some((fan) =>
    fan
      .sort(([a, aEnd], [b, bEnd]) => a - b || aEnd - bEnd)
      .some(([from], i) => i > 0 && from < fan[i - 1][1]),
  );
}

export function overlapsItself(facets: Facets, chart: Chart, rim: readonly number[]): boolean {
  if (chart.triangles.length === 1) return false;
  return (
    rimMeetsItself(facets, chart, rim) ||
    fansOverlap(facets, chart, rim) ||
    windsTwice(facets, chart)
  );
}
