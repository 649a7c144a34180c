import { toTriangle } from '../triangle-tree';
import type { Fan } from './fan';
import { GONE, next, previous, type Surface, triangleOf, withRoom } from './surface';

/**
 * The points that have been collapsed away. Each is kept by a triangle of its own material that lies
 * near it, so an error is always one from the first surface, however many collapses have followed.
 * A point on a border is kept once for each material.
 */
export class LostPoints {
  /** For each triangle, a linked list of records that ends in `GONE`. */
  private readonly first: Int32Array;
  /** Three for each record: the next one, its point, and its normal. */
  private records: Int32Array;
  private count = 0;
  /** What `plan` found: records, each followed by its new triangle. */
  private moves = new Int32Array(1024);
  private moveCount = 0;
  /** How many records the fan's centre would add. */
  private added = 0;

  constructor(private readonly surface: Surface) {
    this.first = new Int32Array(surface.cornerCount / 3).fill(GONE);
    this.records = new Int32Array(3 * surface.pointCount);
  }

  /**
   * Finds a new triangle for the centre, and for all that the fan's triangles keep.
   * @returns 0 if each has one within the tolerance, and otherwise the distance of one that has not.
   */
  plan(fan: Fan, edge: number, tolerance: number): number {
    const { surface, first } = this;
    this.moveCount = this.added = 0;
    for (let i = 0; i < fan.count; i++) {
      const corner = fan.corners[i];
      if (!surface.isBorder(corner) && (this.added > 0 || i < fan.count - 1)) continue;
      const record = this.count + this.added++;
      this.records = withRoom(this.records, 3 * record + 3);
      this.records[3 * record + 1] = fan.centre;
      this.records[3 * record + 2] = surface.normal[corner];
      const distance = this.place(record, fan, i, edge, tolerance);
      if (distance > 0) return distance;
    }
    for (let i = 0; i < fan.count; i++) {
      let record = first[triangleOf(fan.corners[i])];
      for (; record !== GONE; record = this.records[3 * record]) {
        const distance = this.place(record, fan, i, edge, tolerance);
        if (distance > 0) return distance;
      }
    }
    return 0;
  }

  /** Carries out the last plan. */
  move(fan: Fan): void {
    const { first, records, moves } = this;
    for (let i = 0; i < fan.count; i++) first[triangleOf(fan.corners[i])] = GONE;
    for (let i = 0; i < this.moveCount; i += 2) {
      records[3 * moves[i]] = first[moves[i + 1]];
      first[moves[i + 1]] = moves[i];
    }
    this.count += this.added;
  }

  /** The normal that most of a triangle's points share, if it stands for a flat face. */
  sharedNormalOf(triangle: number): number | undefined {
    const { surface, records } = this;
    // Boyer and Moore's vote finds the only possible majority, and a count confirms it.
    let [leader, lead] = [0, 0];
    for (let record = this.first[triangle]; record !== GONE; record = records[3 * record]) {
      if (lead === 0) leader = records[3 * record + 2];
      lead += surface.sameNormal(leader, records[3 * record + 2]) ? 1 : -1;
    }
    let [alike, all] = [0, 0];
    for (let record = this.first[triangle]; record !== GONE; record = records[3 * record], all++)
      if (surface.sameNormal(leader, records[3 * record + 2])) alike++;
    return alike >= 3 && 2 * alike > all ? leader : undefined;
  }

  /** Tries the fan's triangles from the one that has the record now. Gives what `plan` does. */
  private place(record: number, fan: Fan, own: number, edge: number, tolerance: number): number {
    const { point, points, materials } = this.surface;
    const { corners, count } = fan;
    const at = 3 * this.records[3 * record + 1];
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    const to = fan.neighbour(edge);
    const material = materials[triangleOf(corners[own])];
    const limit = tolerance * tolerance;
    let least = Infinity;
    let keeper = corners[(edge + 1) % count];
    for (let step = 0; step < count && least > limit; step++) {
      const i = (own + (step & 1 ? (step + 1) >> 1 : count - (step >> 1))) % count;
      const c = corners[i];
      if (!fan.survives(i, edge) || materials[triangleOf(c)] !== material) continue;
      least = Math.min(least, toTriangle(points, to, point[next(c)], point[previous(c)], x, y, z));
      keeper = c;
    }
    // A patch of paint that is smaller than the tolerance may go.
    if (least === Infinity) least = this.surface.squaredDistance(to, at / 3);
    if (least > limit) return Math.sqrt(least);
    this.moves = withRoom(this.moves, this.moveCount + 2);
    this.moves[this.moveCount++] = record;
    this.moves[this.moveCount++] = triangleOf(keeper);
    return 0;
  }
}
