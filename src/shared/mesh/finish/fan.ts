/** The triangles around one point of a surface, and what moving that point would make of them. */
import { areaVector } from '../separate';
import { next, previous, type Surface } from './surface';

/** A point with more neighbours stays until some of them have gone. */
export const MOST_NEIGHBOURS = 48;

/** The cosine between neighbouring triangles that have folded onto each other. */
const FOLDED = -0.95;

export class Fan {
  centre = 0;
  count = 0;
  /** Its edges, in order. Collapsing edge `i` takes away triangles `i` and `i - 1`. */
  readonly corners = new Int32Array(MOST_NEIGHBOURS);

  private readonly area = new Float64Array(3);
  private readonly otherArea = new Float64Array(3);

  constructor(private readonly surface: Surface) {}

  read(centre: number): void {
    this.centre = centre;
    this.count = this.surface.fanOf(centre, this.corners);
  }

  /** The far end of edge `i`. */
  neighbour(i: number): number {
    return this.surface.point[next(this.corners[i])];
  }

  /** Whether triangle `i` outlives the collapse of an edge. */
  survives(i: number, edge: number): boolean {
    return i !== edge && (i + 1 === this.count ? 0 : i + 1) !== edge;
  }

  /**
   * In metres: how far the borders between materials move if this edge collapses. It is infinite
   * unless there are none, or one runs through the centre and along the edge.
   */
  borderShift(edge: number): number {
    const { surface, corners } = this;
    let other = -1;
    for (let i = 0; i < this.count; i++) {
      if (i === edge || !surface.isBorder(corners[i])) continue;
      if (other >= 0) return Infinity;
      other = i;
    }
    if (other < 0) return 0;
    const [from, to] = [this.neighbour(other), this.neighbour(edge)];
    const span = surface.squaredDistance(from, to);
    const back = surface.squaredDistance(from, this.centre);
    const ahead = surface.squaredDistance(to, this.centre);
    if (Math.max(back, ahead) >= span) return Math.sqrt(Math.min(back, ahead));
    return this.twiceArea(from, this.centre, to) / Math.sqrt(span);
  }

  /**
   * Whether a collapse leaves every triangle at least this tall, as its normals see it, or else upright
   * and no lower than the lowest now. The lattice has a few that are thin or folded over.
   */
  staysUpright(edge: number, least: number): boolean {
    const to = this.neighbour(edge);
    let lowest = least;
    for (let i = 0; i < this.count; i++)
      if (this.survives(i, edge)) lowest = Math.min(lowest, this.heightOf(this.corners[i], to));
    if (lowest === least) return true;
    if (lowest <= 0) return false;
    for (let i = 0; i < this.count; i++)
      if (this.heightOf(this.corners[i], this.centre) <= lowest) return true;
    return false;
  }

  /** Whether a collapse lays two triangles back to back, as when a wall loses its thickness. */
  folds(edge: number): boolean {
    const { corners, count } = this;
    const { twin } = this.surface;
    const to = this.neighbour(edge);
    // The triangles that are left, in order, between those beyond the two that go.
    let before = twin[next(corners[edge])];
    for (let step = 1; step < count - 1; step++) {
      const corner = corners[(edge + step) % count];
      if (this.foldsOn(corner, before, to) || this.foldsOn(corner, twin[next(corner)], to))
        return true;
      before = corner;
    }
    return this.foldsOn(before, twin[next(corners[(edge + count - 1) % count])], to);
  }

  private foldsOn(corner: number, other: number, to: number): boolean {
    return (
      this.cosineBetween(corner, other, to) < FOLDED &&
      this.cosineBetween(corner, other, this.centre) >= FOLDED
    );
  }

  /** Of two corners' triangles, with the centre at this point. */
  private cosineBetween(corner: number, other: number, at: number): number {
    const { surface, area: a, otherArea: b } = this;
    surface.areaOf(corner, at, a);
    surface.areaOf(other, surface.point[other] === this.centre ? at : surface.point[other], b);
    const sizes = (a[0] ** 2 + a[1] ** 2 + a[2] ** 2) * (b[0] ** 2 + b[1] ** 2 + b[2] ** 2);
    return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / Math.sqrt(sizes);
  }

  private twiceArea(a: number, b: number, c: number): number {
    const { area } = this;
    areaVector(this.surface.points, a, b, c, area);
    return Math.sqrt(area[0] * area[0] + area[1] * area[1] + area[2] * area[2]);
  }

  /** Over its longest side, with the corner at this point. Negative if it faces against its normals. */
  private heightOf(corner: number, at: number): number {
    const { surface, area } = this;
    const { point, normal, normals } = surface;
    const a = point[next(corner)];
    const b = point[previous(corner)];
    areaVector(surface.points, at, a, b, area);
    let facing = 0;
    for (let axis = 0; axis < 3; axis++) {
      facing +=
        area[axis] *
        (normals[3 * normal[corner] + axis] +
          normals[3 * normal[next(corner)] + axis] +
          normals[3 * normal[previous(corner)] + axis]);
    }
    const longest = Math.max(
      surface.squaredDistance(at, a),
      surface.squaredDistance(a, b),
      surface.squaredDistance(b, at),
    );
    return facing / (3 * Math.sqrt(longest) || 1);
  }
}

/** The position of the least of the first `count` costs. */
export function cheapestOf(costs: Float64Array, count: number): number {
  let best = 0;
  for (let i = 1; i < count; i++) if (costs[i] < costs[best]) best = i;
  return best;
}
