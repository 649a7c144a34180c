/**
 * Answers questions about a world's solid in fixed point, in the units of `answers.ts`. An answer
 * follows from the document, the frames and the question alone, and is the same in every engine.
 */
import { type Placed, visiblePlacements } from '../document/placements';
import type { World } from '../document/schema';
import type { Affine } from '../geometry/affine';
import { type Box, enclosingAll } from '../geometry/box';
import { type Span, spanWithin } from '../geometry/ray';
import { DOWN, magnitude, normalized, subtract, type Vector } from '../geometry/vector';
import { Refusal } from '../refusal';
import {
  type Contact,
  FARTHEST,
  type Hit,
  METRE,
  RANGE,
  type Sample,
  type Scope,
  type Slope,
  type SolidName,
  UNIT,
  type Verdict,
  whole,
} from './answers';
import { surfaceFelt } from './feeling';
import { march, type Stop } from './march';
import { type Near, type Part, SKIN } from './part';
import { boxOf, compared, type Entry, PartIndex } from './part-index';

/** A distance is exact if a surface was confirmed this near to it: in raw units, and as a share. */
const [TOLERANCE, TOLERATED_SHARE] = [8, 1e-6];

/** Those shapes that iterate state a little more than their true slope of 1. */
const TRUE_SLOPE = 1.05;

/** In raw units. Parts are indexed by where they are within a band, for each of a few bands. */
const NARROWEST_BAND = METRE / 4;

const wider = (band: number): number => Math.min((band < METRE ? 2 : 4) * band, FARTHEST);

function bandFor(reach: number): number {
  let band = NARROWEST_BAND;
  while (band < reach) band = wider(band);
  return band;
}

function check(point: Vector, length: number): void {
  if (!(Math.abs(point[0]) <= RANGE && Math.abs(point[1]) <= RANGE && Math.abs(point[2]) <= RANGE))
    throw new Refusal(
      `a query's point must lie within ${RANGE / METRE} m of the origin on each axis`,
    );
  if (!(length >= 0 && length <= FARTHEST))
    throw new Refusal(`a query's reach, radius or length must be from 0 to ${FARTHEST / METRE} m`);
}

function wholeTimes(vector: Vector, factor: number): Vector {
  return [whole(vector[0] * factor), whole(vector[1] * factor), whole(vector[2] * factor)];
}

function contactOf(
  { name: { placement, solid } }: Part,
  { distance, position, normal }: Near,
): Contact {
  return {
    placement,
    solid,
    distance: whole(distance),
    position: wholeTimes(position, 1),
    normal: wholeTimes(normal, UNIT),
  };
}

export class SolidWorld {
  private readonly index = new PartIndex();
  private leftOut = new Set<number>();
  /** What gave the last `least`. */
  private nearest: Entry | undefined;
  private searches = 0;

  /** The files that its nodes name must have been digested. */
  constructor(document: World, placed?: readonly Placed[]) {
    this.update(document, placed);
  }

  /** Why solids are missing, if any do not compile. */
  get faults(): string[] {
    return this.index.faults;
  }

  /** Keeps whatever has kept its identity, and what `move` and `leaveOut` were told. */
  update(document: World, placed: readonly Placed[] = visiblePlacements(document)): void {
    this.index.update(document, placed);
  }

  /** No query meets these placements. All others are back. */
  leaveOut(ids: Iterable<number>): void {
    this.leftOut = new Set(ids);
  }

  /**
   * Stands a placement, or one of its bake groups, elsewhere. Its children stay where they are.
   * @param frame From the creation to the world, in metres. Without one it goes back.
   */
  move(id: number, frame: Affine | undefined, solid?: string): void {
    this.index.move(id, frame, solid);
  }

  /** Around one solid, where it stands. Nothing if it is empty or does not compile. */
  boundsOf({ placement, solid }: SolidName): Box | undefined {
    const parts = this.index.partsOf(placement).filter(({ name }) => name.solid === solid);
    return enclosingAll(parts.flatMap((part) => part.boxAt(0) ?? []));
  }

