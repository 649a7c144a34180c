/**
 * Collapses edges onto their ends while the surface stays within a tolerance of the first one. It
 * keeps every shell and every hole.
 *
 * There is no queue of edges. The tolerance rises by steps, and at each the points are swept in the
 * order of memory, with a cheap estimate choosing among a point's edges.
 */
import type { Solid } from '../join';
import { strayOf } from '../levels/distance';
import { TriangleTree } from '../triangle-tree';
import { cheapestOf, Fan, MOST_NEIGHBOURS } from './fan';
import { LostPoints } from './lost-points';
import { slackOf } from './merge-flats';
import { GONE, next, previous, Surface } from './surface';

/** An edge is tried unless its estimate is this many times the tolerance. */
const HOPE = 2;
const MOST_TRIES = 3;

/** A new edge whose middle strays by this share of the tolerance is checked at more places. */
const SUSPECT = 0.5;
const CLOSER = [0.2, 0, 0.35, 0, 0.65, 0, 0.8, 0, 1 / 3, 1 / 3];

/** Among edges that cost about the same, the shortest goes first. */
const COST_OF_LENGTH = 1e-3;

/** A fan whose normals agree to this cosine has no gap to span. */
const GENTLE = 0.9;

/** A normal that leans farther than this cosine from its triangle is not that triangle's. */
const ASTRAY = 0.5;

export class Simplifier {
  private readonly surface: Surface;
  private readonly fan: Fan;
  private readonly lost: LostPoints;
  private readonly first: TriangleTree;
  private readonly slack: number;
  /** The points that are left, in order. */
  private live: Uint32Array;
  /** For each point: the least tolerance at which it may go, while its neighbours stay. */
  private readonly needs: Float32Array;
  /** For each point: the last sweep that moved a neighbour. Taking turns keeps triangles even. */
  private readonly touched: Int32Array;
  private sweeps = 0;

  private readonly costs = new Float64Array(MOST_NEIGHBOURS);
  private readonly area = new Float64Array(3);

  constructor(
    private readonly solid: Solid,
    cell: number,
  ) {
    const surface = (this.surface = new Surface(solid));
    this.fan = new Fan(surface);
    this.lost = new LostPoints(surface);
    this.first = new TriangleTree(solid);
    this.slack = slackOf(surface, cell);
    this.live = new Uint32Array(surface.pointCount).map((_, point) => point);
    this.needs = new Float32Array(surface.pointCount);
    this.touched = new Int32Array(surface.pointCount);
  }

  get triangles(): number {
    return this.surface.triangles;
  }

  /**
   * Tries each point once, and stops at `fewest` triangles.
   * @param isLate Whether the tolerance nears a promised error. Gentle curves are then checked too.
   */
  sweep(tolerance: number, fewest: number, isLate: boolean): void {
    const { surface, live, needs, touched } = this;
    const sweep = ++this.sweeps;
    let kept = 0;
    for (let i = 0; i < live.length; i++) {
      const point = live[i];
      const isDue = needs[point] <= tolerance && touched[point] !== sweep;
      if (!isDue || surface.triangles <= fewest || !this.remove(point, tolerance, isLate))
        live[kept++] = point;
    }
    this.live = live.subarray(0, kept);
  }

  /** As it is now. A triangle that stands for a flat face is shaded flat. */
  result(): Solid {
    const { surface, area } = this;
    const normal = surface.normal.slice();
    for (let c = 0; c < surface.cornerCount; c += 3) {
      if (surface.point[c] === GONE) continue;
      const shared = this.lost.sharedNormalOf(c / 3);
      if (shared !== undefined) normal.fill(shared, c, c + 3);
      surface.areaOf(c, surface.point[c], area);
      const least = ASTRAY * Math.hypot(area[0], area[1], area[2]);
      for (let corner = c; corner < c + 3 && least > 0; corner++) {
        if (this.along(area, normal[corner]) < least)
          normal[corner] = surface.addNormal(area[0], area[1], area[2]);
      }
    }
    return surface.toSolid(normal);
  }

  /** In metres: how far a result and the first surface lie from each other, as measured. */
  errorOf(result: Solid): number {
    const { solid } = this;
    // A lost fin has its corners near the result, so the places between them are measured too.
    const lost = strayOf(solid, result, true, strayOf(solid, result, false));
    return strayOf(result, solid, true, lost);
  }

  private remove(point: number, tolerance: number, isLate: boolean): boolean {
    const { surface, fan, costs } = this;
    fan.read(point);
    this.estimate();
    let need = Infinity;
    for (let tries = 0; tries < Math.min(fan.count, MOST_TRIES); tries++) {
      const edge = cheapestOf(costs, fan.count);
      const cost = costs[edge];
      costs[edge] = Infinity;
      if (cost > HOPE * tolerance) {
        need = Math.min(need, cost / HOPE);
        break;
      }
      const error = this.lost.plan(fan, edge, tolerance);
      const isSound =
        error === 0 &&
        fan.staysUpright(edge, this.slack) &&
        surface.canCollapse(fan.corners[edge]) &&
        !fan.folds(edge);
      const stray = isSound && (isLate || this.isBent()) ? this.bridging(edge, tolerance) : error;
      if (isSound && stray === 0) return this.collapse(edge);
      need = Math.min(need, stray || Infinity);
    }
    this.needs[point] = need;
    return false;
  }

