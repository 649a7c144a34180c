/**
 * One vertex for each sheet of surface in a cell, with its normals.
 *
 * A gently curved sheet gets its mean crossing, moved onto the surface. A bent one gets the meeting
 * point of its tangent planes, and the field there tells a crease from a tight curve. Unlike the
 * usual method, a crease's vertex may leave its cell: a turned edge often passes beside the cells
 * that see both its faces, and holding their vertices back would notch it.
 */
import type { BrickCells } from './brick-cells';
import { type BrickSamples, SAMPLES } from './brick-samples';
import type { Crossings } from './crossings';
import { cosineOf, TangentPlanes } from './tangent-planes';
import { findTightCurve, type TightCurve } from './tight-curves';
import type { VertexSides } from './vertex-sides';
import type { Weld } from './welds';

/** Where the mesh may be untrue to the field, for the search for thin features to judge. */
export interface Flaws {
  readonly welds: Weld[];
  readonly tightCurves: TightCurve[];
}

/** In cells: how far a crease's vertex may lie outside its cell. */
export const ESCAPE = 1;

/** Four sheets in every cell. */
const MOST_VERTICES = 4 * SAMPLES;

/** Normals that agree this well are those of a plane, and of a gentle curve. */
const FLAT = cosineOf(0.05);
const GENTLE = cosineOf(10);

/** Normals that differ by more than this may be those of two solids that face each other. */
const FACING = cosineOf(100);

/** In cells: an edge that is rounded more tightly than this counts as a crease. */
const TIGHTEST_ROUND = 0.4;

/** Of a vertex whose sheet is bent, until it is known whether that is a crease. */
const NO_SIDE = -1;

export class SheetVertices {
  readonly cell = new Int16Array(MOST_VERTICES);
  /** Which of its cell's sheets each vertex is. */
  readonly sheet = new Uint8Array(MOST_VERTICES);
  /** Three for each vertex, in metres. */
  readonly positions = new Float32Array(3 * MOST_VERTICES);

  /** Three for each vertex, in cells from its cell's corner. */
  private readonly places = new Float64Array(3 * MOST_VERTICES);
  private readonly onlySide = new Int16Array(MOST_VERTICES);
  /** The vertices whose places wait for the field's word. */
  private readonly waiting = new Int16Array(MOST_VERTICES);
  private readonly gradient = new Float64Array(3);
  private readonly planes: TangentPlanes;

  constructor(
    private readonly samples: BrickSamples,
    crossings: Crossings,
    private readonly cells: BrickCells,
    private readonly sides: VertexSides,
    private readonly flaws: Flaws,
  ) {
    this.planes = new TangentPlanes(cells, crossings);
  }

  solve(): void {
    this.sides.clear();
    let waiting = this.proposeAll();
    // Twice at most: a vertex that is refused tries again as a smooth one.
    while (waiting > 0) waiting = this.settleAll(waiting);
    this.sides.refineCreases();
  }

  /** Chooses a place for each sheet's vertex, and returns how many need the field. */
  private proposeAll(): number {
    const { cells, planes } = this;
    let waiting = 0;
    for (let cell = 0, vertex = 0; cell < cells.count; cell++) {
      for (let sheet = 0; sheet < cells.topology[cell].sheets.length; sheet++, vertex++) {
        this.cell[vertex] = cell;
        this.sheet[vertex] = sheet;
        this.onlySide[vertex] = NO_SIDE;
        planes.read(cell, sheet);
        if (planes.agreement >= GENTLE) {
          this.smoothAtCentre(vertex);
        } else {
          if (planes.agreement < FACING) cells.findEdgeWelds(cell, this.flaws.welds);
          planes.meet(this.places, 3 * vertex);
          if (this.outside(vertex) > ESCAPE) this.places.set(planes.centre, 3 * vertex);
        }
        if (planes.agreement >= FLAT) this.finish(vertex);
        else this.waiting[waiting++] = vertex;
      }
    }
    return waiting;
  }

  /** Asks the field at the waiting vertices' places, and returns how many must try again. */
  private settleAll(count: number): number {
    const { samples, places, waiting, gradient } = this;
    for (let i = 0; i < count; i++) {
      const at = 3 * waiting[i];
      samples.place(i, this.sampleOf(waiting[i]), places[at], places[at + 1], places[at + 2]);
    }
    samples.evaluator.run('gradient', count);

    let refused = 0;
    for (let i = 0; i < count; i++) {
      const vertex = waiting[i];
      const height = samples.heightOf(i, gradient);
      if (this.onlySide[vertex] !== NO_SIDE) this.settleSmooth(vertex, height);
      else if (!this.settleBent(vertex, height)) waiting[refused++] = vertex;
    }
    return refused;
  }

