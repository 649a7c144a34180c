/** How many texels each solid gets. */
import { DEFAULT_TEXTURE_SIZE, type ExportSettings } from '../../../shared/document/export-schema';
import { LIMITS } from '../../../shared/limits';
import { areaVector } from '../../../shared/mesh/separate';
import { Refusal } from '../../../shared/refusal';
import type { Body } from '../format';
import { TYPICAL_FILL } from './atlas';

/** Without a density, a solid wants at least these, so that small things stay sharp from close by. */
const TEXELS_TO_A_METRE = 400;
const TEXELS_TO_A_CELL = 4;

/** Without a density, about the texels of one file at the default size. Software takes 8 µs for each. */
const BUDGETS = { hardware: 2 ** 25, software: 2 ** 21 };

/** A page is rounded up to a power of two and then filled, which gives it about this many times its due. */
const ROUNDING = 1.5;

export interface Need {
  readonly body: Body;
  /** Indices in its palette. */
  readonly baked: readonly number[];
  /** Its colour textures. */
  readonly sheets: readonly unknown[];
}

function bakedArea({ body: { levels }, baked }: Need): number {
  const { indices, positions, materials } = levels[0].solid;
  const [isBaked, area] = [new Set(baked), new Float64Array(3)];
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    if (!isBaked.has(materials[indices[i]])) continue;
    areaVector(positions, indices[i], indices[i + 1], indices[i + 2], area);
    sum += Math.sqrt(area[0] ** 2 + area[1] ** 2 + area[2] ** 2) / 2;
  }
  return sum;
}

/**
 * In texels to the creation's metre, for each need. Over the budget, each gets texels by the root of its
 * surface in cells: in proportion to its area, a landscape would leave none for the things in it.
 */
export function densitiesFor(
  output: string,
  needs: readonly Need[],
  { texelDensity, textureSize = DEFAULT_TEXTURE_SIZE }: ExportSettings,
  isSoftware: boolean,
): number[] {
  const densities = needs.map(({ body: { scale, cell } }) =>
    texelDensity
      ? texelDensity * scale
      : Math.max(TEXELS_TO_A_METRE * scale, TEXELS_TO_A_CELL / cell),
  );
  const claims = needs.map((need, i) => {
    const area = bakedArea(need);
    const wanted = (area * densities[i] ** 2) / TYPICAL_FILL;
    return { wanted, shares: Math.sqrt(area) / need.body.cell, sheets: need.sheets.length };
  });
  const texelsAt = (toShare: number): number =>
    claims.reduce(
      (sum, { wanted, shares, sheets }) =>
        sum + sheets * Math.min(wanted, toShare * shares || 0, textureSize ** 2),
      0,
    );
  if (texelDensity) {
    if (texelsAt(Infinity) <= LIMITS.atlasTexels) return densities;
    const millions = (texels: number): string => `${Math.round(texels / 1e6)} million`;
    throw new Refusal(
      `${output}: its textures would have about ${millions(texelsAt(Infinity))} texels (the limit is ` +
        `${millions(LIMITS.atlasTexels)}). Lower --texture-size or --texel-density, or export with --each.`,
    );
  }
  const enlarged = Math.max(textureSize / DEFAULT_TEXTURE_SIZE, 1) ** 2;
  const budget = Math.min(
    enlarged * BUDGETS[isSoftware ? 'software' : 'hardware'],
    LIMITS.atlasTexels,
  );
  let toShare = budget;
  while (ROUNDING * texelsAt(toShare) > budget) toShare *= 0.95;
  return claims.map(
    ({ wanted, shares }, i) =>
      densities[i] * Math.sqrt(Math.min((toShare * shares) / wanted, 1) || 1),
  );
}
