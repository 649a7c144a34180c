/** Holds one solid's mesh against itself and against its field. Time grows as n log n in its triangles. */
import type { Program } from '../../field/program';
import type { SimdEvaluator } from '../../field/simd-evaluator';
import { type Box, enclosing } from '../../geometry/box';
import { ORIGIN, type Vector } from '../../geometry/vector';
import { FAULT_KINDS, type FaultKind, MOST_PLACES } from '../../protocol/audit';
import type { Chunk } from '../chunk';
import { join, trianglesByPoint } from '../join';
import { Clusters, type Place } from './clusters';
import { findCrossings } from './crossings';
import { Deviations } from './deviations';
import { pairSides } from './edges';
import { FieldCubes, type Nearest } from './field-cubes';
import { FieldToMesh } from './field-to-mesh';
import { MeetingTree } from './meeting-tree';
import { MeshToField } from './mesh-to-field';
import { Planes } from './planes';
import { boundsOfShell, type Shell, type Shells, shellsOf } from './shells';
import { middleOf, type Surface } from './surface';
import { findThinWalls } from './walls';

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
const PLACE_SPACING = 4;
const LEAST_REACH = 2;
/** A crossing that is shallower than this is put down to rounding. */
const LEAST_DEPTH = 0.002;
/** A wall may be this much under the limit, since the mesh of a curve cuts its corners. */
const WALL_SLACK = 0.05;
/** In square cells. Rounding decides which way a smaller triangle faces. */
const LEAST_AREA = 0.002;

class Auditor {
  readonly faults: Record<FaultKind, Clusters>;
  /** Whole shells are places of their own. */
  readonly wholes: Partial<Record<FaultKind, Place[]>> = {};
  readonly shells: Shells;

  private readonly planes: Planes;
  private readonly tree: MeetingTree;
  private readonly isUnsound: Uint8Array;
  private readonly extent: Box;
  private readonly noise: number;

  constructor(
    private readonly surface: Surface,
    private readonly cell: number,
  ) {
    const clustersFor = (kind: FaultKind): [FaultKind, Clusters] => [
      kind,
      new Clusters(PLACE_SPACING * cell, kind === 'thin-wall' ? -1 : 1),
    ];
    this.faults = Object.fromEntries(FAULT_KINDS.map(clustersFor)) as Auditor['faults'];
    const {
      'open-edge': open,
      'non-manifold-edge': crowded,
      'pinched-vertex': pinched,
    } = this.faults;
    this.shells = shellsOf(surface, pairSides(surface, { open, crowded, pinched }));
    this.planes = new Planes(surface);
    this.tree = new MeetingTree(surface);
    this.extent = this.tree.bounds;
    const farthest = Math.max(...[...this.extent.min, ...this.extent.max].map(Math.abs));
    this.noise = LEAST_DEPTH * cell + 1e-6 * farthest;
    this.isUnsound = Uint8Array.from(this.planes.areas, (area) => +(area < LEAST_AREA * cell ** 2));
  }

  measure(cubes: FieldCubes, bounds: Box, tolerance: number, checkpoint: () => void): Deviations[] {
    const { faults, planes, tree, noise } = this;
    const [stray, missing] = [faults.stray, faults.missing].map(
      (far) => new Deviations(tolerance, far),
    );
    const outward = new MeshToField(cubes, planes, stray, noise);
    const inward = new FieldToMesh(cubes, tree, missing);
    for (const cube of cubes.cubes(enclosing(bounds, this.extent), outward.points)) {
      checkpoint();
      if (cube.tape) cubes.evaluator.load(cube.tape);
      outward.measure(cube);
      if (cube.tape) inward.measure(cube.min);
    }
    this.findFlips(outward.facesInward);
    return [stray, missing];
  }

  /** A shell that mostly faces inward is inside out. In any other, such triangles are folds. */
  findFlips(facesInward?: Uint8Array): void {
    const { faults, isUnsound, surface } = this;
    const { list, order, isTurned } = this.shells;
    for (const { start, end } of list) {
      const triangles = order.subarray(start, end);
      const inward = triangles.reduce(
        (sum, t) => sum + (isTurned[t] ? 0 : (facesInward?.[t] ?? 0)),
        0,
      );
      const isInsideOut = Number(2 * inward > triangles.length);
      for (const triangle of triangles) {
        const isFlipped = isTurned[triangle] !== isInsideOut;
        if (!isFlipped && (isInsideOut || !facesInward?.[triangle] || isUnsound[triangle]))
          continue;
        faults[isFlipped ? 'flipped' : 'folded'].add(middleOf(surface, triangle));
        isUnsound[triangle] = 1;
      }
    }
  }

  findCrossings(): void {
    findCrossings(this.planes, this.tree, this.noise, (a, b, point) => {
      this.faults.crossing.add(point);
      this.isUnsound[a] = this.isUnsound[b] = 1;
    });
  }

  findUnprintable(minWall: number): void {
    const { planes, tree, noise, isUnsound, surface } = this;
    const least = minWall - Math.min(WALL_SLACK * this.cell, WALL_SLACK * minWall);
    findThinWalls(planes, tree, { least, noise, isUnsound }, this.faults['thin-wall']);

    const { list, order } = this.shells;
    const placeOf = ({ start, end, volume }: Shell): Place => ({
      position: middleOf(surface, order[start]),
      bounds: boundsOfShell(surface, order.subarray(start, end)),
      count: 1,
      measure: Math.abs(volume),
    });
    const bySize = list.filter(({ isClosed }) => isClosed).sort((a, b) => b.volume - a.volume);
    const largest = list.reduce((a, b) => (Math.abs(b.volume) > Math.abs(a.volume) ? b : a));
    const others = bySize.filter((shell) => shell !== largest);
    this.wholes.island = others.filter(({ volume }) => volume > 0).map(placeOf);
    this.wholes.void = others
      .filter(({ volume }) => volume < 0)
      .map(placeOf)
      .reverse();
  }
}

/** Joined as an export joins them. */
export function surfaceOf(chunks: readonly Chunk[]): Surface {
  const solid = join(chunks);
  return { positions: solid.points, indices: trianglesByPoint(solid) } as Surface;
}

/**
 * @param surface With at least one triangle.
 * @param field Missing for a mesh that was not baked, whose `cell` is then only the scale of its detail.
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
    ...(cubes?.nearestTo(at.position) ?? { source: 0, outward: ORIGIN }),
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
    triangles: surface.indices.length / 3,
    shells: list.length,
    volume: list.reduce((sum, shell) => sum + shell.volume, 0),
    reach,
    meshToField,
    fieldToMesh,
    faults: Object.fromEntries(FAULT_KINDS.map(faultsOf)) as SolidAudit['faults'],
  };
}