  /** For each edge: the mean height of its end over the fan's triangles, or how far a border moves. */
  private estimate(): void {
    const { surface, fan, costs, area } = this;
    const p = surface.points;
    let [xx, yy, zz, xy, xz, yz, borders] = [0, 0, 0, 0, 0, 0, 0];
    for (let i = 0; i < fan.count; i++) {
      surface.areaOf(fan.corners[i], fan.centre, area);
      xx += area[0] * area[0];
      yy += area[1] * area[1];
      zz += area[2] * area[2];
      xy += area[0] * area[1];
      xz += area[0] * area[2];
      yz += area[1] * area[2];
      if (surface.isBorder(fan.corners[i])) borders++;
    }
    for (let i = 0; i < fan.count; i++) {
      const to = 3 * fan.neighbour(i);
      const x = p[to] - p[3 * fan.centre];
      const y = p[to + 1] - p[3 * fan.centre + 1];
      const z = p[to + 2] - p[3 * fan.centre + 2];
      const sum = xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + xz * x * z + yz * y * z);
      const height = Math.sqrt(Math.max(sum, 0) / (xx + yy + zz || 1));
      const length = Math.sqrt(x * x + y * y + z * z);
      const shift = borders > 0 ? Math.min(fan.borderShift(i), length) : 0;
      costs[i] = Math.max(height, shift) + COST_OF_LENGTH * length;
    }
  }

  private isBent(): boolean {
    const { surface, fan, area } = this;
    const { normal, normals } = surface;
    for (let axis = 0; axis < 3; axis++) area[axis] = normals[3 * normal[fan.corners[0]] + axis];
    for (let i = 0; i < fan.count; i++) {
      const corner = fan.corners[i];
      if (this.along(area, normal[next(corner)]) < GENTLE) return true;
      if (this.along(area, normal[previous(corner)]) < GENTLE) return true;
    }
    return false;
  }

  /** Lost points cannot show where new triangles span a gap. Gives what `LostPoints.plan` does. */
  private bridging(edge: number, tolerance: number): number {
    const { surface, fan } = this;
    const to = fan.neighbour(edge);
    for (let i = 0; i < fan.count; i++) {
      if (!fan.survives(i, edge)) continue;
      const a = fan.neighbour(i);
      const b = surface.point[previous(fan.corners[i])];
      if (i === (edge + 1) % fan.count) continue;
      let stray = this.strayAt(to, a, b, 1 / 2, 0, SUSPECT * tolerance);
      if (stray <= SUSPECT * tolerance) continue;
      for (let k = 0; k < CLOSER.length && stray <= tolerance; k += 2)
        stray = this.strayAt(to, a, b, CLOSER[k], CLOSER[k + 1], tolerance);
      if (stray > tolerance) return stray;
    }
    return 0;
  }

  /** At a place that is these shares of the way from `a` to `b` and to `c`. */
  private strayAt(a: number, b: number, c: number, u: number, v: number, enough: number): number {
    const p = this.surface.points;
    const rest = 1 - u - v;
    return this.first.distanceTo(
      rest * p[3 * a] + u * p[3 * b] + v * p[3 * c],
      rest * p[3 * a + 1] + u * p[3 * b + 1] + v * p[3 * c + 1],
      rest * p[3 * a + 2] + u * p[3 * b + 2] + v * p[3 * c + 2],
      enough,
    );
  }

  /** Each corner that moves takes the most similar normal of the point that it moves to. */
  private collapse(edge: number): true {
    const { surface, fan, area } = this;
    const { normal, normals } = surface;
    const start = surface.twin[fan.corners[edge]];
    for (let i = 0; i < fan.count; i++) {
      this.needs[fan.neighbour(i)] = 0;
      this.touched[fan.neighbour(i)] = this.sweeps;
      if (!fan.survives(i, edge)) continue;
      const corner = fan.corners[i];
      for (let axis = 0; axis < 3; axis++) area[axis] = normals[3 * normal[corner] + axis];
      let best = normal[start];
      for (let c = surface.around(start); c !== start; c = surface.around(c)) {
        if (normal[c] !== best && this.along(area, normal[c]) > this.along(area, best))
          best = normal[c];
      }
      normal[corner] = best;
    }
    this.lost.move(fan);
    surface.collapse(fan.corners[edge]);
    return true;
  }

  private along(vector: Float64Array, normal: number): number {
    const n = this.surface.normals;
    return (
      vector[0] * n[3 * normal] + vector[1] * n[3 * normal + 1] + vector[2] * n[3 * normal + 2]
    );
  }
}
