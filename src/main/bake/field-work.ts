/** A bake thread's jobs on one version of a creation. Each compiles no more than it needs. */
import type { MessagePort } from 'node:worker_threads';

import { isUnbaked } from '../../shared/document/bake-groups';
import { changeBetween } from '../../shared/document/change';
import { compile, programOf } from '../../shared/document/compile';
import { sameJson } from '../../shared/document/json';
import { Outline } from '../../shared/document/outline';
import { type Palette, paletteOf } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';
import { Sources } from '../../shared/document/sources';
import { censusOf, lipschitzOf } from '../../shared/field/analysis';
import type { FieldNode } from '../../shared/field/program';
import { SimdEvaluator } from '../../shared/field/simd-evaluator';
import { type Box, grown, pointBox } from '../../shared/geometry/box';
import { ORIGIN, type Vector } from '../../shared/geometry/vector';
import { packPiece } from '../../shared/mesh/levels/piece';
import { type Contoured, Mesher, type Sampled } from '../../shared/mesh/mesher';
import { Octree } from '../../shared/mesh/octree';
import {
  bricksToPatch,
  patchChunk,
  patchChunks,
  type PatchedChunk,
} from '../../shared/mesh/patcher';
import { survey } from '../../shared/mesh/survey';
import { THIN_SEARCH_REACH } from '../../shared/mesh/thin-features';
import { toolsFor } from '../../shared/mesh/tools';
import { type Change, TouchedBricks } from '../../shared/mesh/touched-bricks';
import { placingOf } from '../../shared/mesh/unbaked/placing';
import { profileWork } from '../../shared/mesh/work-profile';
import { Refusal } from '../../shared/refusal';
import type { ChunkSteps, SampledJob } from '../sampler/sampled-work';
import {
  type CancelFlag,
  type FieldJobs,
  newCancelFlag,
  type Patched,
  type ProgramFacts,
} from './jobs';

/** A change of more is baked afresh, since only a survey can tell whether it fits in memory. */
const BRICKS_PER_OCTANT = 16_384;

/** What a thread keeps of a creation from one version to the next. */
export interface Held {
  readonly creation: Creation;
  /** Of the last version that needed one. */
  outline: Outline | undefined;
}

interface Contouring {
  readonly mesher: Mesher;
  readonly contour: (origin: Vector, sampled?: Sampled) => Contoured;
}

let evaluator: SimdEvaluator | undefined;

function factsOf(root: FieldNode | undefined, palette: Palette): ProgramFacts {
  const instructions = root?.weight ?? 0;
  return { palette, instructions, lipschitz: lipschitzOf(root), ...censusOf(root) };
}

export class FieldWork implements FieldJobs {
  cancelled: CancelFlag = newCancelFlag();
  /** Where the job in hand gets its samples, if it does not take them itself. */
  samples: MessagePort | undefined;

  private readonly evaluator = (evaluator ??= new SimdEvaluator());
  private contouring: Contouring | undefined;
  private comparison: { palette: Palette; change: Change | undefined } | undefined;

  constructor(
    private readonly held: Held,
    private readonly before: Creation | undefined,
    private readonly region: Box | undefined,
  ) {}

  readonly survey: FieldJobs['survey'] = ({ mostTriangles, share }) => {
    const { program, bounds, mesher } = this.whole();
    const facts = factsOf(program.root, program.palette);
    return { facts, bounds, survey: survey(mesher, mostTriangles, this.checkpoint, share) };
  };

  readonly contour: FieldJobs['contour'] = (origins) => {
    if (!this.contouring && this.region) this.contouring = this.within(this.region);
    if (!this.contouring) this.whole();
    const { mesher, contour } = this.contouring!;
    if (!this.samples) return origins.map((origin) => contour(origin));
    return this.sampled(
      origins.map((origin) => ({
        prune: () => mesher.bricksOf(origin),
        contour: (sampled) => contour(origin, sampled),
      })),
    );
  };

  readonly place: FieldJobs['place'] = async () => {
    const { unbakedChunks } = await import('../../shared/mesh/unbaked/chunks');
    const { creation } = this.held;
    const palette = paletteOf(creation.shapes);
    const chunks = await unbakedChunks(placingOf(creation), palette.length - 1, this.checkpoint);
    return { facts: { ...factsOf(undefined, palette), shapes: 1 }, chunks };
  };

  readonly describe: FieldJobs['describe'] = () => {
    const outline = this.outline();
    // The first search builds the index.
    outline.near(pointBox(ORIGIN));
    return factsOf(outline.root, outline.palette);
  };

  readonly compare: FieldJobs['compare'] = (octants) => {
    const { palette, change } = this.compared();
    if (!change) return { palette, bricks: [] };
    const { pruner } = toolsFor(this.evaluator, change.cell, change.tie);
    const search = {
      octants,
      most: BRICKS_PER_OCTANT * octants.length,
      checkpoint: this.checkpoint,
    };
    return { palette, bricks: new TouchedBricks(change, pruner, search).find() };
  };

