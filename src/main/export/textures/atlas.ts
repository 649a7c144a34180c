import { chartsOf } from '../../../shared/mesh/atlas/charts';
import { cornerUvsOf, tangentsOf } from '../../../shared/mesh/atlas/coordinates';
import { type Coverage, coverageOf } from '../../../shared/mesh/atlas/coverage';
import { Facets } from '../../../shared/mesh/atlas/facets';
import { type Layout, layoutOf, type Wish } from '../../../shared/mesh/atlas/packing';
import type { Chart } from '../../../shared/mesh/atlas/projection';
import { withSeams } from '../../../shared/mesh/atlas/seams';
import type { Solid } from '../../../shared/mesh/join';
import { Refusal } from '../../../shared/refusal';
import { counted } from '../../../shared/wording';
import { LIGHTMAP, packedUvs } from '../projected-uvs';
import { inTurns } from '../turns';

/** Some of a coverage's texels: the first, and the one after the last. */
export type Run = readonly [start: number, end: number];

/** A solid laid out on one page. */
export interface Atlas {
  /** With seams. */
  readonly solid: Solid;
  readonly uvs: Float32Array<ArrayBuffer>[];
  readonly tangents: Float32Array;
  /** Three for each triangle. */
  readonly faceNormals: Float32Array;
  /** With the berths of the baked materials alone. */
  readonly layout: Layout;
  readonly coverage: Coverage;
  /** By the index of each baked material that the solid shows. */
  readonly runs: ReadonlyMap<number, Run>;
}

/** The share of a page that surfaces get, about. */
export const TYPICAL_FILL = 0.5;

/**
 * @param baked Indices of materials, in the order that their texels are to have.
 * @param use With UVs that were asked for, plain materials are laid out too.
 */
export async function atlasOf(
  whole: Solid,
  baked: readonly number[],
  wish: Wish,
  use: 'none' | 'texture' | 'lightmap',
): Promise<Atlas> {
  const facets = new Facets(whole);
  const ranks = new Map(baked.map((material, rank) => [material, rank]));
  const materialOf = (triangle: number): number => whole.materials[whole.indices[3 * triangle]];
  const rankOf = ({ triangles }: Chart): number => ranks.get(materialOf(triangles[0])) ?? -1;
  const triangles = Uint32Array.from(facets.areas.keys()).filter(
    (triangle) => use !== 'none' || ranks.has(materialOf(triangle)),
  );
  const side = Math.sqrt(facets.areaOf(triangles) / TYPICAL_FILL);
  const texel = Math.max(1 / wish.density, side / wish.size);
  const charts = await inTurns(chartsOf(facets, triangles, texel));
  charts.sort((a, b) => rankOf(a) - rankOf(b));
  const all = layoutOf(charts, wish);
  if (!all) {
    throw new Refusal(
      `its ${counted(charts.length, 'chart')} do not fit in a texture of ${wish.size}. ` +
        'Raise --texture-size, or simplify with --error or --triangles.',
    );
  }
  const corners = cornerUvsOf(whole, all);
  const sets = use === 'lightmap' ? [corners, packedUvs(whole, charts, LIGHTMAP)] : [corners];
  const { solid, uvs } = withSeams(whole, sets);
  const layout = { ...all, berths: all.berths.filter(({ chart }) => rankOf(chart) >= 0) };
  const coverage = await inTurns(coverageOf(layout, corners));
  const runs = new Map<number, Run>();
  layout.berths.forEach(({ chart }, i) => {
    const material = baked[rankOf(chart)];
    runs.set(material, [runs.get(material)?.[0] ?? coverage.ends[i - 1] ?? 0, coverage.ends[i]]);
  });
  const tangents = tangentsOf(solid, layout);
  return { solid, uvs, tangents, faceNormals: facets.normals, layout, coverage, runs };
}
