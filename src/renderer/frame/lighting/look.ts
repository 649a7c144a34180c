import type { Scene } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { Table } from '../../gpu/table';
import type { Glow } from '../faces/screens';
import type { Kit, Named } from '../kit';
import { MaterialTable } from '../materials/material-table';
import type { PosedById } from '../motion/changes';
import { Riders } from '../motion/riders';
import { carried, type Lighting, lightingOf } from './lighting';

/** A scene's materials and lights on the GPU. */
export class Look {
  scene!: Scene;
  /** With the lamps where their parents are now. */
  lighting!: Lighting;
  atRest!: Lighting;
  /** Counts the times that the lights were written, which puts those of live screens back. */
  lightUploads = 0;
  riders!: Riders;
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;

  readonly materials: MaterialTable;
  private readonly lights: Table;

  constructor(
    private readonly kit: Kit,
    scene: Scene,
    private readonly posed: () => PosedById,
    private readonly glowsOf: (scene: Scene) => readonly Glow[],
  ) {
    this.materials = new MaterialTable(kit);
    this.lights = new Table(kit.device, 'lights');
    this.set(scene);
  }

  set(scene: Scene): void {
    this.scene = scene;
    this.riders = new Riders(scene, this.posed);
    this.atRest = lightingOf(scene, this.glowsOf(scene), this.atRest);
    this.uploadedBytes += this.materials.set(scene.materials);
    this.carryLamps();
  }

  /** After a change of the poses. */
  carryLamps(): void {
    const lighting = carried(this.atRest, this.riders);
    if (lighting === this.lighting) return;
    this.lighting = lighting;
    this.uploadLights();
  }

  uploadLights(): void {
    this.uploadedBytes += this.lights.write(this.kit.structs.pack('Light', this.lighting.lights));
    this.lightUploads++;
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
