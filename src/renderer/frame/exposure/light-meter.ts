import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { bytesOfTexture } from '../../gpu/graph/handles';
import type { FeatureStage } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';

/** The places at which the picture is read. */
const KEYS = { width: 96, height: 48 };

/** Local adaptation's grid: across, down, and by brightness. */
const CELLS = [16, 8, 16];
const CELLS_A_WORKGROUP = [4, 2, 8];

/** Reads how bright a picture is as a whole, and around each place in it. */
export class LightMeter {
  private readonly surroundings: GPUTexture;

  constructor(private readonly kit: Kit) {
    this.surroundings = kit.device.createTexture({
      label: 'surroundings',
      size: CELLS,
      dimension: '3d',
      format: 'rgba16float',
      usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING,
    });
  }

  get bytes(): number {
    return bytesOfTexture(this.surroundings);
  }

  importToGraph(graph: GPUCommandGraph): Named {
    return { surroundings: graph.importTexture(this.surroundings) };
  }

  addToGraph({ graph, named, now }: FeatureStage, isLocal: boolean): void {
    const { kit } = this;
    const keys = graph.createTexture('keys', {
      ...KEYS,
      format: 'rg32float',
      usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING,
    });
    kit.compute(graph, 'view/exposure/survey', 'exposure/survey.wgsl', [
      { named: { ...named, keysOut: keys }, workgroups: tilesOf(KEYS) },
    ]);
    kit.compute(graph, 'view/exposure/meter', 'exposure/meter.wgsl', [
      { named: { keys, adapting: named.adaptation }, workgroups: [1] },
    ]);
    if (!isLocal) return;
    const [x, y, z] = CELLS.map((count, i) => count / CELLS_A_WORKGROUP[i]);
    const own = {
      keys,
      surroundingsOut: named.surroundings,
      STRIDE: now().quality === 'low' ? 3 : 1,
    };
    kit.compute(graph, 'view/exposure/surround', 'exposure/surround.wgsl', [
      { named: { ...named, ...own }, workgroups: [x, y, z] },
    ]);
  }

  destroy(): void {
    this.surroundings.destroy();
  }
}
