import { bytesOfTexture } from '../../gpu/graph/handles';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { Table } from '../../gpu/table';
import type { Named } from '../kit';
import type { Targets } from '../targets';

/** The nearest glass of each pixel. It is kept as the view's own record is, for picks and outlines. */
export class GlassLayer {
  readonly clusters: Table;
  private readonly visibility: GPUTexture;
  private readonly surfaces: GPUTexture;

  constructor(
    device: GPUDevice,
    readonly targets: Targets,
  ) {
    const like = (label: string, { width, height, format, usage }: GPUTexture): GPUTexture =>
      device.createTexture({ label, size: [width, height], format, usage });
    this.clusters = new Table(device, 'glass clusters');
    this.visibility = like('glass visibility', targets.visibility);
    this.surfaces = like('glass surfaces', targets.surfaces);
  }

  get bytes(): number {
    return (
      this.clusters.buffer.size + bytesOfTexture(this.visibility) + bytesOfTexture(this.surfaces)
    );
  }

  importToGraph(graph: GPUCommandGraph): Named {
    return {
      glassClusters: graph.importBuffer(this.clusters.buffer),
      glassVisibility: graph.importTexture(this.visibility),
      glassSurfaces: graph.importTexture(this.surfaces),
    };
  }

  destroy(): void {
    for (const part of [this.clusters, this.visibility, this.surfaces]) part.destroy();
  }
}

/** Under the names that the view's own record has, so that the same shaders serve both. */
export function glassLayerOf({ glassClusters, glassVisibility, glassSurfaces }: Named): Named {
  return { clusters: glassClusters, visibility: glassVisibility, surfaces: glassSurfaces };
}
