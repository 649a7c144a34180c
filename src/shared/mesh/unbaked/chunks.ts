/**
 * An unbaked mesh in the form of a bake's chunks, so that it is stored, shown and given levels as they
 * are. Each is a run of neighbouring triangles. Its origin only gives its place in the tree of levels,
 * and its keys number the points of the whole mesh.
 */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

import { boxOf, type Triangles } from '../../assets/meshes/triangles';
import { determinant, mapPoint } from '../../geometry/affine';
import { perAxis, type Vector } from '../../geometry/vector';
import { BRICKS_IN_CHUNK, type Chunk } from '../chunk';
import { CHUNK } from '../lattice';
import { CornerNormals } from './normals';
import { inSpatialOrder } from './order';
import type { Placing } from './placing';

const CHUNK_TRIANGLES = 4096;

/** Every copy, with one vertex at each position. A mirrored copy keeps its outside. */
function spread({ triangles: own, copies }: Placing): Triangles {
  const positions = new Float32Array(own.positions.length * copies.length);
  copies.forEach((copy, number) => {
    const p = own.positions;
    for (let i = 0; i < p.length; i += 3)
      positions.set(mapPoint(copy, [p[i], p[i + 1], p[i + 2]]), number * p.length + i);
  });
  const points = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const indices = new Uint32Array(own.indices.length * copies.length);
  let end = 0;
  copies.forEach((copy, number) => {
    const first = (number * own.positions.length) / 3;
    const [second, third] = determinant(copy) < 0 ? [2, 1] : [1, 2];
    for (let i = 0; i < own.indices.length; i += 3) {
      const a = (indices[end] = points[first + own.indices[i]]);
      const b = (indices[end + 1] = points[first + own.indices[i + second]]);
      const c = (indices[end + 2] = points[first + own.indices[i + third]]);
      if (a !== b && b !== c && c !== a) end += 3;
    }
  });
  return { positions, indices: indices.subarray(0, end) };
}

/** Of the chunk that comes at this place in the octree's order. */
function originOf(number: number): Vector {
  return perAxis((axis) => {
    let steps = 0;
    for (let bit = 0; number >> (3 * bit) > 0; bit++)
      steps |= ((number >> (3 * bit + axis)) & 1) << bit;
    return CHUNK * steps;
  });
}

function chunkOf(mesh: Triangles, shading: CornerNormals, number: number, material: number): Chunk {
  const first = 3 * CHUNK_TRIANGLES * number;
  const points = mesh.indices.subarray(first, first + 3 * CHUNK_TRIANGLES);
  const normals = new Float32Array(3 * points.length);
  const keys: number[] = [];
  const verticesAt = new Map<number, number[]>();
  const indices = points.map((point, i) => {
    const at = 3 * keys.length;
    shading.write(first + i, normals, at);
    const others = verticesAt.get(point) ?? verticesAt.set(point, []).get(point)!;
    const same = others.find(
      (v) =>
        normals[3 * v] === normals[at] &&
        normals[3 * v + 1] === normals[at + 1] &&
        normals[3 * v + 2] === normals[at + 2],
    );
    if (same !== undefined) return same;
    others.push(keys.length);
    return keys.push(point) - 1;
  });
  const positions = new Float32Array(3 * keys.length).map(
    (_, i) => mesh.positions[3 * keys[Math.floor(i / 3)] + (i % 3)],
  );
  return {
    origin: originOf(number),
    bounds: boxOf(positions),
    positions,
    normals: normals.slice(0, positions.length),
    materials: new Uint16Array(keys.length).fill(material),
    indices,
    keys: Uint32Array.from(keys),
    brickEnds: new Uint32Array(BRICKS_IN_CHUNK).fill(indices.length),
  };
}

/** @param material Its place in the palette. */
export async function unbakedChunks(
  placing: Placing,
  material: number,
  checkpoint: () => void,
): Promise<Chunk[]> {
  await MeshoptSimplifier.ready;
  const all = spread(placing);
  const mesh = { positions: all.positions, indices: inSpatialOrder(all) };
  const shading = new CornerNormals(mesh);
  return Array.from({ length: Math.ceil(mesh.indices.length / 3 / CHUNK_TRIANGLES) }, (_, i) => {
    checkpoint();
    return chunkOf(mesh, shading, i, material);
  });
}