  /** The field, or `reach` if that is less. */
  distance(point: Vector, reach = FARTHEST, scope?: Scope): number {
    check(point, reach);
    return Math.min(this.least(point, reach, scope), reach);
  }

  /** Nothing if the field is above `reach`. It costs about three distances. */
  gradient(point: Vector, reach = FARTHEST, scope?: Scope): Slope | undefined {
    check(point, reach);
    const distance = this.least(point, reach, scope);
    if (distance > reach) return undefined;
    const { part } = this.nearest!;
    const { placement, solid } = part.name;
    const { gradient, isCapped: capped } = part.probe(point);
    return {
      placement,
      solid,
      distance,
      gradient: wholeTimes(gradient.toVector(), UNIT),
      steepness: part.steepness,
      capped,
    };
  }

  /** As `gradient`, with the material and whether the distance is exact. It costs about ten distances. */
  sample(point: Vector, reach = FARTHEST, scope?: Scope): Sample | undefined {
    const slope = this.gradient(point, reach, scope);
    if (!slope) return undefined;
    const [{ distance }, { part }] = [slope, this.nearest!];
    const witness = part.steepness <= TRUE_SLOPE ? part.witness(point) : undefined;
    const tolerance = TOLERANCE + TOLERATED_SHARE * Math.abs(distance);
    // From inside, the surface that was found may be buried in another solid.
    const exact =
      witness !== undefined &&
      Math.abs(witness.distance - distance) <= tolerance &&
      (distance >= 0 || this.least(witness.position, 0, scope) >= -tolerance);
    return Object.assign(slope, { exact, material: part.materialAt(point) });
  }

  /** The nearest real surface of each solid that is within the radius or holds the point, the nearest first. */
  contacts(point: Vector, radius: number, scope?: Scope): Contact[] {
    check(point, radius);
    const found: Contact[] = [];
    for (const { part } of this.around(point, radius, scope).sort(compared)) {
      const near = part.nearest(point, radius);
      if (near) found.push(contactOf(part, near));
    }
    return found.sort((a, b) => a.distance - b.distance);
  }

  /**
   * As `contacts`, several times faster and in no order, but on a smooth blend a little less near.
   * @param isNear Whether a surface is expected, which saves a step if one is there.
   * @returns `room`: no surface is nearer than this, which is at most a metre.
   */
  feel(point: Vector, radius: number, isNear = false): { contacts: Contact[]; room: number } {
    check(point, radius);
    const contacts: Contact[] = [];
    let room = METRE;
    const entries = this.around(point, Math.max(radius, METRE), undefined);
    for (const { part } of entries.length > 1 ? entries.sort(compared) : entries) {
      const reach = Math.min(radius * part.steepness, FARTHEST - 1);
      const first = isNear && entries.length === 1 ? part.probe(point, reach + 1) : undefined;
      const probe = first?.isCapped ? undefined : first;
      const value = probe?.value ?? part.leastAt(point, reach + 1);
      room = Math.min(room, value / part.steepness);
      const near = value <= reach && surfaceFelt(part, point, probe ?? part.probe(point), radius);
      if (near) contacts.push(contactOf(part, near));
    }
    return { contacts, room };
  }

  /** A yes is always exact. A no is if the field proves it, and not only a search. */
  overlaps(centre: Vector, radius: number, scope?: Scope): Verdict {
    if (this.contacts(centre, radius, scope).some(({ distance }) => distance < radius))
      return { answer: true, exact: true };
    const exact = this.around(centre, radius, scope).every(({ part }) => {
      const reach = Math.min(radius * part.steepness, FARTHEST);
      return part.valueAt(centre, reach) >= radius * part.steepness;
    });
    return { answer: false, exact };
  }