  private settleSmooth(vertex: number, height: number): void {
    const side = this.onlySide[vertex];
    // In a thin wall the nearest surface may be the other sheet.
    if (Math.abs(height) < 0.5 && this.sides.agreement(side, this.gradient) > 0.7) {
      this.descend(vertex, height);
      this.sides.setNormal(side, this.gradient);
    }
    this.finish(vertex);
  }

  /** False if the planes' meeting point will not do, and the vertex has gone to their centre. */
  private settleBent(vertex: number, height: number): boolean {
    this.planes.read(this.cell[vertex], this.sheet[vertex]);
    const outside = this.outside(vertex);
    const isNear = Math.abs(height) < (outside > 0 ? 0.15 : 0.5);
    if (isNear && this.isCrease(height)) {
      this.settleCrease(vertex, height, outside);
      return true;
    }
    findTightCurve(this.planes, this.samples, this.sampleOf(vertex), this.flaws.tightCurves);
    if (isNear && outside <= 0) {
      this.onlySide[vertex] = this.sides.addOnly(vertex, this.cell[vertex], this.planes);
      this.settleSmooth(vertex, height);
    } else {
      this.smoothAtCentre(vertex);
      return false;
    }
    return true;
  }

  /**
   * On a curve the gradient at the planes' meeting point lies between their normals, and the point
   * stands off the surface. On a crease it is one face's normal, or the point is on the surface.
   */
  private isCrease(height: number): boolean {
    const { planes } = this;
    const spread = Math.acos(Math.max(planes.agreement, -1));
    let farthest = 1;
    for (let i = 0; i < planes.count; i++)
      farthest = Math.min(farthest, planes.cosine(i, this.gradient, 0));
    if (farthest < Math.cos(0.85 * spread)) return true;
    return spread > 0.7 && Math.abs(height) < TIGHTEST_ROUND * (1 / Math.cos(spread / 2) - 1);
  }

  private settleCrease(vertex: number, height: number, outside: number): void {
    const { planes, places } = this;
    const doubt = this.samples.doubtAt(this.sampleOf(vertex));
    if (Math.abs(height) > doubt) this.descend(vertex, height);
    if (outside > -doubt) {
      // Several cells may have found this same corner, so each steps back towards its own.
      const back = [0, 1, 2].map((axis) => planes.centre[axis] - places[3 * vertex + axis]);
      const share = Math.min((3 * doubt) / Math.hypot(back[0], back[1], back[2]), 0.5);
      for (let axis = 0; axis < 3; axis++) places[3 * vertex + axis] += share * back[axis];
    }
    this.finish(vertex);
    this.sides.addCrease(vertex, this.cell[vertex], planes, places);
  }

  private smoothAtCentre(vertex: number): void {
    const { places, planes } = this;
    places[3 * vertex] = planes.centre[0];
    places[3 * vertex + 1] = planes.centre[1];
    places[3 * vertex + 2] = planes.centre[2];
    this.onlySide[vertex] = this.sides.addOnly(vertex, this.cell[vertex], planes);
  }

  /** In cells: how far the vertex lies outside its cell; negative within. */
  private outside(vertex: number): number {
    const { places } = this;
    const at = 3 * vertex;
    return (
      Math.max(
        Math.abs(places[at] - 0.5),
        Math.abs(places[at + 1] - 0.5),
        Math.abs(places[at + 2] - 0.5),
      ) - 0.5
    );
  }

  private descend(vertex: number, height: number): void {
    for (let axis = 0; axis < 3; axis++)
      this.places[3 * vertex + axis] -= height * this.gradient[axis];
  }

  private finish(vertex: number): void {
    const { samples, places, positions } = this;
    const sample = this.sampleOf(vertex);
    positions[3 * vertex] = samples.x(sample, places[3 * vertex]);
    positions[3 * vertex + 1] = samples.y(sample, places[3 * vertex + 1]);
    positions[3 * vertex + 2] = samples.z(sample, places[3 * vertex + 2]);
  }

  private sampleOf(vertex: number): number {
    return this.cells.sample[this.cell[vertex]];
  }
}
