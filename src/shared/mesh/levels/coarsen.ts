/** Makes coarser meshes over a finer one's own vertices, and measures how far they stray from it. */
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';

import type { Mesh } from '../chunk';
import { strayOf } from './distance';
import { paintStrayOf, seamOf } from './paint';
import { borderOf, pointsOf, weld, withTriangles } from './weld';

/** A part of one level of a creation. */
export interface Part {
  readonly mesh: Mesh;
  /** In metres: how far it lies from level 0, as measured. */
  readonly distance: number;
  /** In metres: at least that, and more where shading or colour changed over a wide patch. */
  readonly error: number;
}

/** A whole creation's last level has about this many triangles. */
export const HANDFUL = 16;

/** A patch whose normal turns by one radian, or whose material changes, counts as this share of its width. */
const WEIGHTS = { normal: 0.25, material: 0.25 };

/** Each vertex's normal, and its material as a point that no other material's is near. */
function attributesOf({ normals, materials }: Mesh): { values: Float32Array; weights: number[] } {
  const painted = materials.some((material) => material !== materials[0]);
  const weights = [WEIGHTS.normal, WEIGHTS.normal, WEIGHTS.normal];
  if (!painted) return { values: normals, weights };
  const values = new Float32Array(5 * materials.length);
  for (let v = 0; v < materials.length; v++) {
    for (let axis = 0; axis < 3; axis++) values[5 * v + axis] = normals[3 * v + axis];
    values[5 * v + 3] = Math.cos(2.4 * materials[v]);
    values[5 * v + 4] = Math.sin(2.4 * materials[v]);
  }
  return { values, weights: [...weights, WEIGHTS.material, WEIGHTS.material] };
}

/** Gives the triangles that are left, and the simplifier's estimate of the error in metres. */
export function collapse(
  mesh: Mesh,
  triangles: number,
  locks: Uint8Array | null,
  flags: readonly SimplifierFlags[] = [],
): [indices: Uint32Array, estimate: number] {
  const { values, weights } = attributesOf(mesh);
  const corners = Math.min(3 * Math.ceil(triangles), mesh.indices.length);
  return MeshoptSimplifier.simplifyWithAttributes(
    mesh.indices,
    mesh.positions,
    3,
    values,
    weights.length,
    weights,
    locks,
    corners,
    1e30,
    ['ErrorAbsolute', 'PreserveFolds', ...flags],
  );
}

/** The simplifier's flag for a vertex that may move only along its seam. */
const PROTECT = 2;

function withSeamKept(
  mesh: Mesh,
  locks: Uint8Array = new Uint8Array(mesh.materials.length),
): Uint8Array {
  for (const v of seamOf(mesh)) locks[v] |= PROTECT;
  return locks;
}

/** Both ways: from the fine mesh, which finds what was lost, and from the coarse one, which finds what was bridged. */
function distanceBetween(fine: Mesh, coarse: Mesh): number {
  return strayOf(coarse, fine, true, strayOf(fine, coarse, false));
}

/**
 * Joins neighbouring parts, and keeps a quarter of their triangles. The outer border stays exactly
 * as level 0 has it, so the result meets any level of its own neighbours.
 */
export function coarsen(children: readonly Part[]): Part {
  const fine = weld(children.map((child) => child.mesh));
  const points = pointsOf(fine);
  const locks = borderOf(fine, points);
  // Each edge of the border needs a triangle, and asking for fewer would only ruin the inside.
  let border = 0;
  for (let v = 0; v < locks.length; v++) if (locks[v] && points[v] === v) border++;
  const inside = Math.max(fine.indices.length / 3 - border, 0);

  const target = Math.max(border + inside / 4, 2 * HANDFUL);
  const [indices, estimate] = collapse(fine, target, withSeamKept(fine, locks), ['Permissive']);
  const mesh = indices.length > 0 ? withTriangles(fine, indices) : fine;
  const distance =
    Math.max(...children.map((child) => child.distance)) + distanceBetween(fine, mesh);
  return {
    mesh,
    distance,
    error: paintStrayOf(
      fine,
      mesh,
      Math.max(distance, estimate, ...children.map((child) => child.error)),
    ),
  };
}

/** By the gentlest means that gets near the target. Each later one gives up more of the shape. */
function halved(mesh: Mesh, target: number): [Uint32Array, number] | undefined {
  const means: (() => [Uint32Array, number])[] = [
    () => collapse(mesh, target, withSeamKept(mesh), ['Permissive']),
    () => collapse(mesh, target, null, ['Permissive']),
    () => collapse(mesh, target, null, ['Permissive', 'Prune']),
    () => [
      MeshoptSimplifier.simplifySloppy(mesh.indices, mesh.positions, 3, null, 3 * target, 1)[0],
      0,
    ],
  ];
  for (const mean of means) {
    const result = mean();
    if (result[0].length >= 3 * 4 && result[0].length <= 3 * 1.4 * target) return result;
  }
  return undefined;
}

/**
 * The levels after a whole creation's root, each with half the triangles of the last. Each is measured
 * against the root, since a sum of many small steps would overstate it.
 */
export function tailOf(root: Part): Part[] {
  const tail: Part[] = [];
  for (let last = root; last.mesh.indices.length > 3 * 1.5 * HANDFUL;) {
    const result = halved(last.mesh, Math.max(Math.floor(last.mesh.indices.length / 6), HANDFUL));
    if (!result) break;
    const mesh = withTriangles(last.mesh, result[0]);
    const measured = root.distance + distanceBetween(root.mesh, mesh);
    const distance = Math.max(measured, last.distance);
    tail.push(
      (last = {
        mesh,
        distance,
        error: paintStrayOf(root.mesh, mesh, Math.max(distance, result[1], last.error)),
      }),
    );
  }
  return tail;
}
