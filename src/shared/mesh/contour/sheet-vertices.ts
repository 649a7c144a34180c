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
import { EDGE_START } from './cell-topology';
import type { Crossings } from './crossings';
import { TangentPlanes } from './tangent-planes';

/** In cells: how far a crease's vertex may lie outside its cell. */
export const ESCAPE = 1;

/** Four sheets in every cell. */
const MOST_VERTICES = 4 * SAMPLES;

/** One for every edge of every cell. */
export const MOST_SIDES = 12 * SAMPLES;

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** Normals that agree this well are those of a plane, of a gentle curve, and of one side of a crease. */
const FLAT = cosine(0.05);
const GENTLE = cosine(10);
const ONE_SIDE = cosine(25);

/** In cells: an edge that is rounded more tightly than this counts as a crease. */
const TIGHTEST_ROUND = 0.4;

export class SheetVertices {
  count = 0;
  readonly cell = new Int16Array(MOST_VERTICES);
  /** Which of its cell's sheets each vertex is. */
  readonly sheet = new Uint8Array(MOST_VERTICES);
  /** Three for each vertex, in metres. */
  readonly positions = new Float32Array(3 * MOST_VERTICES);

  /** A vertex has one side, or at a crease several, each with a normal. */
  sides = 0;
  readonly vertexOfSide = new Int16Array(MOST_SIDES);
  readonly normals = new Float32Array(3 * MOST_SIDES);
  /** At `12·cell + edge`: the side that the edge's polygon uses. */
  readonly sideOf = new Int16Array(12 * SAMPLES);

  /** Three for each vertex, in cells from its cell's corner. */
  private readonly places = new Float64Array(3 * MOST_VERTICES);
  private readonly planes = new TangentPlanes();
  private readonly gradient = new Float64Array(3);
  /** The vertices whose places wait for the field's word. */
  private readonly waiting = new Int16Array(MOST_VERTICES);
  /** The sides of creases, which wait for the gradient at a place on them near their vertex. */
  private readonly creased = new Int16Array(MOST_SIDES);
  private readonly creasePlaces = new Float64Array(3 * MOST_SIDES);
  private creaseCount = 0;

  constructor(
    private readonly samples: BrickSamples,
    private readonly crossings: Crossings,
    private readonly cells: BrickCells,
  ) {}

  solve(): void {
    const { cells, waiting } = this;
    this.count = this.sides = this.creaseCount = 0;
    let proposed = 0;
    for (let cell = 0; cell < cells.count; cell++) {
      for (let sheet = 0; sheet < cells.topology[cell].sheets.length; sheet++) {
        const vertex = this.count++;
        this.cell[vertex] = cell;
        this.sheet[vertex] = sheet;
        if (this.propose(vertex)) waiting[proposed++] = vertex;
      }
    }

    this.askField(proposed);
    let refused = 0;
    for (let i = 0; i < proposed; i++)
      if (!this.confirm(waiting[i], i)) waiting[refused++] = waiting[i];
    this.askField(refused);
    for (let i = 0; i < refused; i++) {
      this.readPlanes(waiting[i]);
      this.settleSmooth(waiting[i], this.readField(i));
    }
    this.refineCreaseNormals();
  }

  /** Chooses a place. False if the sheet is flat, and so needs no more. */
  private propose(vertex: number): boolean {
    const { planes } = this;
    this.readPlanes(vertex);
    if (planes.agreement < GENTLE) planes.meet(this.places, 3 * vertex);
    if (planes.agreement >= GENTLE || this.outside(vertex) > ESCAPE) this.moveToCentre(vertex);
    if (planes.agreement < FLAT) return true;
    this.finish(vertex);
    this.addOnlySide(vertex, planes.normal);
    return false;
  }

