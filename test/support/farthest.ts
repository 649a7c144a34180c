import { TriangleTree } from '../../src/shared/mesh/triangle-tree';

/** The greatest distance from any of the points to the mesh. */
export function farthestFrom(mesh, points) {
  const tree = new TriangleTree(mesh);
  let farthest = 0;
  for (let i = 0; i < points.length; i += 3)
    farthest = Math.max(
      farthest,
      tree.distanceTo(points[i], points[i + 1], points[i + 2], farthest),
    );
  return farthest;
}
