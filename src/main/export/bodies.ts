/** From bakes to the meshes that a file holds. */
import { isUnbaked } from '../../shared/document/bake-groups';
import { compile } from '../../shared/document/compile';
import type { ExportSettings } from '../../shared/document/export-schema';
import { SimdEvaluator } from '../../shared/field/simd-evaluator';
import { sizeOf } from '../../shared/geometry/box';
import { magnitude } from '../../shared/geometry/vector';
import { triangleCount } from '../../shared/mesh/chunk';
import { cutBorders } from '../../shared/mesh/finish/cut-borders';
import { MaterialField } from '../../shared/mesh/finish/material-field';
import { mergeFlats } from '../../shared/mesh/finish/merge-flats';
import { Simplification, simplify, type Subject } from '../../shared/mesh/finish/simplify';
import { Surface } from '../../shared/mesh/finish/surface';
import { join, type Solid } from '../../shared/mesh/join';
import { HANDFUL } from '../../shared/mesh/levels/coarsen';
import { levelsOf } from '../../shared/mesh/levels/hierarchy';
import { joinUnbaked } from '../../shared/mesh/unbaked/join';
import { digested } from '../assets/digestion';
import type { Bake } from '../bake/bake';
import type { Bakes } from '../bake/parts';
import type { Body, Level } from './format';
import { type Stage, stretchOf } from './stage';
import { inTurns } from './turns';

interface Draft extends Subject {
  readonly bake: Bake;
  /** The fewest triangles that lose nothing. `solid` is the same, unless it is to be simplified. */
  readonly whole: Solid;
}

function countOf({ solid }: { solid: Solid }): number {
  return triangleCount([solid]);
}

/** Simplifying can leave more than merging does, when little error is allowed. */
function orWhole(level: Level, { whole }: Draft): Level {
  return countOf(level) < triangleCount([whole]) ? level : { solid: whole, error: 0 };
}

class Finisher {
  private evaluator: SimdEvaluator | undefined;

  constructor(private readonly settings: ExportSettings) {}

  async draftOf(bake: Bake, use: Pick<Subject, 'copies' | 'scale'>): Promise<Draft> {
    const { raw, error, triangles, lod, levels } = this.settings;
    const facts = { ...use, bake, cell: bake.cell };
    const lattice = join(bake.chunks);
    if (raw) return { ...facts, solid: lattice, whole: lattice };
    const surface = new Surface(lattice);
    const isPainted = lattice.materials.some((material) => material !== lattice.materials[0]);
    if (isPainted) {
      await digested(bake.creation);
      this.evaluator ??= new SimdEvaluator();
      await inTurns(cutBorders(surface, new MaterialField(compile(bake.creation), this.evaluator)));
    }
    const cut = (error || triangles || lod || levels) && (isPainted ? surface.toSolid() : lattice);
    const before = surface.triangles;
    await inTurns(mergeFlats(surface, bake.cell));
    const whole = isPainted || surface.triangles < before ? surface.toSolid() : lattice;
    return { ...facts, solid: cut || whole, whole };
  }

  /**
   * The finest level of each.
   * @param spent The file's triangles that cannot be simplified.
   */
  async firstLevels(drafts: readonly Draft[], spent: number): Promise<Level[]> {
    const { error, lod } = this.settings;
    const triangles = this.settings.triangles && Math.max(this.settings.triangles - spent, 1);
    const total = drafts.reduce((sum, each) => sum + each.copies * triangleCount([each.whole]), 0);
    if (triangles === undefined ? error !== undefined : total > triangles) {
      const levels = await inTurns(simplify(drafts, { error, triangles }));
      return levels.map((level, i) => orWhole(level, drafts[i]));
    }
    const levels: Level[] = [];
    for (const draft of drafts)
      levels.push(lod ? await this.likeLevel(draft, lod) : { solid: draft.whole, error: 0 });
    return levels;
  }

  /** It and those after it. They end where halving would leave less than a handful, or cannot. */
  async levelsFrom(first: Level, draft: Draft): Promise<Level[]> {
    const levels = [first];
    let simplification: Simplification | undefined;
    while (levels.length <= (this.settings.levels ?? 0)) {
      const before = countOf(levels.at(-1)!);
      if (before < 2 * HANDFUL) break;
      simplification ??= new Simplification([{ ...draft, copies: 1 }]);
      await inTurns(simplification.toward({ triangles: before / 2 }));
      const [level] = simplification.results();
      if (countOf(level) > 0.75 * before) break;
      levels.push(level);
    }
    return levels;
  }

  /** A view's levels need not be manifold, so only their sizes are taken. */
  private async likeLevel(draft: Draft, lod: number): Promise<Level> {
    await draft.bake.refine();
    const counts = levelsOf(draft.bake.levels.nodes!).map(({ triangles }) => triangles);
    const simplification = new Simplification([{ ...draft, copies: 1 }]);
    for (const triangles of counts.slice(1, lod + 1))
      await inTurns(simplification.toward({ triangles }));
    return orWhole(simplification.results()[0], draft);
  }
}

/**
 * By creation.
 * @param sharesMeshes Whether a creation's triangles count once, and not once for each copy.
 */
export async function bodiesOf(
  { world }: Stage,
  bakes: Bakes,
  settings: ExportSettings,
  sharesMeshes: boolean,
): Promise<Map<string, Body[]>> {
  const uses = new Map<string, Pick<Subject, 'copies' | 'scale'>>();
  for (const { entry, toWorld } of world.placed) {
    const { copies, scale } = uses.get(entry.creation) ?? { copies: 0, scale: 0 };
    uses.set(entry.creation, {
      copies: sharesMeshes ? 1 : copies + 1,
      scale: Math.max(scale, stretchOf(toWorld)),
    });
  }
  const finisher = new Finisher(settings);
  const drafts: Draft[] = [];
  // Finishing needs a closed, manifold mesh, so an unbaked one is written as it is.
  const baked = bakes.parts.filter(({ solid }) => !isUnbaked(solid));
  for (const { creation, bake } of baked)
    drafts.push(await finisher.draftOf(bake, uses.get(creation)!));
  const spent = bakes.parts
    .filter(({ solid }) => isUnbaked(solid))
    .reduce((sum, { creation, bake }) => sum + uses.get(creation)!.copies * bake.triangles, 0);
  const firsts = await finisher.firstLevels(drafts, spent);
  const bodies = new Map([...uses.keys()].map((creation): [string, Body[]] => [creation, []]));
  let next = 0;
  for (const { creation, group, glass, solid, bake } of bakes.parts) {
    const isTwoSided = isUnbaked(solid);
    const levels = isTwoSided
      ? [{ solid: joinUnbaked(bake.chunks), error: 0 }]
      : await finisher.levelsFrom(firsts[next], drafts[next++]);
    const [{ scale }, { cell }, { palette }] = [uses.get(creation)!, bake, bake.facts!];
    const size = scale * magnitude(sizeOf(bake.bounds!));
    const isGlass = glass !== undefined;
    bodies.get(creation)!.push({ group, size, scale, cell, palette, isTwoSided, isGlass, levels });
  }
  return bodies;
}
