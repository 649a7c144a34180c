/** A thread that lays meshes flat with xatlas, which cannot be interrupted and is slow. */
import { parentPort } from 'node:worker_threads';

import { Atlas, Initialize } from 'watlas';

export interface AtlasOrder {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
  /** One for each set: about how many texels its square has to a side, and how many part its charts. */
  readonly packings: readonly { readonly texels: number; readonly padding: number }[];
}

/** For each set, two numbers from 0 to 1 for each corner of a triangle. */
export type AtlasAnswer = Float32Array[];

/** xatlas leaves out triangles under a fixed area, so each mesh is brought to this size. */
const SIZE = 1000;

function atSize(positions: Float32Array): Float32Array {
  let reach = 0;
  for (let i = 0; i < positions.length; i++)
    reach = Math.max(reach, Math.abs(positions[i] - positions[i % 3]));
  return positions.map((value, i) => ((value - positions[i % 3]) * SIZE) / reach);
}

/** The time to chart a region grows faster than its triangles, so no chart spans more than this many. */
const REGION = 2000;

/** For each triangle, its region. The mesh is halved along its longest side until each is small. */
function regionsOf(positions: Float32Array, indices: Uint32Array): Uint32Array {
  const regions = new Uint32Array(indices.length / 3);
  const coordinate = (triangle: number, axis: number): number =>
    positions[3 * indices[3 * triangle] + axis] +
    positions[3 * indices[3 * triangle + 1] + axis] +
    positions[3 * indices[3 * triangle + 2] + axis];
  const pending = [regions.map((_, triangle) => triangle)];
  for (const [region, triangles] of pending.entries()) {
    for (const triangle of triangles) regions[triangle] = region;
    if (triangles.length <= REGION) continue;
    const spans = [0, 1, 2].map((axis) => {
      const sorted = Float32Array.from(triangles, (triangle) => coordinate(triangle, axis)).sort();
      return sorted.at(-1)! - sorted[0];
    });
    const axis = spans.indexOf(Math.max(...spans));
    triangles.sort((a, b) => coordinate(a, axis) - coordinate(b, axis));
    const half = triangles.length >> 1;
    pending.push(triangles.subarray(0, half), triangles.subarray(half));
  }
  return regions;
}

function cornersOf(atlas: Atlas): Float32Array {
  const mesh = atlas.getMesh(0);
  const indices = new Uint32Array(mesh.indexCount);
  mesh.getIndexArray(indices);
  // One divisor for both keeps a texel square.
  const side = Math.max(atlas.width, atlas.height);
  const places = Array.from({ length: mesh.vertexCount }, (_, vertex) => mesh.getVertex(vertex).uv);
  return new Float32Array(2 * indices.length).map((_, i) => places[indices[i >> 1]][i & 1] / side);
}

function unwrap({ positions, normals, indices, packings }: AtlasOrder): AtlasAnswer {
  const atlas = new Atlas();
  try {
    atlas.addMesh({
      vertexCount: positions.length / 3,
      vertexPositionData: atSize(positions),
      vertexPositionStride: 12,
      vertexNormalData: normals,
      vertexNormalStride: 12,
      indexData: indices,
      indexCount: indices.length,
      faceMaterialData: regionsOf(positions, indices),
    });
    atlas.computeCharts({ fixWinding: true });
    return packings.map(({ texels, padding }) => {
      atlas.packCharts({ resolution: texels, padding, bilinear: true });
      return cornersOf(atlas);
    });
  } finally {
    atlas.delete();
  }
}

await Initialize();
parentPort!.on('message', (order: AtlasOrder) => parentPort!.postMessage(unwrap(order)));
