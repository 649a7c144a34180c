import { linearColor, tinted } from '../../../shared/document/color';
import { DEFAULT_MATERIAL, type Material } from '../../../shared/document/schema';
import type { Scene } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { Table } from '../../gpu/table';
import type { Kit, Named } from '../kit';
import { type Lighting, lightingOf } from './lighting';

function packable({ color, emission, ...rest }: Material): object {
  return { ...rest, color: linearColor(color), emission: tinted(color, emission) };
}

/** A scene's materials, lights and sky on the GPU. */
export class Look {
  scene!: Scene;
  lighting!: Lighting;
  /** By name, from 1; 0 is the default. It is replaced only when the names change. */
  materialNumbers: ReadonlyMap<string | undefined, number> = new Map();
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;

  private readonly materials: Table;
  private readonly lights: Table;

  constructor(
    private readonly kit: Kit,
    scene: Scene,
  ) {
    this.materials = new Table(kit.device, 'materials');
    this.lights = new Table(kit.device, 'lights');
    this.set(scene);
  }

  set(scene: Scene): void {
    const { structs } = this.kit;
    const { materials } = (this.scene = scene);
    this.lighting = lightingOf(scene);
    const known = this.materialNumbers;
    if (
      known.size !== materials.length ||
      materials.some(({ name }, i) => known.get(name) !== i + 1)
    )
      this.materialNumbers = new Map(materials.map(({ name }, i) => [name, i + 1]));
    this.uploadedBytes +=
      this.materials.write(
        structs.pack('Material', [DEFAULT_MATERIAL, ...materials].map(packable)),
      ) + this.lights.write(structs.pack('Light', this.lighting.lights));
  }

  importToGraph(graph: GPUCommandGraph): Named {
    const { sky, lights } = this.lighting;
    return {
      lighting: this.kit.uniform(graph, 'Lighting', { ...sky, lightCount: lights.length }),
      lights: graph.importBuffer(this.lights.buffer),
      materials: graph.importBuffer(this.materials.buffer),
    };
  }

  destroy(): void {
    this.materials.destroy();
    this.lights.destroy();
  }
}