  /** The direction may have any length but zero. A cast that starts in a solid ends at once. */
  castRay(origin: Vector, direction: Vector, length = FARTHEST, scope?: Scope): Hit | undefined {
    return this.castSphere(origin, 0, direction, length, scope);
  }

  castSphere(
    origin: Vector,
    radius: number,
    direction: Vector,
    length = FARTHEST,
    scope?: Scope,
  ): Hit | undefined {
    check(origin, radius);
    check(origin, length);
    const ray = { origin, direction: normalized(direction) };
    if (!(magnitude(ray.direction) > 0)) throw new Refusal('a direction cannot be zero');
    const band = bandFor(radius);
    const reached: { entry: Entry; span: Span }[] = [];
    // A sphere looks for surfaces a little beyond its radius.
    for (const entry of this.index.treeAt(band).along(ray, length + 1, 2 * radius)) {
      const span = this.isIn(entry, scope) && spanWithin(ray, boxOf(entry, band)!, [0, Infinity]);
      if (span) reached.push({ entry, span });
    }
    let first: { entry: Entry; stop: Stop } | undefined;
    if (reached.length > 1) reached.sort((a, b) => a.span[0] - b.span[0]);
    for (const { entry, span } of reached) {
      const limit: number = first?.stop.distance ?? length;
      if (Math.floor(span[0]) > limit) break;
      const stop = march(entry.part, ray, radius, [span[0], Math.min(span[1], limit)]);
      if (!stop || stop.distance > limit) continue;
      if (!first || stop.distance < limit || compared(entry, first.entry) < 0)
        first = { entry, stop };
    }
    if (!first) return undefined;
    const {
      entry: { part },
      stop,
    } = first;
    const { placement, solid, distance, position, normal } = contactOf(part, stop);
    const material = part.materialAt(stop.position);
    return { placement, solid, distance, position, normal, exact: stop.exact, material };
  }

  /** The first surface straight below. Its height is the hit's `position[1]`. */
  ground(point: Vector, depth = FARTHEST, scope?: Scope): Hit | undefined {
    return this.castRay(point, DOWN, depth, scope);
  }

  /** Whether no solid lies between two points, either of which may be on a surface. */
  sees(from: Vector, to: Vector, scope?: Scope): Verdict {
    check(to, 0);
    const way = subtract(to, from);
    const length = Math.floor(magnitude(way)) - SKIN;
    if (length <= 0) return { answer: this.distance(from, 0, scope) >= -SKIN, exact: true };
    const hit = this.castRay(from, way, length, scope);
    return { answer: !hit, exact: hit?.exact ?? true };
  }

  private isIn({ part }: Entry, scope: Scope | undefined): boolean {
    const { leftOut } = this;
    return (
      (leftOut.size === 0 || !leftOut.has(part.name.placement)) && (!scope || scope(part.name))
    );
  }

  private around(point: Vector, reach: number, scope: Scope | undefined): Entry[] {
    const entries = this.index.treeAt(bandFor(reach)).at(point, reach);
    if (!scope && this.leftOut.size === 0) return entries;
    return entries.filter((entry) => this.isIn(entry, scope));
  }

  /** The field, or infinity if it is above `reach`. It looks in ever wider bands, so a near surface is found by few parts. */
  private least(point: Vector, reach: number, scope: Scope | undefined): number {
    const search = ++this.searches;
    let least = reach;
    let nearest: Entry | undefined;
    for (let band = NARROWEST_BAND; ; band = nearest ? bandFor(least) : wider(band)) {
      for (const entry of this.index.treeAt(band).at(point, Math.min(band, Math.max(least, 0)))) {
        if (entry.search === search || !this.isIn(entry, scope)) continue;
        entry.search = search;
        const value = entry.part.valueAt(point, least);
        if (value > least || (value === least && nearest && compared(nearest, entry) < 0)) continue;
        least = value;
        nearest = entry;
      }
      if (least > band) continue;
      this.nearest = nearest;
      return nearest ? least : Infinity;
    }
  }
}
