/** UVs for an engine's own textures, where xatlas would be too slow or the charts are already made. */
import { chartsOf } from '../../shared/mesh/atlas/charts';
import { cornerUvsOf } from '../../shared/mesh/atlas/coordinates';
import { Facets } from '../../shared/mesh/atlas/facets';
import { layoutOf } from '../../shared/mesh/atlas/packing';
import type { Chart } from '../../shared/mesh/atlas/projection';
import type { Solid } from '../../shared/mesh/join';
import type { AtlasOrder } from './atlas-maker';
import { inTurns } from './turns';

type Packing = AtlasOrder['packings'][number];

export const TEXTURE: Packing = { texels: 1024, padding: 2 };

/** Lightmaps are coarse, and light must not leak from one chart to the next. */
export const LIGHTMAP: Packing = { texels: 256, padding: 2 };

/** Two numbers for each corner, on a square. It has more texels if the margins would leave little of it. */
export function packedUvs(solid: Solid, charts: readonly Chart[], packing: Packing): Float32Array {
  const boxes = charts.reduce((sum, { width, height }) => sum + width * height, 0);
  const longest = charts.reduce((most, { width }) => Math.max(most, width), Math.sqrt(boxes));
  for (let size = packing.texels; ; size *= 2) {
    const density = size / (longest || 1);
    const layout = layoutOf(charts, {
      density,
      size,
      fills: false,
      gutters: [packing.padding / 2],
    });
    if (layout && layout.density > density / 4)
      return cornerUvsOf(solid, { ...layout, height: layout.width });
  }
}

export async function projectedUvs(
  solid: Solid,
  packings: readonly Packing[],
): Promise<Float32Array[]> {
  const facets = new Facets(solid);
  const triangles = Uint32Array.from(facets.areas.keys());
  const texel = Math.sqrt(2 * facets.areaOf(triangles)) / TEXTURE.texels;
  const charts = await inTurns(chartsOf(facets, triangles, texel));
  return packings.map((packing) => packedUvs(solid, charts, packing));
}
