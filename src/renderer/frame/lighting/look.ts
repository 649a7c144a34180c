import type { Scene } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { Table } from '../../gpu/table';
import type { Kit, Named } from '../kit';
import { MaterialTable } from '../materials/material-table';
import { type Lighting, lightingOf } from './lighting';

/** A scene's materials and lights on the GPU. */
export class Look {
  scene!: Scene;
  lighting!: Lighting;
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;

  readonly materials: MaterialTable;
  private readonly lights: Table;

  constructor(
    private readonly kit: Kit,
    scene: Scene,
  ) {
    this.materials = new MaterialTable(kit);
    this.lights = new Table(kit.device, 'lights');
    this.set(scene);
  }

  set(scene: Scene): void {
    this.scene = scene;
    this.lighting = lightingOf(scene);
    this.uploadedBytes +=
      this.materials.set(scene.materials) +
      this.lights.write(this.kit.structs.pack('Light', this.lighting.lights));
  }

  importToGraph(graph: GPUCommandGraph): Named {
    return {
      lights: graph.importBuffer(this.lights.buffer),
      ...this.materials.importToGraph(graph),
    };
  }

  destroy(): void {
    this.materials.destroy();
    this.lights.destroy();
  }
}
