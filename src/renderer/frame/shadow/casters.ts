/** Culls and draws the casters of a layer's maps. */
import type { TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import { type Cull, DEPTH_RASTER } from '../cull/cull';
import type { FeatureStage } from '../feature';
import type { Layer, ShadowMap } from './map';

const LAMP_RASTER: RasterSpec = { ...DEPTH_RASTER, file: 'shadow/casters.wgsl', discards: true };
const CUT_RASTER: RasterSpec = { ...LAMP_RASTER, primitive: {} };

export const CASTER_RASTERS = [LAMP_RASTER, CUT_RASTER];

export function addCasters(
  cull: Cull,
  stage: FeatureStage,
  { maps }: Layer,
  target: { readonly texture: TextureHandle; readonly layer: number },
  labels: ReadonlyMap<ShadowMap, string>,
): void {
  const { detail, section } = stage.now().state;
  maps.forEach((map, i) => {
    // A caster's level may be off by one texel.
    const errors = { fixedError: map.texel, errorPerMetre: map.texelPerMetre };
    const viewpoint = {
      ...map,
      ...errors,
      detail,
      section,
      cull: 'frustum',
      eyes: 'unused',
    } as const;
    cull.addToGraph(stage, {
      node: labels.get(map)!,
      viewpoint: () => viewpoint,
      depth: target.texture,
      tile: { layer: target.layer, corner: map.corner, isFirst: i === 0 },
      raster: section ? CUT_RASTER : map.bulb > 0 ? LAMP_RASTER : DEPTH_RASTER,
    });
  });
}
