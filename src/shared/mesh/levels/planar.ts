/**
 * Removes the vertices inside flat faces. Every vertex of a face's outline stays, with its position
 * and normal, so the same pixels are covered and shaded alike.
 */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

import type { Mesh } from '../chunk';
import { areaVector } from '../separate';
import { borderOf, pointsOf, withTriangles } from './weld';

/** Normals that differ by less on every axis are stored alike. */
const SAME_NORMAL = 1e-5;

/** Of a corner from its triangle's plane: in cells, and as a share of its distance from the origin. */
const OFF_PLANE = { cells: 1e-4, reach: 4e-7 };

/** In cells. The locks keep a face flat; this only has to exceed the simplifier's rounding. */
const ROUNDING = 0.05;

/** Below this share of free vertices, a merge would save too little for its time. */
const WORTHWHILE = 0.02;

const area = new Float64Array(3);

function isFlat({ positions, normals, indices }: Mesh, first: number, cell: number): boolean {
  const a = 3 * indices[first];
  for (let corner = 1; corner < 3; corner++) {
    const b = 3 * indices[first + corner];
    let height = 0;
    let reach = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (Math.abs(normals[a + axis] - normals[b + axis]) > SAME_NORMAL) return false;
      height += normals[a + axis] * (positions[b + axis] - positions[a + axis]);
      reach += Math.abs(normals[a + axis] * positions[a + axis]);
    }
    if (Math.abs(height) > OFF_PLANE.cells * cell + OFF_PLANE.reach * reach) return false;
  }
  areaVector(positions, indices[first], indices[first + 1], indices[first + 2], area);
  return area[0] * normals[a] + area[1] * normals[a + 1] + area[2] * normals[a + 2] > 0;
}

export function mergePlanar(mesh: Mesh, cell: number): Mesh {
  const { indices, positions, normals, materials } = mesh;
  const curved = new Uint8Array(materials.length);
  for (let i = 0; i < indices.length; i += 3) {
    if (!isFlat(mesh, i, cell))
      curved[indices[i]] = curved[indices[i + 1]] = curved[indices[i + 2]] = 1;
  }
  let free = 0;
  for (let v = 0; v < curved.length; v++) free += 1 - curved[v];
  if (free < WORTHWHILE * curved.length) return { indices, positions, normals, materials };

  const points = pointsOf(mesh);
  const locks = borderOf(mesh, points);
  for (let v = 0; v < locks.length; v++) {
    // Two vertices at one point are on a crease, or on the edge of a material.
    if (curved[v] || points[v] !== v) locks[v] = locks[points[v]] = 1;
  }
  const [merged] = MeshoptSimplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    new Float32Array(),
    0,
    [],
    locks,
    0,
    ROUNDING * cell,
    ['ErrorAbsolute'],
  );
  return withTriangles(mesh, merged);
}
