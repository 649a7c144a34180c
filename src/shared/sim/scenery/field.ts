/** The fields that stop bodies, asked in metres. */
import { divisionsOf } from '../../document/bake-groups';
import { glazed } from '../../document/glass-solids';
import type { Placed } from '../../document/placements';
import type { World } from '../../document/schema';
import { clamp, normalized, ORIGIN, scaled, type Vector } from '../../geometry/vector';
import {
  type Contact,
  FARTHEST,
  METRE,
  RANGE,
  type Scope,
  type SolidName,
  toRaw,
} from '../../query/answers';
import { SolidWorld } from '../../query/solid-world';
import { fieldCollides } from '../colliders';
import type { Party } from '../snapshot';
import type { Platform, Platforms } from './platforms';
import type { Owner, Touch } from './touch';

/** A solid or a collider. */
export class Fixture implements Owner {
  constructor(
    readonly party: Party,
    readonly platform: Platform | undefined,
  ) {}

  get shift(): Owner['shift'] {
    return this.platform?.shift;
  }
}

/** In raw units. */
const ROUNDING = 16;

/** Whatever strays past the queries' range meets nothing new there. */
const rawCoordinate = (metres: number): number => clamp(toRaw(metres), -RANGE, RANGE);
const rawLength = (metres: number): number => Math.min(toRaw(metres), FARTHEST);

function rawPoint(point: Vector): Vector {
  return [rawCoordinate(point[0]), rawCoordinate(point[1]), rawCoordinate(point[2])];
}

/** A ball in which the field had no surface. While a sphere stays in it, nothing need be asked. */
export class Clearing {
  centre = ORIGIN;
  radius = 0;
  edition = -1;
  field: Field | undefined;
}

export class Field {
  /** Counts its edits and moves. */
  private edition = 0;
  private solids!: SolidWorld;
  /** By placement and solid. Those that never move are added when they are first met. */
  private fixtures = new Map<number, Map<string | undefined, Fixture>>();
  private riders: (SolidName & { readonly platform: Platform })[] = [];

  get faults(): string[] {
    return this.solids.faults;
  }

  get hasMotion(): boolean {
    return this.riders.some(({ platform }) => platform.moves);
  }

  update(world: World, placed: readonly Placed[], platforms: Platforms): void {
    this.edition++;
    const solid = placed.filter(({ entry }) => fieldCollides(world.creations[entry.creation]));
    for (const rider of this.riders) this.solids.move(rider.placement, undefined, rider.solid);
    if (this.solids) this.solids.update(world, solid);
    else this.solids = new SolidWorld(world, solid);
    [this.fixtures, this.riders] = [new Map<number, Map<string | undefined, Fixture>>(), []];
    for (const { id, entry } of solid) {
      if (!platforms.of(id)) continue;
      const creation = glazed(world.creations[entry.creation], world.materials);
      for (const { group, slot } of divisionsOf(creation)) {
        const rider = { placement: id, solid: group, platform: platforms.of(id, slot)! };
        this.riders.push(rider);
        this.fixtureOf(rider, rider.platform);
        this.solids.move(id, rider.platform.now.frame, group);
      }
    }
  }

  followPlatforms(): void {
    if (this.hasMotion) this.edition++;
    for (const { placement, solid, platform } of this.riders)
      if (platform.moves) this.solids.move(placement, platform.now.frame, solid);
  }

  /** The nearest real surface of each solid within a radius, the nearest first. */
  touches(point: Vector, radius: number, scope?: Scope): Touch[] {
    return this.solids.contacts(rawPoint(point), rawLength(radius), scope).map(this.touchOf);
  }

  /** As `touches`, but quicker and less exact. It keeps the clearing up to date. */
  feel(point: Vector, radius: number, clearing: Clearing): Touch[] {
    const { centre } = clearing;
    const x = point[0] - centre[0];
    const y = point[1] - centre[1];
    const z = point[2] - centre[2];
    const leeway = clearing.radius - radius;
    const holds = clearing.field === this && clearing.edition === this.edition;
    if (holds && leeway > 0 && x * x + y * y + z * z < leeway * leeway) return [];
    const { contacts, room } = this.solids.feel(rawPoint(point), rawLength(radius), leeway < 0);
    clearing.centre = point;
    clearing.radius = (room - ROUNDING) / METRE;
    clearing.edition = this.edition;
    clearing.field = this;
    return contacts.map(this.touchOf);
  }

  isNearMotion(point: Vector, radius: number): boolean {
    const moves: Scope = (name) => this.fixtureOf(name).platform?.moves ?? false;
    return this.touches(point, radius, moves).length > 0;
  }

  cast(origin: Vector, radius: number, direction: Vector, length: number): Touch | undefined {
    const from = rawPoint(origin);
    const hit = this.solids.castSphere(from, rawLength(radius), direction, rawLength(length));
    return hit && this.touchOf(hit);
  }

  private readonly touchOf = (contact: Contact): Touch => ({
    distance: contact.distance / METRE,
    position: scaled(contact.position, 1 / METRE),
    normal: normalized(contact.normal),
    owner: this.fixtureOf(contact),
  });

  private fixtureOf({ placement, solid }: SolidName, platform?: Platform): Fixture {
    let known = this.fixtures.get(placement);
    if (!known) this.fixtures.set(placement, (known = new Map<string | undefined, Fixture>()));
    let fixture = known.get(solid);
    if (!fixture)
      known.set(solid, (fixture = new Fixture({ kind: 'field', placement, solid }, platform)));
    return fixture;
  }
}
