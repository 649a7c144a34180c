/** What the host asks of a bake worker. */
import type { MessagePort } from 'node:worker_threads';

import type { DigestChange } from '../../shared/assets/digest-ledger';
import type { CreationDelta } from '../../shared/document/creation-delta';
import type { Palette } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';
import type { Box } from '../../shared/geometry/box';
import type { Vector } from '../../shared/geometry/vector';
import type { AuditLimits, SolidAudit } from '../../shared/mesh/audit/audit';
import type { Chunk } from '../../shared/mesh/chunk';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { LevelWork } from '../../shared/mesh/levels/work';
import type { Contoured } from '../../shared/mesh/mesher';
import type { Share } from '../../shared/mesh/octree';
import type { Patch } from '../../shared/mesh/patcher';
import type { Survey } from '../../shared/mesh/survey';
import type { ProfiledChunk, WorkProfile } from '../../shared/mesh/work-profile';
import type { PlaneRequest } from '../../shared/slice/plane-samples';
import type { ChunkParity, ParityRequest } from '../sampler/parity-work';
import type { Sampler } from '../sampler/sampler';

/** What compiling a creation tells of it. */
export interface ProgramFacts {
  readonly palette: Palette;
  readonly shapes: number;
  /** With every copy expanded. */
  readonly instructions: number;
  readonly scopeDepth: number;
  readonly lipschitz: number;
}

export interface Patched {
  /** Missing if the chunk is as it was. */
  readonly replacement?: { readonly chunk: Chunk; readonly piece: Piece } | 'nothing';
  readonly bricks: number;
}

/** Questions about a bake that has ended. */
export interface Inspections {
  audit(task: AuditLimits & { readonly chunks: readonly Chunk[] }): Promise<SolidAudit>;
  profile(chunks: readonly ProfiledChunk[]): WorkProfile;
}

export interface FieldJobs extends Inspections {
  survey(task: { mostTriangles: number; share: Share }): {
    facts: ProgramFacts;
    bounds: Box;
    survey: Survey;
  };
  contour(origins: readonly Vector[]): Contoured[] | Promise<Contoured[]>;
  /** For an unbaked mesh, in place of all the others. */
  place(nothing: undefined): Promise<{ facts: ProgramFacts; chunks: Chunk[] }>;
  /** Also makes the thread ready for edits. */
  describe(nothing: undefined): ProgramFacts;
  /** The bricks that may differ from the earlier version's, in some octants. No list if they are too many. */
  compare(octants: readonly number[]): { palette: Palette; bricks: Vector[] | undefined };
  /** The chunks that it is given number their materials as the later version does. */
  patch(patches: readonly Patch[]): Patched[] | Promise<Patched[]>;
  /** See `samplePlanes`. */
  slice(request: PlaneRequest): Promise<Float32Array[]>;
  /** The subject must have the GPU's sampler. */
  parity(request: ParityRequest): Promise<ChunkParity[]>;
}

export type Jobs = FieldJobs & LevelWork;

/** In shared memory. Its one entry turns to 1 when the work is no longer wanted. */
export type CancelFlag = Int32Array;

export function newCancelFlag(): CancelFlag {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** The creation that field jobs are about. */
export interface Subject {
  /** The same for its successive versions, so that a thread need be sent only their differences. */
  readonly line: number;
  readonly creation: Creation;
  /** For `compare` and `patch`. */
  readonly before?: Creation;
  /** In metres. If the jobs stay within it, only the nodes that reach it are compiled. */
  readonly region?: Box;
  /** Without it, the thread samples. */
  readonly sampler?: Sampler;
}

export interface SentSubject extends Pick<Subject, 'line' | 'region'> {
  /** From the version that the thread holds to `before`, if there is one, and on to `creation`. */
  readonly deltas: readonly CreationDelta[];
  readonly digests: DigestChange;
  /** A line that the thread need hold no longer. */
  readonly forget: number | undefined;
}

export interface Request<Name extends keyof Jobs = keyof Jobs> {
  /** Left out when the worker has it already. */
  readonly subject?: SentSubject;
  readonly cancelled: CancelFlag;
  /** See `Sampler.channel`. */
  readonly samples?: MessagePort;
  readonly job: Name;
  readonly input: Parameters<Jobs[Name]>[0];
}

export type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

export type Reply<Name extends keyof Jobs = keyof Jobs> =
  { readonly output: Output<Name> } | { readonly refusal: string };
