import { linearColor } from '../../../shared/document/color';
import { IDENTITY, inverse, toMatrix } from '../../../shared/geometry/affine';
import type { ShaderSet } from '../../../shared/protocol/shaders';
import {
  PLANES,
  TEXEL_PROGRAM,
  type TexelBatch,
  type Wearer,
} from '../../../shared/protocol/texels';
import { bufferWith } from '../../gpu/buffers';
import { checked } from '../../gpu/device';
import { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { GraphPool } from '../../gpu/graph/pool';
import { LANES } from '../constants';
import { Kit } from '../kit';
import { MaterialLibrary } from './library';

/** Evaluates materials at the texels of an atlas, as a frame does at its pixels. It owns its device. */
export class TexelPainter {
  readonly library: MaterialLibrary;

  private readonly kit: Kit;
  private readonly pool: GraphPool;

  constructor(
    private readonly device: GPUDevice,
    shaders: ShaderSet,
  ) {
    this.kit = new Kit(device, shaders, []);
    this.library = new MaterialLibrary(this.kit, TEXEL_PROGRAM);
    this.pool = new GraphPool(device);
  }

  /** Calls may overlap: each has submitted its work before it first waits. */
  async paint(
    { material, id, color, toMesh = IDENTITY }: Wearer,
    batch: TexelBatch,
  ): Promise<Uint32Array> {
    const { device, kit, library } = this;
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const count = batch.texels.length / 2;
    const size = 4 * PLANES.length * count;
    const buffers = [
      bufferWith(device, 'facets', STORAGE, batch.facets),
      bufferWith(device, 'texels', STORAGE, batch.texels),
      device.createBuffer({ label: 'planes', size, usage: STORAGE | COPY_SRC }),
      device.createBuffer({ label: 'readback', size, usage: COPY_DST | MAP_READ }),
    ];
    const [, , written, readback] = buffers;
    try {
      await checked(device, () => {
        const graph = new GPUCommandGraph(device, this.pool);
        const [facets, texels, planes] = buffers.map((buffer) => graph.importBuffer(buffer));
        const wearer = kit.uniform(graph, 'Wearer', {
          toCreation: toMatrix(inverse(toMesh)),
          toMesh: toMatrix(toMesh),
          recolor: color ? [...linearColor(color), 1] : [0, 0, 0, 0],
          ...{ id, count },
        });
        library.setMaterials([material]);
        library.addPass(graph, 'export/materials', { wearer, facets, texels, planes }, [
          Math.ceil(count / LANES),
        ]);
        const encoder = device.createCommandEncoder();
        graph.encode(encoder);
        encoder.copyBufferToBuffer(written, 0, readback, 0, size);
        device.queue.submit([encoder.finish()]);
      });
      await readback.mapAsync(GPUMapMode.READ);
      return new Uint32Array(readback.getMappedRange()).slice();
    } finally {
      for (const buffer of buffers) buffer.destroy();
    }
  }

  destroy(): void {
    this.device.destroy();
  }
}
