import { type Mesh, triangleCount, vertexCount } from '../../../shared/mesh/chunk';
import { bufferWith } from '../../gpu/buffers';

/** The chunks that arrived together, as one draw. */
export interface Batch {
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
  readonly corners: number;
}

/** A position, a normal and an index into the palette. */
const VERTEX_WORDS = 7;

export const VERTEX_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: 4 * VERTEX_WORDS,
  attributes: [
    { shaderLocation: 0, offset: 0, format: 'float32x3' },
    { shaderLocation: 1, offset: 12, format: 'float32x3' },
    { shaderLocation: 2, offset: 24, format: 'uint32' },
  ],
};

function upload(device: GPUDevice, meshes: readonly Mesh[]): Batch {
  const floats = new Float32Array(VERTEX_WORDS * vertexCount(meshes));
  const words = new Uint32Array(floats.buffer);
  const indices = new Uint32Array(3 * triangleCount(meshes));
  let [vertex, corner] = [0, 0];
  for (const { positions, normals, materials, indices: own } of meshes) {
    for (let i = 0; i < own.length; i++) indices[corner++] = vertex + own[i];
    for (let i = 0; i < materials.length; i++, vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        floats[VERTEX_WORDS * vertex + axis] = positions[3 * i + axis];
        floats[VERTEX_WORDS * vertex + 3 + axis] = normals[3 * i + axis];
      }
      words[VERTEX_WORDS * vertex + 6] = materials[i];
    }
  }
  return {
    vertices: bufferWith(device, 'vertices', GPUBufferUsage.VERTEX, floats),
    indices: bufferWith(device, 'indices', GPUBufferUsage.INDEX, indices),
    corners: indices.length,
  };
}

/** The baked triangles on the GPU, once for each bake however often it is placed. */
export class Meshes {
  private readonly byBake = new Map<number, Batch[]>();

  constructor(private readonly device: GPUDevice) {}

  of(bake: number): readonly Batch[] {
    return this.byBake.get(bake) ?? [];
  }

  add(bake: number, chunks: readonly Mesh[]): void {
    this.byBake.set(bake, [...this.of(bake), upload(this.device, chunks)]);
  }

  keepOnly(bakes: ReadonlySet<number>): void {
    for (const [bake, batches] of this.byBake) {
      if (bakes.has(bake)) continue;
      for (const { vertices, indices } of batches)
        [vertices, indices].forEach((buffer) => buffer.destroy());
      this.byBake.delete(bake);
    }
  }
}
