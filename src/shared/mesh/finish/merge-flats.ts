/**
 * Removes the points that say nothing: those within a flat face, and along a straight crease, border
 * or ruling. No point moves, and each triangle keeps its plane and its shading.
 */
import type { Work } from '../../work';
import { toTriangle } from '../triangle-tree';
import { cheapestOf, Fan, MOST_NEIGHBOURS } from './fan';
import { GONE, next, previous, type Surface } from './surface';

/** The mesher sets a crease's points back from it by up to about half of this. */
const SLACK = { cells: 0.015, reach: 1.5e-6 };

/** In slacks: how far a gently curved border may drift, over all of its collapses. */
const MOST_DRIFT = 3;

/** In metres: within this of each other, points of a lattice mesh are as good as one. */
export function slackOf({ points }: Surface, cell: number): number {
  let reach = 0;
  for (let i = 0; i < points.length; i++) reach = Math.max(reach, Math.abs(points[i]));
  return SLACK.cells * cell + SLACK.reach * reach;
}

class FlatMerge {
  private readonly fan: Fan;
  private readonly lengths = new Float64Array(MOST_NEIGHBOURS);
  /** For each point: the sweep in which to try it. Neighbours take turns, which keeps fans small. */
  private readonly due: Int32Array;
  private readonly drift: Float32Array;

  constructor(
    private readonly surface: Surface,
    private readonly slack: number,
  ) {
    this.fan = new Fan(surface);
    this.due = new Int32Array(surface.pointCount);
    this.drift = new Float32Array(surface.pointCount);
  }

  /** Gives whether any point went. */
  sweep(sweep: number): boolean {
    const { surface, fan, due } = this;
    const before = surface.triangles;
    for (let point = 0; point < due.length; point++) {
      if (due[point] !== sweep || surface.cornerAt[point] === GONE) continue;
      fan.read(point);
      const edge = this.shortestIdleEdge();
      if (edge < 0) continue;
      const drift = this.drift[point] + this.shiftOf(edge);
      for (let i = 0; i < fan.count; i++) {
        const neighbour = fan.neighbour(i);
        due[neighbour] = sweep + 1;
        if (drift > this.drift[neighbour] && surface.isBorder(fan.corners[i]))
          this.drift[neighbour] = drift;
      }
      surface.collapse(fan.corners[edge]);
    }
    return surface.triangles < before;
  }

  /** Of the fan's edges whose collapse changes nothing, or -1. */
  private shortestIdleEdge(): number {
    const { surface, fan, lengths, slack } = this;
    const { normal } = surface;
    for (let i = 0; i < fan.count; i++) {
      const corner = fan.corners[i];
      const length = surface.squaredDistance(fan.centre, fan.neighbour(i));
      const isLevel = surface.sameNormal(normal[corner], normal[next(corner)]);
      lengths[i] = isLevel || length < slack * slack ? length : Infinity;
    }
    for (let tries = 0; tries < fan.count; tries++) {
      const edge = cheapestOf(lengths, fan.count);
      if (lengths[edge] === Infinity) break;
      const shift = this.shiftOf(edge);
      const isIdle =
        shift <= slack &&
        this.drift[fan.centre] + shift <= MOST_DRIFT * slack &&
        (lengths[edge] < slack * slack || (this.keepsFaces(edge) && this.coversCentre(edge)));
      if (isIdle && fan.staysUpright(edge, slack) && surface.canCollapse(fan.corners[edge]))
        return edge;
      lengths[edge] = Infinity;
    }
    return -1;
  }

  private shiftOf(edge: number): number {
    const { surface, fan, slack } = this;
    const shift = fan.borderShift(edge);
    if (shift <= slack) return shift;
    return Math.sqrt(surface.squaredDistance(fan.centre, fan.neighbour(edge)));
  }

  /** Each triangle must be flat, or curve only across the way that its corner goes. */
  private keepsFaces(edge: number): boolean {
    const { surface, fan } = this;
    const { point, normal } = surface;
    const to = fan.neighbour(edge);
    const left = normal[next(fan.corners[edge])];
    const right = normal[surface.twin[fan.corners[edge]]];
    for (let i = 0; i < fan.count; i++) {
      const own = fan.corners[i];
      const a = next(own);
      const b = previous(own);
      const likeA = surface.sameNormal(normal[own], normal[a]);
      const likeB = surface.sameNormal(normal[own], normal[b]);
      if (!surface.sameNormal(normal[own], left) && !surface.sameNormal(normal[own], right))
        return false;
      const holds =
        likeA && likeB
          ? this.isLevel(normal[own], to, fan.centre) &&
            this.isLevel(normal[own], to, point[a]) &&
            this.isLevel(normal[own], to, point[b])
          : likeA || likeB
            ? this.runsAlong(to, fan.centre, point[likeA ? a : b])
            : surface.sameNormal(normal[a], normal[b]) && this.runsAlong(to, point[a], point[b]);
      if (!holds) return false;
    }
    return true;
  }

  /** A sharp tip can lie in the planes of all its triangles, and yet beyond its neighbours. */
  private coversCentre(edge: number): boolean {
    const { surface, fan, slack } = this;
    const { points: p, point } = surface;
    const to = fan.neighbour(edge);
    const at = 3 * fan.centre;
    for (let i = 0; i < fan.count; i++) {
      if (!fan.survives(i, edge)) continue;
      const b = point[previous(fan.corners[i])];
      if (toTriangle(p, to, fan.neighbour(i), b, p[at], p[at + 1], p[at + 2]) <= slack * slack)
        return true;
    }
    return false;
  }

  private isLevel(normal: number, a: number, b: number): boolean {
    const { points, normals } = this.surface;
    let height = 0;
    for (let axis = 0; axis < 3; axis++)
      height += normals[3 * normal + axis] * (points[3 * a + axis] - points[3 * b + axis]);
    return Math.abs(height) <= this.slack;
  }

  /** Whether the way from the fan's centre to a point is parallel to the line from `a` to `b`. */
  private runsAlong(to: number, a: number, b: number): boolean {
    const { surface, slack } = this;
    const { points } = surface;
    const { centre } = this.fan;
    let along = 0;
    for (let i = 0; i < 3; i++) {
      along +=
        (points[3 * to + i] - points[3 * centre + i]) * (points[3 * b + i] - points[3 * a + i]);
    }
    const way = surface.squaredDistance(to, centre);
    const line = surface.squaredDistance(a, b);
    return way * line - along * along <= slack * slack * Math.min(way, line);
  }
}

/** It yields between sweeps. */
export function* mergeFlats(surface: Surface, cell: number): Work<void> {
  const merge = new FlatMerge(surface, slackOf(surface, cell));
  for (let sweep = 0; merge.sweep(sweep); sweep++) yield;
}
