/** Culls and draws the casters of a map, or of a patch of it. */
import type { TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import { DEPTH_FORMAT } from '../constants';
import { DEPTH_RASTER } from '../cull/cull';
import type { Patch } from '../cull/viewpoint';
import type { FeatureStage, Means } from '../feature';
import type { Layer, ShadowMap } from './map';

const LAMP_RASTER: RasterSpec = { ...DEPTH_RASTER, file: 'shadow/casters.wgsl', discards: true };
const CUT_RASTER: RasterSpec = { ...LAMP_RASTER, primitive: {} };
const WIPE_RASTER: RasterSpec = {
  file: 'shadow/wipe.wgsl',
  primitive: {},
  depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
};

export const CASTER_RASTERS = [LAMP_RASTER, CUT_RASTER, WIPE_RASTER];

export interface Drawing {
  readonly layer: Layer;
  readonly map: ShadowMap;
  /** Without it, all of the layer's maps are drawn, in their order. */
  readonly patch?: Patch;
}

/** All of a drawing that its passes follow from. The rest reaches them at each encoding. */
export function shapeOf({ layer, map, patch }: Drawing): unknown[] {
  return [...map.corner, map.width, map.height, map.bulb > 0, !patch, map === layer.maps[0]];
}

export function addCasters(
  { kit, cull }: Means,
  stage: FeatureStage,
  drawing: () => Drawing,
  label: string,
  depth: { readonly texture: TextureHandle; readonly layer: number },
): void {
  const { layer, map, patch: first } = drawing();
  const { corner } = map;
  const patch = first && ((): Patch => drawing().patch!);
  if (patch) {
    const { group } = kit.bind(WIPE_RASTER.file, {});
    stage.graph.addRenderPass({
      label: `${label}/wipe`,
      depth,
      record(recorder) {
        const { x, y, width, height } = patch();
        recorder.encoder.setScissorRect(corner[0] + x, corner[1] + y, width, height);
        recorder.use(kit.programs.raster(WIPE_RASTER), group(recorder));
        recorder.draw(3);
      },
    });
  }
  const { detail, section } = stage.now().state;
  cull.addToGraph(stage, {
    node: label,
    viewpoint() {
      const { map } = drawing();
      // A caster's level may be off by one texel.
      const errors = { fixedError: map.texel, errorPerMetre: map.texelPerMetre };
      return { ...map, ...errors, detail, section, cull: 'frustum', eyes: 'unused' };
    },
    depth: depth.texture,
    tile: { layer: depth.layer, corner, patch, clears: !patch && map === layer.maps[0] },
    raster: section ? CUT_RASTER : map.bulb > 0 ? LAMP_RASTER : DEPTH_RASTER,
  });
}
