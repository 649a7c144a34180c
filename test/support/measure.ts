import { cross, dot, magnitude, subtract } from '../../src/shared/geometry/vector';

/** Judges a mesh as another tool would: by its float32 positions alone. */
export function measure({ positions, indices }) {
  const ids = new Map();
  const points = [];
  const idOf = (vertex) => {
    const point = [0, 1, 2].map((axis) => positions[3 * vertex + axis] + 0);
    if (!ids.has(point.join())) ids.set(point.join(), points.push(point) - 1);
    return ids.get(point.join());
  };
  const welded = Array.from({ length: positions.length / 3 }, (_, vertex) => idOf(vertex));
  const faults = new Set(points.flat().every(Number.isFinite) ? [] : ['not finite']);
  const links = points.map(() => new Map());
  let [volume, area] = [0, 0];

  for (let i = 0; i < indices.length; i += 3) {
    const corners = [0, 1, 2].map((corner) => welded[indices[i + corner]]);
    const [a, b, c] = corners.map((corner) => points[corner]);
    const normal = cross(subtract(b, a), subtract(c, a));
    if (magnitude(normal) === 0) faults.add('no area');
    area += magnitude(normal) / 2;
    volume += dot(subtract(a, points[0]), normal) / 6;
    corners.forEach((corner, k) => {
      if (links[corner].has(corners[(k + 1) % 3])) faults.add('doubled edge');
      links[corner].set(corners[(k + 1) % 3], corners[(k + 2) % 3]);
    });
  }
  for (const link of links) {
    const ring = new Set([link.keys().next().value]);
    for (const point of ring) ring.add(link.get(point));
    if (ring.has(undefined)) faults.add('open edge');
    else if (ring.size !== link.size) faults.add('pinched vertex');
  }

  const unvisited = new Set(points.keys());
  let shells = 0;
  for (const seed of unvisited) {
    const shell = new Set([seed]);
    for (const point of shell) {
      unvisited.delete(point);
      for (const neighbour of links[point].keys()) shell.add(neighbour);
    }
    shells++;
  }
  const extreme = (pick) =>
    [0, 1, 2].map((axis) => points.reduce((best, p) => pick(best, p[axis]), points[0]?.[axis]));
  const triangles = indices.length / 3;
  const genus = shells - (points.length - triangles / 2) / 2;
  return {
    faults: [...faults],
    volume,
    area,
    shells,
    genus,
    triangles,
    points,
    min: extreme(Math.min),
    max: extreme(Math.max),
  };
}