  readonly patch: FieldJobs['patch'] = (patches) => {
    const { after, bounds, cell, tie } = this.compared().change!;
    const tools = toolsFor(this.evaluator, cell, tie);
    const octree = new Octree(after, grown(bounds, cell), cell, tools.pruner);
    const packed = ({ chunk, contoured }: PatchedChunk, i: number): Patched => {
      if (chunk === patches[i].old) return { bricks: contoured };
      return {
        replacement: chunk ? { chunk, piece: packPiece(chunk) } : 'nothing',
        bricks: contoured,
      };
    };
    if (!this.samples) return patchChunks(patches, octree, tools, this.checkpoint).map(packed);
    return this.sampled(
      bricksToPatch(patches, octree).map((prune, i) => ({
        prune,
        contour: ({ bricks, distances }) =>
          packed(patchChunk(patches[i], bricks, tools, this.checkpoint, distances), i),
      })),
    );
  };

  readonly slice: FieldJobs['slice'] = async (request) => {
    const { samplePlanes } = await import('../../shared/slice/plane-samples');
    return samplePlanes(this.held.creation, request, this.evaluator);
  };

  readonly parity: FieldJobs['parity'] = async (request) => {
    const { chunkParities } = await import('../sampler/parity-work');
    return chunkParities((this.contouring ?? this.whole()).mesher, request, this.sampledJob);
  };

  readonly audit: FieldJobs['audit'] = async ({ chunks, ...limits }) => {
    const { auditSolid, auditUnbaked, surfaceOf } = await import('../../shared/mesh/audit/audit');
    if (isUnbaked(this.held.creation)) return auditUnbaked(chunks, limits);
    const { program, bounds, cell } = compile(this.held.creation);
    const field = { program, bounds, evaluator: this.evaluator };
    return auditSolid(surfaceOf(chunks), { ...limits, cell }, field, this.checkpoint);
  };

  readonly profile: FieldJobs['profile'] = (chunks) =>
    profileWork(chunks, this.whole(), this.evaluator, this.checkpoint);

  private readonly checkpoint = (): void => {
    if (Atomics.load(this.cancelled, 0)) throw new Refusal('the bake was cancelled');
  };

  private async sampled<Result>(chunks: readonly ChunkSteps<Result>[]): Promise<Result[]> {
    const { withGpuSamples } = await import('../sampler/sampled-work');
    return withGpuSamples(chunks, this.sampledJob);
  }

  private get sampledJob(): SampledJob {
    return { channel: this.samples!, cell: this.held.creation.cell, evaluator: this.evaluator };
  }

  private outline(): Outline {
    const { held } = this;
    if (held.outline?.creation !== held.creation)
      held.outline = new Outline(held.creation, held.outline);
    return held.outline;
  }

  private whole(): ReturnType<typeof compile> & { mesher: Mesher } {
    const compiled = compile(this.held.creation);
    const mesher = new Mesher(compiled.program, compiled.bounds, compiled.cell, this.evaluator);
    this.contouring = {
      mesher,
      contour: (origin, sampled) => mesher.contour(origin, this.checkpoint, sampled),
    };
    return { ...compiled, mesher };
  }

  private within(region: Box): Contouring {
    const outline = this.outline();
    const { cell } = outline.creation;
    const asked = grown(region, (THIN_SEARCH_REACH + 2) * cell);
    const near = outline.near(asked);
    const shapes = near.map((i) => outline.list[i]);
    const program = programOf({ cell, shapes }, outline.palette);
    const mesher = new Mesher(program, region, cell, this.evaluator);
    let sources: { own: Sources; all: Sources } | undefined;
    const inWhole = (source: number): number => {
      sources ??= { own: new Sources(shapes), all: new Sources(outline.list) };
      return sources.all.numberOf(sources.own.nodes[source])!;
    };
    const contour: Contouring['contour'] = (origin, sampled) => {
      const result = mesher.contour(origin, this.checkpoint, sampled);
      const thin = result.thin.map((each) => ({ ...each, source: inWhole(each.source) }));
      return { ...result, thin };
    };
    return { mesher, contour };
  }

  private compared(): { palette: Palette; change: Change | undefined } {
    if (this.comparison) return this.comparison;
    const { held } = this;
    const palette = paletteOf(held.creation.shapes);
    const known = held.outline;
    const isKnown = known && known.creation === this.before && sameJson(known.palette, palette);
    const before = isKnown ? known : new Outline(this.before!, known, palette);
    held.outline = new Outline(held.creation, before, palette);
    return (this.comparison = { palette, change: changeBetween(before, held.outline) });
  }
}
