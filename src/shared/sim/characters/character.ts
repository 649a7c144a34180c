import type { Traits } from '../../document/play/character';
import { type Affine, IDENTITY, mapDirection, mapPoint } from '../../geometry/affine';
import type { Box } from '../../geometry/box';
import { add, along, magnitude, ORIGIN, scaled, type Vector } from '../../geometry/vector';
import type { Collider } from '../colliders';
import {
  aheadAt,
  clipped,
  headingOf,
  headingOfFrame,
  level,
  levelLength,
  raised,
  wrapped,
} from '../directions';
import type { StateHash } from '../hash';
import type { Ball, Mover } from '../mover';
import { Clearing } from '../scenery/field';
import type { Obstacle, Touch } from '../scenery/touch';
import type { CharacterPose, Gait, Party } from '../snapshot';
import { type Passage, Whereabouts } from '../whereabouts';
import { type Build, buildOf } from './build';

/** A passage under which up keeps more than this of its height leaves a character on its feet. */
const LEVEL = 0.99;

/** Where it looks after a passage. One whose look has gone straight up or down has tipped its head to do so. */
function headingAfter(by: Affine, heading: number): number {
  const ahead = mapDirection(by, aheadAt(heading));
  return headingOf(levelLength(ahead) > 0.1 ? ahead : scaled(by.y, -ahead[1]));
}

export class Character implements Mover {
  readonly party: Party;
  readonly whereabouts: Whereabouts;
  /** It carries nobody who stands on its head. */
  readonly shift = undefined;
  traits!: Traits;
  build!: Build;
  /** For its foot, and then for each link. */
  clearings: readonly Clearing[] = [];

  /** Of its feet. */
  position = ORIGIN;
  /** Its own. On the ground it is level. */
  velocity = ORIGIN;
  /** The velocity of what it stands on. In the air it keeps the level part. */
  drift = ORIGIN;
  ground: Touch | undefined;
  /** What else it touched in the last tick. */
  walls: Touch[] = [];
  /** The walls that it has been pressing on without getting anywhere. */
  pressed: Touch[] = [];

  /** In degrees, as in `CharacterPose`. `heading` is its input's. */
  bearing = 0;
  heading = 0;
  pitch = 0;
  facing = 0;
  /** How far its figure is below its feet, just after a step up. */
  lag = 0;
  gait: Gait = 'idle';
  gaitTime = 0;
  epoch = 0;

  /** Seconds left in which it can still jump off the ground that it has lost. */
  grace = 0;
  /** Seconds left in which a press will still make it jump. */
  urge = 0;
  holdsJump = false;
  isJumping = false;
  /** Seconds for which slopes too steep to stand on have held it up. */
  wedged = 0;
  /** The height from which it must sink to be free of them. */
  wedgedAt = 0;
  /** Seconds for which it has found no room for any stride. */
  jammed = 0;
  /** Seconds of this tick's walk that are left for the far side of a portal. */
  unwalked = 0;

  /** On a route: the point that it makes for, and the seconds for which it has been held up. */
  waypoint = 0;
  delay = 0;

  seenAt: Vector | undefined;
  mayBeBuried = true;

  constructor(
    readonly name: string,
    readonly seat: number | undefined,
    traits: Traits,
    native: string,
  ) {
    this.whereabouts = new Whereabouts(native);
    this.party = { kind: 'character', name };
    this.rebuild(traits);
  }

  get centre(): Vector {
    return raised(this.position, this.build.height / 2);
  }

  get foot(): Vector {
    return this.position;
  }

  get bounds(): Box {
    return this.boundsWithin(0);
  }

  get obstacles(): Obstacle[] {
    return [{ owner: this, collider: this.capsuleFrom(this.build.radius) }];
  }

  get filling(): Ball[] {
    const { foot, links } = this.build;
    return [{ height: foot, radius: foot }, ...links].map(({ height, radius }) => ({
      centre: raised(this.position, height),
      radius,
    }));
  }

  boundsWithin(margin: number): Box {
    const { position: at, build } = this;
    const reach = build.radius + margin;
    return {
      min: [at[0] - reach, at[1] - margin, at[2] - reach],
      max: [at[0] + reach, at[1] + build.height + margin, at[2] + reach],
    };
  }

