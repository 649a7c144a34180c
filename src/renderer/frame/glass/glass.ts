/**
 * Glass, over the lit opaque picture. One raster sums what all its faces do to each pixel's ray and
 * records the nearest, so it needs no sorting.
 */
import { DEFAULT_MATERIAL } from '../../../shared/document/schema';
import type { Quality } from '../../../shared/protocol/features';
import { DEBUG_VIEWS } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import { Table } from '../../gpu/table';
import { VISIBILITY_RASTER } from '../cull/cull';
import type { Feature, FeatureStage, Means, Moment, Running } from '../feature';
import type { Named } from '../kit';
import { addNitsPass } from '../nits';
import { addSurfacePass } from '../surface/surface-pass';
import { GlassLayer, glassLayerOf } from './layer';
import { opticsOf } from './optics';

const RASTER: RasterSpec = { ...VISIBILITY_RASTER, file: 'glass/raster.wgsl', primitive: {} };

const EFFORT: Readonly<Record<Quality, Named>> = {
  low: { STEPS: 10, BLUR_TAPS: 8 },
  medium: { STEPS: 16, BLUR_TAPS: 12 },
  high: { STEPS: 24, BLUR_TAPS: 16 },
  ultra: { STEPS: 48, BLUR_TAPS: 32 },
};

class Glass implements Running {
  private layer: GlassLayer | undefined;
  private readonly optics: Table;
  /** What `optics` was written for. */
  private materials: unknown;

  constructor(private readonly means: Means) {
    this.optics = new Table(means.kit.device, 'glasses');
  }

  get bytes(): number {
    return this.optics.buffer.size + (this.layer?.bytes ?? 0);
  }

  prepare({ content, targets, addsSample }: Moment): unknown[] {
    const [{ kit, cull }, { materials }] = [this.means, content.look.scene];
    if (targets !== this.layer?.targets) {
      this.layer?.destroy();
      this.layer = new GlassLayer(kit.device, targets);
    }
    if (addsSample) this.layer.clusters.fit(cull.sizes.clusters * kit.structs.sizeOf('Cluster'));
    if (materials !== this.materials)
      this.optics.write(kit.structs.pack('Glass', [DEFAULT_MATERIAL, ...materials].map(opticsOf)));
    this.materials = materials;
    return [];
  }

  kept(graph: GPUCommandGraph): Named {
    return this.layer!.importToGraph(graph);
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, cull }, { graph, named, now }] = [this.means, stage];
    const own = { glasses: graph.importBuffer(this.optics.buffer), sums: this.addSums(stage) };
    const layer = glassLayerOf(named);
    cull.addToGraph(
      { ...stage, named: { ...named, ...own, DRAWS_GLASS: 1 } },
      {
        node: 'view/glass',
        viewpoint: () => ({ ...now().viewpoint, eyes: 'unused' }),
        depth: named.depth as TextureHandle,
        record: {
          visibility: layer.visibility as TextureHandle,
          clusters: layer.clusters as BufferHandle,
        },
        raster: RASTER,
        isAfterPyramid: true,
        keepsDepth: true,
      },
    );
    addSurfacePass(kit, stage, 'view/glass/surface', { ...named, ...layer });
    return addNitsPass(kit, stage, 'view/glass/shade', 'glass/shade.wgsl', {
      ...own,
      ...EFFORT[now().quality],
    });
  }

  destroy(): void {
    this.layer?.destroy();
    this.optics.destroy();
  }

  private addSums({ graph, now }: FeatureStage): BufferHandle {
    const { width, height } = now().targets.size;
    const sums = graph.createBuffer(
      'glass sums',
      width * height * this.means.kit.structs.sizeOf('Sums'),
      GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    );
    graph.addCopyPass({
      label: 'view/glass/clear-sums',
      writes: [sums],
      record: (recorder) => recorder.encoder.clearBuffer(recorder.buffer(sums)),
    });
    return sums;
  }
}

export const glass: Feature = {
  name: 'glass',
  gives: ['glassSurfaces'],
  views: DEBUG_VIEWS,
  rasters: [RASTER],
  idle: ({ content }) => (content.geometries.holdGlass ? undefined : 'nothing is made of glass'),
  start: (means) => new Glass(means),
};
