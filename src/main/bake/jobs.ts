/** What the host asks of a bake worker. */
import type { Source } from '../../shared/field/program';
import type { Box } from '../../shared/geometry/box';
import type { Vector } from '../../shared/geometry/vector';
import type { LevelWork } from '../../shared/mesh/levels/hierarchy';
import type { Contoured } from '../../shared/mesh/mesher';
import type { Survey } from '../../shared/mesh/survey';

/** What compiling a creation tells of it. */
export interface ProgramFacts {
  readonly palette: readonly (string | undefined)[];
  readonly sources: readonly Source[];
  readonly bounds: Box;
  readonly shapes: number;
  /** With every copy expanded. */
  readonly instructions: number;
  readonly scopeDepth: number;
  readonly lipschitz: number;
}

export interface FieldJobs {
  survey(mostTriangles: number): { readonly facts: ProgramFacts; readonly survey: Survey };
  contour(origins: readonly Vector[]): Contoured[];
}

export type Jobs = FieldJobs & LevelWork;

/** The creation that jobs are about. A worker keeps the last one that it was given. */
export interface Subject {
  /** A `Creation` as JSON, which copies between threads much faster than its objects. Level work needs none. */
  readonly creation: string;
  /** In shared memory. Its one entry turns to 1 when the bake is no longer wanted. */
  readonly cancelled: Int32Array;
}

export function newSubject(creation: string): Subject {
  return { creation, cancelled: new Int32Array(new SharedArrayBuffer(4)) };
}

export interface Request<Name extends keyof Jobs = keyof Jobs> {
  /** Left out when the worker has it already. */
  readonly subject?: Subject;
  readonly job: Name;
  readonly input: Parameters<Jobs[Name]>[0];
}

export type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

export type Reply<Name extends keyof Jobs = keyof Jobs> =
  { readonly output: Output<Name> } | { readonly refusal: string };
