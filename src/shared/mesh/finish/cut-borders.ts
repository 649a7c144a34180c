/**
 * The lattice gives each polygon one material, so its borders are staircases. This asks the field for
 * the material of each corner near one, and cuts the triangles where it changes. Where a border
 * turns within a triangle, that is first divided.
 *
 * Two materials often meet exactly on a crease, where the field could name either. So each side of a
 * crease is asked a little way in.
 */
import type { Work } from '../../work';
import {
  add,
  between,
  clamp,
  cross,
  magnitude,
  normalized,
  ORIGIN,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { MOST_NEIGHBOURS } from './fan';
import type { MaterialField } from './material-field';
import { next, previous, type Surface, triangleOf } from './surface';

/** The material of a corner that lies on a cut. */
const ON_BORDER = -1;

/** These are in cells. How far from a crease its sides are asked. */
const INSET = 0.1;
/** A border that stays this near a line is straight. */
const STRAIGHT = 0.03;
/** No shorter edge is divided. */
const FINEST = 0.1;
/** A cut keeps this far from an edge's ends, so that both parts have an area. */
const CLEARANCE = 0.004;

/** For one triangle of the lattice, however intricate the paint on it. */
const MOST_DIVISIONS = 64;

const TRIANGLES_PER_TURN = 20_000;

class BorderCutter {
  /** By the number of a corner's normal. A corner without one has its triangle's material. */
  private readonly materials = new Map<number, number>();
  /** Likewise: where the field was asked, if that is not the corner's own point. */
  private readonly insets = new Map<number, Vector>();
  private readonly fan = new Int32Array(MOST_NEIGHBOURS);

  constructor(
    private readonly surface: Surface,
    private readonly field: MaterialField,
  ) {}

  /** Gives each side of a point its material. */
  ask(point: number): void {
    const { surface, field } = this;
    const { normal } = surface;
    const position = surface.positionOf(point);
    const own = field.materialAt(position);
    let corners = [...this.fan.subarray(0, surface.fanOf(point, this.fan))];
    for (const all = corners.length; corners.length > 0;) {
      const [first] = corners;
      const side = corners.filter((corner) => surface.sameNormal(normal[corner], normal[first]));
      corners = corners.filter((corner) => !side.includes(corner));
      const inset = side.length < all ? add(position, this.inwardsOf(side)) : undefined;
      const material = (inset && field.materialAt(inset)) ?? own ?? this.materialOf(first);
      for (const corner of side) {
        this.materials.set(normal[corner], material);
        if (inset && material !== own) this.insets.set(normal[corner], inset);
      }
    }
  }

  /** Divides a triangle, and then its parts and neighbours, until their borders are straight. */
  divide(triangle: number): void {
    const pending = [triangle];
    for (let divisions = 0; pending.length > 0 && divisions < MOST_DIVISIONS;) {
      const corners = cornersOf(pending.shift()!);
      if (this.isStraight(corners)) continue;
      const [edge] = corners.sort((a, b) => this.cellsAlong(b) - this.cellsAlong(a));
      if (this.cellsAlong(edge) < FINEST) continue;
      pending.push(...this.split(edge, 0.5, (place) => this.field.materialAt(place)));
      divisions++;
    }
  }

  /** Cuts a triangle, and then its parts and neighbours, until each has one material. */
  cut(triangle: number): void {
    for (const pending = [triangle]; pending.length > 0;) {
      const corners = cornersOf(pending.pop()!);
      const edge = corners.find((corner) => this.isMixed(corner));
      if (edge === undefined) {
        const materials = corners.map((corner) => this.materialOf(corner));
        this.surface.materials[triangleOf(corners[0])] = Math.max(...materials);
        continue;
      }
      const margin = Math.min(CLEARANCE / this.cellsAlong(edge), 0.5);
      pending.push(...this.split(edge, clamp(this.borderOn(edge), margin, 1 - margin)));
    }
  }

  /** @param materialAt Without it, the new point lies on a border. Gives the four triangles. */
  private split(
    edge: number,
    share: number,
    materialAt?: (place: Vector) => number | undefined,
  ): number[] {
    const { surface, insets } = this;
    const sides = [edge, surface.twin[edge]].map((corner, i) => {
      const ends = [corner, next(corner)];
      const place = between(this.placeOf(ends[0]), this.placeOf(ends[1]), i ? 1 - share : share);
      const either = Math.max(...ends.map((end) => this.materialOf(end)));
      const material = materialAt?.(place) ?? (this.isMixed(corner) ? ON_BORDER : either);
      const isInset = ends.some((end) => insets.has(surface.normal[end]));
      return { corner, material, inset: isInset && place };
    });
    surface.split(edge, share);
    for (const { corner, material, inset } of sides) {
      this.materials.set(surface.normal[next(corner)], material);
      if (inset) insets.set(surface.normal[next(corner)], inset);
    }
    const last = surface.cornerCount / 3 - 1;
    return [...sides.map(({ corner }) => triangleOf(corner)), last - 1, last];
  }

  private isStraight(corners: readonly number[]): boolean {
    const { field } = this;
    const crossed = corners.filter((corner) => this.isMixed(corner));
    if (crossed.length !== 2) return crossed.length === 0;
    // The border runs from the edge that leaves the odd corner to the one that comes back to it.
    const odd = crossed.find((corner) => this.isMixed(previous(corner)))!;
    const [from, to] = [odd, previous(odd)].map((edge) =>
      between(this.placeOf(edge), this.placeOf(next(edge)), this.borderOn(edge)),
    );
    const way = subtract(to, from);
    if (magnitude(way) < FINEST * field.cell) return true;
    const across = scaled(normalized(cross(this.areaOf(odd), way)), STRAIGHT * field.cell);
    const middle = between(from, to, 0.5);
    return (
      field.materialAt(add(middle, across)) === this.materialOf(odd) &&
      field.materialAt(subtract(middle, across)) === this.materialOf(next(odd))
    );
  }

  private borderOn(edge: number): number {
    const [from, to] = [this.placeOf(edge), this.placeOf(next(edge))];
    return this.field.borderBetween(from, to, this.materialOf(edge));
  }

  private isMixed(edge: number): boolean {
    const [from, to] = [this.materialOf(edge), this.materialOf(next(edge))];
    return from !== to && from !== ON_BORDER && to !== ON_BORDER;
  }

  private materialOf(corner: number): number {
    const { normal, materials } = this.surface;
    return this.materials.get(normal[corner]) ?? materials[triangleOf(corner)];
  }

  private placeOf(corner: number): Vector {
    const { surface } = this;
    return this.insets.get(surface.normal[corner]) ?? surface.positionOf(surface.point[corner]);
  }

  private wayOf(edge: number): Vector {
    const { surface } = this;
    const { point } = surface;
    return subtract(surface.positionOf(point[next(edge)]), surface.positionOf(point[edge]));
  }

  private cellsAlong(edge: number): number {
    return magnitude(this.wayOf(edge)) / this.field.cell;
  }

  private areaOf(corner: number): Vector {
    return cross(this.wayOf(corner), this.wayOf(next(corner)));
  }

  /** From a point into the side that has these corners. Each triangle pulls away from its two edges. */
  private inwardsOf(side: readonly number[]): Vector {
    const { normal, normals } = this.surface;
    const up = perAxis((i) => normals[3 * normal[side[0]] + i]);
    const pulls = side.flatMap((corner) =>
      [corner, previous(corner)].map((edge) => cross(up, normalized(this.wayOf(edge)))),
    );
    return scaled(normalized(pulls.reduce(add, ORIGIN)), INSET * this.field.cell);
  }
}

function cornersOf(triangle: number): number[] {
  return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
}

/** Those with a marked point. */
function trianglesAt(marked: Uint8Array, { point, cornerCount }: Surface): number[] {
  const triangles: number[] = [];
  for (let c = 0; c < cornerCount; c += 3)
    if (marked[point[c]] || marked[point[c + 1]] || marked[point[c + 2]]) triangles.push(c / 3);
  return triangles;
}

/** For a surface as the lattice made it. It yields now and then. */
export function* cutBorders(surface: Surface, field: MaterialField): Work<void> {
  const near = new Uint8Array(surface.pointCount);
  for (let c = 0; c < surface.cornerCount; c++) if (surface.isBorder(c)) near[surface.point[c]] = 1;
  for (const triangle of trianglesAt(near, surface))
    for (const corner of cornersOf(triangle)) near[surface.point[corner]] = 1;
  const band = trianglesAt(near, surface);
  const cutter = new BorderCutter(surface, field);
  function* inTurns(items: readonly number[], work: (item: number) => void): Work<void> {
    for (const [i, item] of items.entries()) {
      work(item);
      if (i % TRIANGLES_PER_TURN === 0) yield;
    }
  }
  const asked: number[] = [];
  near.forEach((isNear, point) => isNear && asked.push(point));
  yield* inTurns(asked, (point) => cutter.ask(point));
  const own = surface.cornerCount / 3;
  yield* inTurns(band, (triangle) => cutter.divide(triangle));
  for (let triangle = own; triangle < surface.cornerCount / 3; triangle++) band.push(triangle);
  yield* inTurns(band, (triangle) => cutter.cut(triangle));
}
