/** From bakes to the meshes that a file holds. */
import { isUnbaked } from '../../shared/document/bake-groups';
import { compile } from '../../shared/document/compile';
import type { ExportSettings } from '../../shared/document/export-schema';
import { creationsShown } from '../../shared/document/placements';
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
import { fieldCollides } from '../../shared/sim/colliders';
import { digested } from '../assets/digestion';
import type { Bake } from '../bake/bake';
import type { Bakes, Part } from '../bake/parts';
import type { Body, Level } from './format';
import { hullOfPart } from './godot/hulls';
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

  /** @param bends A skin keeps the points within its flat faces, at which it may bend. */
  async draftOf(
    bake: Bake,
    use: Pick<Subject, 'copies' | 'scale'>,
    bends: boolean,
  ): Promise<Draft> {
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
    if (!bends) await inTurns(mergeFlats(surface, bake.cell));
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
 * @param moves Whether skins bend.
 */
export async function bodiesOf(
  { world }: Stage,
  bakes: Bakes,
  settings: ExportSettings,
  { sharesMeshes, moves }: { sharesMeshes: boolean; moves: boolean },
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
  const { creations } = world.document;
  const bendingOf = ({ creation, skin }: Part): Body['bending'] =>
    moves && creations[creation].slots ? skin : undefined;
  const drafts: Draft[] = [];
  // Finishing needs a closed, manifold mesh, and simplifying knows only the shape at rest.
  const kept = new Map<Part, Level>();
  let spent = 0;
  for (const part of bakes.parts) {
    const [{ solid, bake }, use] = [part, uses.get(part.creation)!];
    const bends = bendingOf(part) !== undefined;
    const draft = isUnbaked(solid) ? undefined : await finisher.draftOf(bake, use, bends);
    if (draft && !bends) drafts.push(draft);
    else {
      kept.set(part, { solid: draft?.whole ?? joinUnbaked(bake.chunks), error: 0 });
      spent += use.copies * countOf(kept.get(part)!);
    }
  }
  const firsts = await finisher.firstLevels(drafts, spent);
  const standing =
    settings.preset === 'godot' ? world.placed.filter(({ entry }) => !entry.body) : [];
  const colliding = new Set(
    creationsShown(standing).filter((name) => fieldCollides(creations[name])),
  );
  const bodies = new Map([...uses.keys()].map((creation): [string, Body[]] => [creation, []]));
  let next = 0;
  for (const part of bakes.parts) {
    const { creation, group, slot, glass, solid, bake } = part;
    const levels = kept.has(part)
      ? [kept.get(part)!]
      : await finisher.levelsFrom(firsts[next], drafts[next++]);
    const [{ scale }, { cell }, { palette }] = [uses.get(creation)!, bake, bake.facts!];
    const bending = bendingOf(part);
    if (bending) await digested(creations[creation]);
    bodies.get(creation)!.push({
      ...{ group, slot, bending, scale, cell, palette, levels },
      hull: colliding.has(creation) ? await hullOfPart(part) : undefined,
      size: scale * magnitude(sizeOf(bake.bounds!)),
      isTwoSided: isUnbaked(solid),
      isGlass: glass !== undefined,
    });
  }
  return bodies;
}
