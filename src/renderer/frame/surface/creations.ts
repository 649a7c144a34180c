import { linearColor, tinted } from '../../../shared/document/color';
import { DEFAULT_MATERIAL, type Material } from '../../../shared/document/schema';
import type { Affine } from '../../../shared/geometry/affine';
import { type Box, enclosing, mapBox } from '../../../shared/geometry/box';
import { perAxis } from '../../../shared/geometry/vector';
import type { Instances, Scene, ShownMesh } from '../../../shared/protocol/messages';
import { bindInOrder, bufferWith, layoutInOrder, STORAGE } from '../../gpu/buffers';
import type { Shaders } from '../../gpu/shaders';
import { Meshes } from './meshes';

/** A creation with both a mesh and placements. */
interface Drawn {
  readonly instances: Instances;
  readonly mesh: ShownMesh;
  readonly buffers: readonly GPUBuffer[];
  readonly bindings: GPUBindGroup;
}

function affineAt(matrices: Float32Array, index: number): Affine {
  const [x, y, z, origin] = [0, 4, 8, 12].map((column) =>
    perAxis((i) => matrices[16 * index + column + i]),
  );
  return { x, y, z, origin };
}

function packable(
  { color, roughness, metallic, specular, emission }: Material,
  id: number,
): object {
  return {
    color: linearColor(color),
    emission: tinted(color, emission),
    roughness,
    metallic,
    specular,
    id,
  };
}

/** What there is to draw: each creation's mesh, palette and placements, bound as group 1. */
export class Creations {
  readonly layout: GPUBindGroupLayout;
  readonly meshes: Meshes;
  /** Of every placement, in the world. */
  bounds: Box | undefined;
  private drawn: readonly Drawn[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly shaders: Shaders,
  ) {
    this.layout = layoutInOrder(device, 'creation', [STORAGE, STORAGE, STORAGE]);
    this.meshes = new Meshes(device);
  }

  set(scene: Scene, shown: readonly ShownMesh[]): void {
    const { device } = this;
    for (const { buffers } of this.drawn) buffers.forEach((buffer) => buffer.destroy());
    const meshOf = new Map(shown.map((mesh) => [mesh.creation, mesh]));
    const materials = new Map<string | undefined, object>(
      scene.materials.map((material, i) => [material.name, packable(material, i + 1)]),
    );
    this.bounds = undefined;
    this.drawn = scene.instances.flatMap((instances) => {
      const mesh = meshOf.get(instances.creation);
      if (!mesh) return [];
      // A mesh that stands in for a newer one may name a material that is gone.
      const palette = mesh.palette.map(
        (name) => materials.get(name) ?? packable(DEFAULT_MATERIAL, 0),
      );
      const buffers = [
        instances.matrices,
        instances.ids,
        this.shaders.pack('Material', palette),
      ].map((contents) => bufferWith(device, instances.creation, GPUBufferUsage.STORAGE, contents));
      instances.ids.forEach((_, i) => {
        const box = mapBox(affineAt(instances.matrices, i), mesh.bounds);
        this.bounds = enclosing(this.bounds ?? box, box);
      });
      return [{ instances, mesh, buffers, bindings: bindInOrder(device, this.layout, buffers) }];
    });
  }

  /** Of a creation's first placement, in the world. */
  boundsOf(creation: string): Box | undefined {
    const drawn = this.drawn.find(({ mesh }) => mesh.creation === creation);
    return drawn && mapBox(affineAt(drawn.instances.matrices, 0), drawn.mesh.bounds);
  }

  /** @param pipelineFor Gives a pipeline that takes triangles of this winding as facing outward. */
  draw(
    pass: GPURenderPassEncoder,
    pipelineFor: (frontFace: GPUFrontFace) => GPURenderPipeline,
  ): void {
    for (const { instances, mesh, bindings } of this.drawn) {
      const { unmirrored, ids } = instances;
      const ranges = [
        ['ccw', 0, unmirrored] as const,
        ['cw', unmirrored, ids.length - unmirrored] as const,
      ];
      pass.setBindGroup(1, bindings);
      for (const [frontFace, first, count] of ranges) {
        if (count === 0) continue;
        pass.setPipeline(pipelineFor(frontFace));
        for (const { vertices, indices, corners } of this.meshes.of(mesh.bake)) {
          pass.setVertexBuffer(0, vertices);
          pass.setIndexBuffer(indices, 'uint32');
          pass.drawIndexed(corners, count, 0, 0, first);
        }
      }
    }
  }
}