  /** @param low The height of its lower cap's centre. */
  capsuleFrom(low: number): Collider {
    const { height, radius } = this.build;
    const half = (height - radius - low) / 2;
    const frame = { ...IDENTITY, origin: raised(this.position, low + half) };
    return { shape: 'capsule', frame, half: [0, half, 0], radius };
  }

  rebuild(traits: Traits): void {
    this.traits = traits;
    this.build = buildOf(traits);
    this.clearings = Array.from({ length: this.build.links.length + 1 }, () => new Clearing());
    this.pressed = [];
  }

  turn(degrees: number): void {
    this.bearing = wrapped(this.bearing + degrees);
    this.facing = wrapped(this.facing + degrees);
  }

  carry(by: Affine): void {
    const looking = this.bearing + this.heading;
    this.turn(headingOf(mapDirection(by, aheadAt(looking))) - looking);
    this.velocity = mapDirection(by, add(this.velocity, this.drift));
    this.jumpTo(mapPoint(by, this.position));
  }

  pass(passage: Passage): void {
    const [{ by, gain }, { ground }] = [passage, this];
    const looking = this.bearing + this.heading;
    this.turn(headingAfter(by, looking) - looking);
    this.position = raised(mapPoint(by, this.centre), -this.build.height / 2);
    this.velocity = mapDirection(by, this.velocity);
    this.drift = add(mapDirection(by, this.drift), gain);
    if (ground && by.y[1] > LEVEL) {
      // It stands in for the ground beyond, until the next stride has found that.
      const [position, normal] = [mapPoint(by, ground.position), mapDirection(by, ground.normal)];
      const owner = { party: ground.owner.party, shift: undefined };
      this.ground = { ...ground, position, normal, owner };
      this.velocity = level(this.velocity);
    } else {
      this.velocity = raised(this.velocity, this.drift[1]);
      this.drift = level(this.drift);
      this.ground = undefined;
      this.isJumping &&= by.y[1] > LEVEL;
    }
    [this.walls, this.pressed] = [[], []];
    this.wedged = this.jammed = 0;
    this.wedgedAt = this.position[1];
    this.whereabouts.pass(passage);
  }

  halt(normal: Vector, depth: number): void {
    this.position = along(this.position, normal, depth);
    const velocity = clipped(this.velocity, normal);
    this.velocity = this.ground ? level(velocity) : velocity;
  }

  /** In the world that names it. */
  startAt(frame: Affine): void {
    this.whereabouts.goHome();
    this.standAt(frame);
  }

  standAt(frame: Affine): void {
    this.facing = headingOfFrame(frame);
    this.bearing = wrapped(this.facing - this.heading);
    this.velocity = ORIGIN;
    this.jumpTo(frame.origin);
  }

  nudge(by: Vector): void {
    const to = add(this.position, by);
    this.velocity = level(this.velocity);
    if (magnitude(by) > this.build.height / 2) return this.jumpTo(to);
    this.position = to;
    this.lag += by[1];
  }

  pose(): CharacterPose {
    const { name, seat, traits, position, facing, bearing, pitch, velocity } = this;
    const { world, native, crossing } = this.whereabouts;
    return {
      name,
      seat,
      traits,
      position,
      shown: raised(position, -this.lag),
      facing,
      bearing,
      heading: wrapped(bearing + this.heading),
      pitch,
      velocity,
      grounded: this.ground !== undefined,
      gait: this.gait,
      gaitTime: this.gaitTime,
      epoch: this.epoch,
      world,
      native,
      crossing,
    };
  }

  hashInto(hash: StateHash): void {
    hash.add(this.position, this.velocity, this.drift, this.ground?.normal ?? 0, this.walls.length);
    hash.add(this.bearing, this.heading, this.pitch, this.facing, this.lag, this.gaitTime);
    hash.add(this.grace, this.urge, this.holdsJump, this.isJumping, this.wedged);
    hash.add(this.seat ?? -1, this.epoch, this.waypoint, this.delay, this.wedgedAt, this.jammed);
    this.whereabouts.hashInto(hash);
  }

  private jumpTo(position: Vector): void {
    this.position = position;
    this.drift = ORIGIN;
    this.ground = this.seenAt = undefined;
    this.walls = [];
    this.lag = this.wedged = this.jammed = 0;
    this.wedgedAt = position[1];
    this.isJumping = false;
    this.mayBeBuried = true;
    this.whereabouts.jump();
    this.epoch++;
  }
}
