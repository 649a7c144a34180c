/** Gives each copy of a solid its colours, over the maps that all of them share. */
import { perAxis, type Vector } from '../../../shared/geometry/vector';
import { PLANES } from '../../../shared/protocol/texels';
import type { Run } from './atlas';
import { brightened, meanColorOf, talliesOf } from './bytes';
import { imageOf } from './images';
import type { Painting } from './painting';
import type { Coats } from './skin';
import { undercoatsOf } from './surface-maps';
import type { Sheet } from './wardrobe';

const UNTINTED: Vector = [1, 1, 1];

/** For each outfit: how its colour differs from the sheet's on average. */
async function tintsOf(
  painting: Painting,
  sheet: Sheet,
  material: number,
  run: Run,
  varies: boolean,
): Promise<Vector[]> {
  let own: Vector | undefined;
  const tints: Vector[] = [];
  for (const { model, share } of sheet.outfits) {
    if (!varies || model.id === sheet.model.id) {
      tints.push(share ?? UNTINTED);
      continue;
    }
    const base = (own ??= await painting.meanColor(material, run, sheet.model));
    const mean = await painting.meanColor(material, run, model);
    tints.push(perAxis((i) => (base[i] > 0 ? mean[i] / base[i] : 1)));
  }
  return tints;
}

/**
 * A factor cannot brighten, so the texels are made as bright as the brightest copy's.
 * @returns The factor for each tint.
 */
function factorsFor(
  words: Uint32Array,
  tints: readonly Vector[],
): { factors: Vector[]; varies: boolean } {
  const tallies = talliesOf(words);
  const [mean, varies] = [meanColorOf(tallies), tallies.some(({ isEven }) => !isEven)];
  const gain = perAxis((i) => tints.reduce((most, tint) => Math.max(most, tint[i]), 1));
  if (varies && gain.some((part) => part > 1))
    for (let i = 0; i < words.length; i++)
      words[i] = brightened(words[i], gain[0], gain[1], gain[2]);
  const factors = tints.map((tint) =>
    perAxis((i) => (varies ? tint[i] / gain[i] : Math.min(tint[i] * mean[i], 1))),
  );
  return { factors, varies };
}

/**
 * By placement id.
 * @param runs By the materials that the file will have, each of which may be several of the atlas's.
 * @param varied Those that may look different on each placement.
 */
export async function coatsOf(
  name: string,
  painting: Painting,
  runs: ReadonlyMap<number, Run>,
  sheets: readonly Sheet[],
  varied: readonly number[],
): Promise<Map<number, Coats>> {
  const { atlas } = painting;
  const planes = await painting.planes(sheets[0].model, PLANES);
  const undercoats = await undercoatsOf(name, atlas, runs, planes);
  const byId = new Map<number, Coats>();
  for (const sheet of sheets) {
    const { color: words } =
      sheet === sheets[0] ? planes : await painting.planes(sheet.model, ['color']);
    const colors: [material: number, ReturnType<typeof factorsFor>][] = [];
    for (const [material, run] of runs) {
      const tints = await tintsOf(painting, sheet, material, run, varied.includes(material));
      colors.push([material, factorsFor(words.subarray(...run), tints)]);
    }
    const image = colors.some(([, { varies }]) => varies)
      ? await imageOf(`${name} ${sheet.model.color ?? 'color'}`, atlas, words)
      : undefined;
    // A shader may take no notice of the placement, and then its copies stay alike.
    const known = new Map<string, Coats>();
    sheet.outfits.forEach(({ ids }, i) => {
      const key = colors.map(([, { factors }]) => factors[i]).join();
      const coats = colors.map(([material, { factors, varies }]) => {
        const under = undercoats.get(material)!;
        const maps = { ...under.maps, ...(varies && { color: image }) };
        return [material, { ...under, color: factors[i], maps }] as const;
      });
      if (!known.has(key)) known.set(key, new Map(coats));
      for (const id of ids) byId.set(id, known.get(key)!);
    });
  }
  return byId;
}
