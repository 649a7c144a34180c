/** Holds one solid's mesh against itself and against its field. Time grows as n log n in its triangles. */
import type { Program } from '../../field/program';
import type { SimdEvaluator } from '../../field/simd-evaluator';
import type { Box } from '../../geometry/box';
import { ORIGIN, type Vector } from '../../geometry/vector';
import { FAULT_KINDS, type FaultKind, MOST_PLACES } from '../../protocol/audit';
import type { Chunk } from '../chunk';
import { join, trianglesByPoint } from '../join';
import { joinUnbaked } from '../unbaked/join';
import { Auditor } from './auditor';
import type { Place } from './clusters';
import { FieldCubes, type Nearest } from './field-cubes';
import { normalOf, type Surface } from './surface';

/** All in metres. */
export interface AuditLimits {
  /** Mesh and field may be this far apart. */
  readonly tolerance: number;
  /** Only for printing, which also rules out islands and voids. */
  readonly minWall?: number;
}

export interface AuditedField {
  readonly program: Program;
  readonly bounds: Box;
  readonly evaluator: SimdEvaluator;
}

export interface Faults {
  readonly count: number;
  readonly placeCount: number;
  /** The worst of them. */
  readonly places: readonly (Place & Nearest)[];
}

export type Farthest = Nearest & { readonly distance: number; readonly position: Vector };

export interface SolidAudit {
  /** For an unbaked mesh, the scale at which it was judged. */
  readonly cell: number;
  readonly triangles: number;
  readonly shells: number;
  readonly volume: number;
  /** In metres: a mesh is followed no farther than this from its field. */
  readonly reach: number;
  readonly meshToField: Farthest | undefined;
  readonly fieldToMesh: Farthest | undefined;
  readonly faults: Record<FaultKind, Faults>;
}

/** In cells. */
const LEAST_REACH = 2;

/** A mesh of a few large triangles is still judged finely. */
const LEAST_CELLS_ACROSS = 100;

/** Joined as an export joins them. */
export function surfaceOf(chunks: readonly Chunk[], joined = join): Surface {
  const solid = joined(chunks);
  return { positions: solid.points, indices: trianglesByPoint(solid) } as Surface;
}

/**
 * @param surface With at least one triangle.
 * @param field Missing for an unbaked mesh, which is its solid's only shape.
 */
export function auditSolid(
  surface: Surface,
  { cell, tolerance, minWall }: AuditLimits & { readonly cell: number },
  field?: AuditedField,
  checkpoint = (): void => undefined,
): SolidAudit {
  const auditor = new Auditor(surface, cell);
  const reach = Math.max(LEAST_REACH * cell, 1.5 * tolerance);
  const cubes = field && new FieldCubes(field.program, cell, reach, field.evaluator);
  const ways = cubes ? auditor.measure(cubes, field.bounds, tolerance, checkpoint) : [];
  if (!cubes) auditor.findFlips();
  auditor.findCrossings();
  checkpoint();
  if (minWall !== undefined) auditor.findUnprintable(minWall);

  const sourced = <T extends { position: Vector }>(at: T): T & Nearest => ({
    ...at,
    ...(cubes?.nearestTo(at.position) ?? { source: 1, outward: ORIGIN }),
  });
  const faultsOf = (kind: FaultKind): [FaultKind, Faults] => {
    const places = auditor.wholes[kind] ?? auditor.faults[kind].places();
    const count = places.reduce((sum, place) => sum + place.count, 0);
    return [
      kind,
      { count, placeCount: places.length, places: places.slice(0, MOST_PLACES).map(sourced) },
    ];
  };
  const [meshToField, fieldToMesh] = ways.map(({ worst }) => worst && sourced(worst));
  const { list } = auditor.shells;
  return {
    cell,
    triangles: surface.indices.length / 3,
    shells: list.length,
    volume: list.reduce((sum, shell) => sum + shell.volume, 0),
    reach,
    meshToField,
    fieldToMesh,
    faults: Object.fromEntries(FAULT_KINDS.map(faultsOf)) as SolidAudit['faults'],
  };
}

export function auditUnbaked(chunks: readonly Chunk[], limits: AuditLimits): SolidAudit {
  const surface = surfaceOf(chunks, joinUnbaked);
  const [triangles, normal] = [surface.indices.length / 3, new Float64Array(3)];
  let area = 0;
  for (let triangle = 0; triangle < triangles; triangle++)
    area += normalOf(surface, triangle, normal);
  const cell = Math.min(Math.sqrt((2 * area) / triangles), Math.sqrt(area) / LEAST_CELLS_ACROSS);
  return auditSolid(surface, { ...limits, cell });
}
