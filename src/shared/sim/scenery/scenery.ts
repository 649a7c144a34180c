/** All that stops characters and bodies, and that they cannot move. */
import type { Placed } from '../../document/placements';
import type { ColliderEntry } from '../../document/play/collider';
import type { World } from '../../document/schema';
import { type Box, enclosing, grown, pointBox } from '../../geometry/box';
import { along, type Vector } from '../../geometry/vector';
import { activeColliders, boundsOf, type Collider, compileCollider } from '../colliders';
import type { Hollow } from '../portals/hollows';
import { Field, Fixture } from './field';
import { Grid } from './grid';
import { type Platform, Platforms } from './platforms';
import type { Obstacle, Touch } from './touch';
import { Vicinity } from './vicinity';

interface Riding extends Obstacle {
  readonly entry: ColliderEntry;
  readonly platform: Platform;
  collider: Collider;
}

/** Each placement that is hollow has a creation of its own. */
function hollowedIn(
  world: World,
  placed: readonly Placed[],
  hollows: ReadonlyMap<number, Hollow>,
): [World, readonly Placed[]] {
  if (hollows.size === 0) return [world, placed];
  const creations = { ...world.creations };
  const all = placed.map((each) => {
    const hollow = hollows.get(each.id);
    if (!hollow) return each;
    const creation = `${each.entry.creation} (placement ${each.id}, with its portals)`;
    creations[creation] = hollow.creation;
    return { ...each, entry: { ...each.entry, creation } };
  });
  return [{ ...world, creations }, all];
}

export class Scenery {
  readonly field = new Field();
  platforms!: Platforms;

  private fixed = new Grid<Obstacle>();
  private riders: Riding[] = [];
  private riding = new Grid<Riding>();

  /** @param placed Without the bodies, and what hangs on them. */
  update(
    world: World,
    placed: readonly Placed[],
    time: number,
    hollows: ReadonlyMap<number, Hollow>,
  ): void {
    this.platforms = new Platforms(world, placed, time);
    this.field.update(...hollowedIn(world, placed, hollows), this.platforms);
    [this.fixed, this.riders] = [new Grid(), []];
    for (const { id, entry: placement, toWorld } of placed) {
      activeColliders(world.creations[placement.creation]).forEach((entry, index) => {
        if (hollows.get(id)?.replaced.has(index)) return;
        const platform = this.platforms.of(id, entry.slot);
        const owner = new Fixture({ kind: 'collider', placement: id, index }, platform);
        const collider = compileCollider(entry, platform?.now.frame ?? toWorld);
        if (platform) this.riders.push({ owner, collider, entry, platform });
        else this.fixed.add({ owner, collider }, boundsOf(collider));
      });
    }
    this.indexRiders();
  }

  /** Moves the platforms to where they are at the end of the tick. */
  advance(): void {
    this.platforms.arrive();
    this.field.followPlatforms();
    const moved = this.riders.filter(({ platform }) => platform.moves);
    for (const rider of moved)
      rider.collider = compileCollider(rider.entry, rider.platform.now.frame);
    if (moved.length > 0) this.indexRiders();
  }

  /** @param others Characters and bodies that are to be met too. */
  around(box: Box, others: readonly Obstacle[] = []): Vicinity {
    return new Vicinity(
      this.field,
      others.concat(this.fixed.meeting(box), this.riding.meeting(box)),
    );
  }

  /** Whether a platform that moves in this tick is within reach. */
  isNearMotion(point: Vector, radius: number): boolean {
    const near = this.riding.meeting(grown(pointBox(point), radius));
    if (near.some(({ platform }) => platform.moves)) return true;
    return this.field.hasMotion && this.field.isNearMotion(point, radius);
  }

  /** In metres, along a unit vector. It changes nothing, so a camera may ask. */
  cast(
    origin: Vector,
    radius: number,
    direction: Vector,
    length: number,
    others?: readonly Obstacle[],
  ): Touch | undefined {
    const way = enclosing(pointBox(origin), pointBox(along(origin, direction, length)));
    return this.around(grown(way, radius), others).cast(origin, radius, direction, length);
  }

  private indexRiders(): void {
    this.riding = new Grid();
    for (const rider of this.riders) this.riding.add(rider, boundsOf(rider.collider));
  }
}
