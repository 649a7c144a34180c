/** How far a coarser mesh's materials stray, which can be far on a face whose shape has not changed at all. */
import { type Mesh, materialOfTriangle } from '../chunk';
import { TriangleTree } from '../triangle-tree';
import { strayOf } from './distance';
import { pointsOf } from './weld';

/** The vertices that share their place with one of another material. */
export function seamOf(mesh: Mesh): number[] {
  const { materials } = mesh;
  if (materials.every((material) => material === materials[0])) return [];
  const points = pointsOf(mesh);
  const mixed = new Uint8Array(materials.length);
  for (let v = 0; v < materials.length; v++)
    if (materials[v] !== materials[points[v]]) mixed[points[v]] = 1;
  return [...mixed.keys()].filter((v) => mixed[points[v]]);
}

/** They keep all of the mesh's vertices. */
function patchesOf(mesh: Mesh): Map<number, Mesh> {
  const corners = new Map<number, number[]>();
  const { indices } = mesh;
  for (let i = 0; i < indices.length; i += 3) {
    const material = materialOfTriangle(mesh, i / 3);
    if (!corners.has(material)) corners.set(material, []);
    corners.get(material)!.push(indices[i], indices[i + 1], indices[i + 2]);
  }
  return new Map(
    [...corners].map(([material, own]) => [material, { ...mesh, indices: Uint32Array.from(own) }]),
  );
}

/**
 * In metres: how far a material has spread beyond its place, or drawn back from it. A patch that is
 * lost altogether counts as its own width.
 * @param least What the answer is to be at least, which spares the search for anything less.
 */
export function paintStrayOf(fine: Mesh, coarse: Mesh, least: number): number {
  const seam = seamOf(fine);
  if (seam.length === 0) return least;
  const seamTree = new TriangleTree({
    positions: fine.positions,
    indices: Uint32Array.from(seam.flatMap((v) => [v, v, v])),
  });
  const kept = patchesOf(coarse);
  let worst = least;
  for (const [material, patch] of patchesOf(fine)) {
    const left = kept.get(material);
    if (left) worst = strayOf(left, patch, true, worst);
    const leftTree = left && new TriangleTree(left);
    const { positions, indices } = patch;
    for (let i = 0; i < indices.length; i += 3) {
      const centre = (axis: number): number =>
        (positions[3 * indices[i] + axis] +
          positions[3 * indices[i + 1] + axis] +
          positions[3 * indices[i + 2] + axis]) /
        3;
      const [x, y, z] = [centre(0), centre(1), centre(2)];
      const toLeft = leftTree?.distanceTo(x, y, z, worst) ?? Infinity;
      if (toLeft > worst)
        worst = Math.max(worst, Math.min(toLeft, 2 * seamTree.distanceTo(x, y, z, worst / 2)));
    }
  }
  return worst;
}
