import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import { DEPTH_FORMAT } from '../constants';
import type { FeatureStage } from '../feature';
import { type Cull, SECTION_RASTER } from './cull';

export const TIES_RASTER: RasterSpec = { ...SECTION_RASTER, file: 'raster/ties.wgsl' };

/** Draws the view's visibility record again, so that it is the same in every run. */
export function addTieBreak(cull: Cull, stage: FeatureStage): void {
  const { graph, named, now } = stage;
  const shape = now().targets.shape(DEPTH_FORMAT, GPUTextureUsage.RENDER_ATTACHMENT);
  cull.addToGraph(
    { ...stage, named: { ...named, drawnDepth: named.depth } },
    {
      node: 'view/ties',
      viewpoint: () => ({ ...now().viewpoint, eyes: 'held' }),
      depth: graph.createTexture('ranks', shape),
      record: {
        visibility: named.visibility as TextureHandle,
        clusters: named.clusters as BufferHandle,
      },
      raster: TIES_RASTER,
      isAfterPyramid: true,
    },
  );
}