  /** Settles a vertex by the field at its place. False if it must try again, from the mean crossing. */
  private confirm(vertex: number, point: number): boolean {
    this.readPlanes(vertex);
    const height = this.readField(point);
    if (this.planes.agreement >= GENTLE) {
      this.settleSmooth(vertex, height);
      return true;
    }
    const outside = this.outside(vertex);
    if (Math.abs(height) < (outside > 0 ? 0.15 : 0.5)) {
      if (this.isCrease(height)) {
        this.settleCrease(vertex, height, outside);
        return true;
      }
      if (outside <= 0) {
        this.settleSmooth(vertex, height);
        return true;
      }
    }
    this.moveToCentre(vertex);
    return false;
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

  private settleSmooth(vertex: number, height: number): void {
    const { planes, gradient } = this;
    const [x, y, z] = [planes.normal[0], planes.normal[1], planes.normal[2]];
    // In a thin wall the nearest surface may be the other sheet.
    const trusted =
      Math.abs(height) < 0.5 && x * gradient[0] + y * gradient[1] + z * gradient[2] > 0.7;
    if (trusted) this.descend(vertex, height);
    this.finish(vertex);
    this.addOnlySide(vertex, trusted ? gradient : planes.normal);
  }

  private settleCrease(vertex: number, height: number, outside: number): void {
    const { planes, places } = this;
    const doubt = this.samples.doubtAt(this.cells.sample[this.cell[vertex]]);
    if (Math.abs(height) > doubt) this.descend(vertex, height);
    if (outside > -doubt) {
      // Several cells may have found this same corner, so each steps back towards its own.
      const back = [0, 1, 2].map((axis) => planes.centre[axis] - places[3 * vertex + axis]);
      const share = Math.min((3 * doubt) / Math.hypot(back[0], back[1], back[2]), 0.5);
      for (let axis = 0; axis < 3; axis++) places[3 * vertex + axis] += share * back[axis];
    }
    this.finish(vertex);
    this.addCreaseSides(vertex);
  }

  /** Sorts the planes into sides, each led by the first plane that no earlier side took. */
  private addCreaseSides(vertex: number): void {
    const { planes, places, creasePlaces, gradient } = this;
    const edges = this.edgesOf(vertex);
    const together = Math.max(ONE_SIDE, Math.sqrt((1 + planes.agreement) / 2));
    let taken = 0;
    for (let leader = 0; leader < planes.count; leader++) {
      if (taken & (1 << leader)) continue;
      const probe = 3 * this.creaseCount;
      let members = 0;
      gradient.fill(0);
      creasePlaces.fill(0, probe, probe + 3);
      for (let i = leader; i < planes.count; i++) {
        if (taken & (1 << i) || planes.cosine(i, planes.normals, leader) < together) continue;
        taken |= 1 << i;
        members++;
        this.sideOf[12 * this.cell[vertex] + edges[i]] = this.sides;
        for (let axis = 0; axis < 3; axis++) {
          gradient[axis] += planes.normals[3 * i + axis];
          creasePlaces[probe + axis] += planes.points[3 * i + axis];
        }
      }
      const size = Math.hypot(gradient[0], gradient[1], gradient[2]);
      for (let axis = 0; axis < 3; axis++) {
        gradient[axis] /= size;
        const towards = creasePlaces[probe + axis] / members;
        creasePlaces[probe + axis] = 0.8 * places[3 * vertex + axis] + 0.2 * towards;
      }
      this.creased[this.creaseCount++] = this.addSide(vertex, gradient);
    }
  }

  /** On a curved side, the crossings' normals lag the vertex's by up to half a cell of turning. */
  private refineCreaseNormals(): void {
    const { samples, creased, creasePlaces, normals, gradient } = this;
    for (let first = 0; first < this.creaseCount; first += SAMPLES) {
      const count = Math.min(SAMPLES, this.creaseCount - first);
      for (let i = 0; i < count; i++) {
        const sample = this.cells.sample[this.cell[this.vertexOfSide[creased[first + i]]]];
        const at = 3 * (first + i);
        samples.place(i, sample, creasePlaces[at], creasePlaces[at + 1], creasePlaces[at + 2]);
      }
      samples.evaluator.run('gradient', count);
      for (let i = 0; i < count; i++) {
        const at = 3 * creased[first + i];
        const near = Math.abs(this.readField(i)) < 0.5;
        const agreement =
          normals[at] * gradient[0] + normals[at + 1] * gradient[1] + normals[at + 2] * gradient[2];
        if (near && agreement > GENTLE) normals.set(gradient, at);
      }
    }
  }

  /** @param normal Of unit length. */
  private addSide(vertex: number, normal: Float64Array): number {
    const side = this.sides++;
    this.vertexOfSide[side] = vertex;
    for (let axis = 0; axis < 3; axis++) this.normals[3 * side + axis] = normal[axis];
    return side;
  }

  private addOnlySide(vertex: number, normal: Float64Array): void {
    const side = this.addSide(vertex, normal);
    const edges = this.edgesOf(vertex);
    for (let i = 0; i < edges.length; i++) this.sideOf[12 * this.cell[vertex] + edges[i]] = side;
  }

  private edgesOf(vertex: number): Uint8Array {
    return this.cells.topology[this.cell[vertex]].sheets[this.sheet[vertex]];
  }

  private readPlanes(vertex: number): void {
    const { planes, crossings } = this;
    const edges = this.edgesOf(vertex);
    planes.count = edges.length;
    for (let i = 0; i < edges.length; i++) {
      const crossing = this.cells.crossing[12 * this.cell[vertex] + edges[i]];
      for (let axis = 0; axis < 3; axis++) {
        planes.points[3 * i + axis] = (EDGE_START[edges[i]] >> axis) & 1;
        planes.normals[3 * i + axis] = crossings.normals[3 * crossing + axis];
      }
      planes.points[3 * i + (edges[i] >> 2)] = crossings.along[crossing];
    }
    planes.summarize();
  }

  private askField(count: number): void {
    const { samples, places, waiting } = this;
    for (let i = 0; i < count; i++) {
      const at = 3 * waiting[i];
      samples.place(
        i,
        this.cells.sample[this.cell[waiting[i]]],
        places[at],
        places[at + 1],
        places[at + 2],
      );
    }
    samples.evaluator.run('gradient', count);
  }

  /** Keeps the unit gradient, and returns the height above the surface in cells; NaN if unknown. */
  private readField(point: number): number {
    const { evaluator } = this.samples;
    const x = evaluator.gradientX[point];
    const y = evaluator.gradientY[point];
    const z = evaluator.gradientZ[point];
    const size = Math.sqrt(x * x + y * y + z * z);
    this.gradient[0] = x / size;
    this.gradient[1] = y / size;
    this.gradient[2] = z / size;
    const value = this.samples.valueAt(point);
    return Math.abs(value) < 1 ? value / size : NaN;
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

  private moveToCentre(vertex: number): void {
    for (let axis = 0; axis < 3; axis++) this.places[3 * vertex + axis] = this.planes.centre[axis];
  }

  private descend(vertex: number, height: number): void {
    for (let axis = 0; axis < 3; axis++)
      this.places[3 * vertex + axis] -= height * this.gradient[axis];
  }

  private finish(vertex: number): void {
    const sample = this.cells.sample[this.cell[vertex]];
    for (let axis = 0; axis < 3; axis++) {
      this.positions[3 * vertex + axis] = this.samples.coordinate(
        sample,
        axis,
        this.places[3 * vertex + axis],
      );
    }
  }
}
