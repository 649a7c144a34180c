/** A bake thread's jobs on one version of a creation. Each compiles no more than it needs. */
import { changeBetween } from '../../shared/document/change';
import { compile, programOf } from '../../shared/document/compile';
import { Outline } from '../../shared/document/outline';
import { type Palette, paletteOf } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';
import { Sources } from '../../shared/document/sources';
import { censusOf, lipschitzOf } from '../../shared/field/analysis';
import type { FieldNode } from '../../shared/field/program';
import { SimdEvaluator } from '../../shared/field/simd-evaluator';
import { type Box, grown } from '../../shared/geometry/box';
import type { Vector } from '../../shared/geometry/vector';
import { CHUNK } from '../../shared/mesh/lattice';
import { packPiece } from '../../shared/mesh/levels/piece';
import { type Contoured, Mesher } from '../../shared/mesh/mesher';
import { Patcher } from '../../shared/mesh/patcher';
import { survey } from '../../shared/mesh/survey';
import { THIN_SEARCH_REACH } from '../../shared/mesh/thin-features';
import { prunedBand } from '../../shared/mesh/tools';
import { Refusal } from '../../shared/refusal';
import { type CancelFlag, type FieldJobs, newCancelFlag, type ProgramFacts } from './jobs';

/** A change of more chunks is baked afresh, since only a survey can tell whether it fits in memory. */
const MOST_CHANGED = 8192;

/** What a thread keeps of a creation from one version to the next. */
export interface Held {
  readonly creation: Creation;
  /** Of the last version that needed one. */
  outline: Outline | undefined;
}

let evaluator: SimdEvaluator | undefined;

function factsOf(root: FieldNode | undefined, palette: Palette): ProgramFacts {
  const instructions = root?.weight ?? 0;
  return { palette, instructions, lipschitz: lipschitzOf(root), ...censusOf(root) };
}

export class FieldWork implements FieldJobs {
  cancelled: CancelFlag = newCancelFlag();

  private readonly evaluator = (evaluator ??= new SimdEvaluator());
  private contouring: ((origin: Vector) => Contoured) | undefined;
  private comparison: { palette: Palette; patcher: Patcher | undefined } | undefined;

  constructor(
    private readonly held: Held,
    private readonly before: Creation | undefined,
    private readonly region: Box | undefined,
  ) {}

  readonly survey: FieldJobs['survey'] = (most) => {
    const { program, bounds, mesher } = this.whole();
    const facts = factsOf(program.root, program.palette);
    return { facts, bounds, survey: survey(mesher, most, this.checkpoint) };
  };

  readonly contour: FieldJobs['contour'] = (origins) => {
    if (!this.contouring && this.region) this.contouring = this.within(this.region);
    if (!this.contouring) this.whole();
    return origins.map(this.contouring!);
  };

  readonly describe: FieldJobs['describe'] = () => {
    const outline = this.outline();
    const horizon = outline.horizon(prunedBand(outline.creation.cell));
    outline.list.forEach((_, i) => outline.reachOf(i, horizon));
    return factsOf(outline.root, outline.palette);
  };

  readonly compare: FieldJobs['compare'] = ({ part, parts }) => {
    const { palette, patcher } = this.compared();
    // Neighbours go to different parts, so that each gets a like share of any small region.
    const isOwn = ([x, y, z]: Vector): boolean =>
      ((((x + 3 * y + 5 * z) / CHUNK) % parts) + parts) % parts === part;
    const origins: Vector[] = [];
    for (const origin of patcher?.changedChunks(isOwn, this.checkpoint) ?? [])
      if (origins.push(origin) > MOST_CHANGED / parts) return { palette };
    return { palette, origins };
  };

  readonly patch: FieldJobs['patch'] = (chunks) =>
    chunks.map(({ origin, old }) => {
      const { chunk, bricks } = this.compared().patcher!.patch(origin, old, this.checkpoint);
      if (chunk === old) return { bricks };
      return { replacement: chunk ? { chunk, piece: packPiece(chunk) } : 'nothing', bricks };
    });

  private readonly checkpoint = (): void => {
    if (Atomics.load(this.cancelled, 0)) throw new Refusal('the bake was cancelled');
  };

  private outline(): Outline {
    return (this.held.outline = new Outline(this.held.creation, this.held.outline));
  }

  private whole(): ReturnType<typeof compile> & { mesher: Mesher } {
    const compiled = compile(this.held.creation);
    const mesher = new Mesher(compiled.program, compiled.bounds, compiled.cell, this.evaluator);
    this.contouring = (origin) => mesher.contour(origin, this.checkpoint);
    return { ...compiled, mesher };
  }

  private within(region: Box): (origin: Vector) => Contoured {
    const outline = this.outline();
    const { cell } = outline.creation;
    const asked = grown(region, (THIN_SEARCH_REACH + 2) * cell);
    const near = outline.near(asked, outline.horizon(prunedBand(cell)));
    const shapes = near.map((i) => outline.list[i]);
    const program = programOf({ cell, shapes }, outline.palette);
    const mesher = new Mesher(program, region, cell, this.evaluator);
    let sources: { own: Sources; all: Sources } | undefined;
    const inWhole = (source: number): number => {
      sources ??= { own: new Sources(shapes), all: new Sources(outline.list) };
      return sources.all.numberOf(sources.own.nodes[source])!;
    };
    return (origin) => {
      const result = mesher.contour(origin, this.checkpoint);
      const thin = result.thin.map((each) => ({ ...each, source: inWhole(each.source) }));
      return { ...result, thin };
    };
  }

  private compared(): { palette: Palette; patcher: Patcher | undefined } {
    if (this.comparison) return this.comparison;
    const { held } = this;
    const palette = paletteOf(held.creation.shapes);
    const before = new Outline(this.before!, held.outline, palette);
    held.outline = new Outline(held.creation, before, palette);
    const change = changeBetween(before, held.outline);
    return (this.comparison = { palette, patcher: change && new Patcher(change, this.evaluator) });
  }
}
