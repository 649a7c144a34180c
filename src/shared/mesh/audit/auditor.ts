/** The steps of one solid's audit. Each leaves out the triangles that an earlier one found unsound. */
import { type Box, enclosing } from '../../geometry/box';
import { FAULT_KINDS, type FaultKind } from '../../protocol/audit';
import { Clusters, type Place } from './clusters';
import { findCrossings } from './crossings';
import { Deviations } from './deviations';
import { pairSides } from './edges';
import type { FieldCubes } from './field-cubes';
import { FieldToMesh } from './field-to-mesh';
import { MeetingTree } from './meeting-tree';
import { MeshToField } from './mesh-to-field';
import { Planes } from './planes';
import { boundsOfShell, type Shell, type Shells, shellsOf } from './shells';
import { middleOf, type Surface } from './surface';
import { findThinWalls } from './walls';

/** In cells. */
const PLACE_SPACING = 4;
/** A crossing that is shallower than this is put down to rounding. */
const LEAST_DEPTH = 0.002;
/** A wall may be this much under the limit, since the mesh of a curve cuts its corners. */
const WALL_SLACK = 0.05;
/** In square cells. Rounding decides which way a smaller triangle faces. */
const LEAST_AREA = 0.002;

function largestOf(shells: readonly Shell[]): Shell {
  return shells.reduce((a, b) => (Math.abs(b.volume) > Math.abs(a.volume) ? b : a));
}

export class Auditor {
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

  /**
   * A shell that mostly faces inward is inside out. In any other, such triangles are folds. With no
   * field, only the largest shell is known not to be a void.
   */
  findFlips(facesInward?: Uint8Array): void {
    const { faults, isUnsound, surface } = this;
    const { list, order, isTurned } = this.shells;
    const outermost = largestOf(list);
    for (const shell of list) {
      const { start, end, isClosed, volume } = shell;
      const triangles = order.subarray(start, end);
      const inward = triangles.reduce(
        (sum, t) => sum + (isTurned[t] ? 0 : (facesInward?.[t] ?? 0)),
        0,
      );
      const isInsideOut = Number(
        facesInward ? 2 * inward > triangles.length : shell === outermost && isClosed && volume < 0,
      );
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
    const largest = largestOf(list);
    const others = bySize.filter((shell) => shell !== largest);
    this.wholes.island = others.filter(({ volume }) => volume > 0).map(placeOf);
    this.wholes.void = others
      .filter(({ volume }) => volume < 0)
      .map(placeOf)
      .reverse();
  }
}
