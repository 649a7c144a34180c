import type { BrickCells } from './brick-cells';
import { type BrickSamples, SAMPLES } from './brick-samples';
import { cosineOf, type TangentPlanes } from './tangent-planes';

/** One for every edge of every cell. */
export const MOST_SIDES = 12 * SAMPLES;

/** Normals that agree this well are on one side of a crease. */
const ONE_SIDE = cosineOf(25);

/** A gradient this near to a side's normal is that side's own. */
const SAME_SIDE = cosineOf(10);

/** The normals of a brick's vertices. A vertex has one side, or at a crease several. */
export class VertexSides {
  count = 0;
  readonly vertex = new Int16Array(MOST_SIDES);
  /** Three for each side, of unit length. */
  readonly normals = new Float32Array(3 * MOST_SIDES);
  /** At `12·cell + edge`: the side that the edge's polygon uses. */
  readonly ofEdge = new Int16Array(MOST_SIDES);

  /** The sides of creases, each with a place on it near its vertex, in metres. */
  private readonly creased = new Int16Array(MOST_SIDES);
  private readonly creasePlaces = new Float32Array(3 * MOST_SIDES);
  private creaseCount = 0;
  private readonly direction = new Float64Array(3);
  private readonly place = new Float64Array(3);

  constructor(
    private readonly samples: BrickSamples,
    private readonly cells: BrickCells,
  ) {}

  clear(): void {
    this.count = this.creaseCount = 0;
  }

  /** Gives a vertex one side, for all of its sheet's edges. */
  addOnly(vertex: number, cell: number, { edges, normal }: TangentPlanes): number {
    const side = this.count++;
    this.vertex[side] = vertex;
    this.setNormal(side, normal);
    for (let i = 0; i < edges.length; i++) this.ofEdge[12 * cell + edges[i]] = side;
    return side;
  }

  setNormal(side: number, normal: Float64Array): void {
    this.normals[3 * side] = normal[0];
    this.normals[3 * side + 1] = normal[1];
    this.normals[3 * side + 2] = normal[2];
  }

  /**
   * Sorts the planes into sides, each led by the first plane that no earlier side took.
   * @param places Holds the vertex's place, in cells from its cell's corner.
   */
  addCrease(vertex: number, cell: number, planes: TangentPlanes, places: Float64Array): void {
    const { direction, place, samples } = this;
    const together = Math.max(ONE_SIDE, Math.sqrt((1 + planes.agreement) / 2));
    let taken = 0;
    for (let leader = 0; leader < planes.count; leader++) {
      if (taken & (1 << leader)) continue;
      const side = this.count++;
      let members = 0;
      for (let axis = 0; axis < 3; axis++) direction[axis] = place[axis] = 0;
      for (let i = leader; i < planes.count; i++) {
        if (taken & (1 << i) || (i > leader && planes.cosine(i, planes.normals, leader) < together))
          continue;
        taken |= 1 << i;
        members++;
        this.ofEdge[12 * cell + planes.edges[i]] = side;
        for (let axis = 0; axis < 3; axis++) {
          direction[axis] += planes.normals[3 * i + axis];
          place[axis] += planes.points[3 * i + axis];
        }
      }
      const size = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2);
      for (let axis = 0; axis < 3; axis++) {
        direction[axis] /= size;
        place[axis] = 0.8 * places[3 * vertex + axis] + (0.2 * place[axis]) / members;
      }
      this.vertex[side] = vertex;
      this.setNormal(side, direction);

      const sample = this.cells.sample[cell];
      this.creasePlaces[3 * this.creaseCount] = samples.x(sample, place[0]);
      this.creasePlaces[3 * this.creaseCount + 1] = samples.y(sample, place[1]);
      this.creasePlaces[3 * this.creaseCount + 2] = samples.z(sample, place[2]);
      this.creased[this.creaseCount++] = side;
    }
  }

  /** On a curved side, the crossings' normals lag the vertex's by up to half a cell of turning. */
  refineCreases(): void {
    const { samples, creased, creasePlaces, direction } = this;
    const { evaluator } = samples;
    for (let first = 0; first < this.creaseCount; first += SAMPLES) {
      const count = Math.min(SAMPLES, this.creaseCount - first);
      for (let i = 0; i < count; i++) {
        evaluator.x[i] = creasePlaces[3 * (first + i)];
        evaluator.y[i] = creasePlaces[3 * (first + i) + 1];
        evaluator.z[i] = creasePlaces[3 * (first + i) + 2];
      }
      evaluator.run('gradient', count);
      for (let i = 0; i < count; i++) {
        const side = creased[first + i];
        const isNear = Math.abs(samples.heightOf(i, direction)) < 0.5;
        if (isNear && this.agreement(side, direction) > SAME_SIDE) this.setNormal(side, direction);
      }
    }
  }

  /** The cosine between a side's normal and a unit vector. */
  agreement(side: number, direction: Float64Array): number {
    const { normals } = this;
    return (
      normals[3 * side] * direction[0] +
      normals[3 * side + 1] * direction[1] +
      normals[3 * side + 2] * direction[2]
    );
  }
}
