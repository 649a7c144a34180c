import type { BodySettings } from '../../document/play/body';
import {
  type Affine,
  affineOf,
  compose,
  determinant,
  IDENTITY,
  inverse,
  mapDirection,
  mapPoint,
  type Quaternion,
  rigidPartOf,
} from '../../geometry/affine';
import { type Box, enclosingAll } from '../../geometry/box';
import { cos, sin } from '../../geometry/portable';
import {
  add,
  along,
  cross,
  magnitude,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { quaternionOf } from '../../motion/turns';
import { boundsOf } from '../colliders';
import { clipped } from '../directions';
import type { StateHash } from '../hash';
import type { Ball, Mover } from '../mover';
import type { Obstacle } from '../scenery/touch';
import type { BodyPose, Party } from '../snapshot';
import { type Passage, Whereabouts } from '../whereabouts';
import type { Contact } from './contact';
import { innerRadiusOf, type Shape } from './shape';

/** With the signs that leave `rigidPartOf` as the rest of the frame. */
export function scaleIn(frame: Affine): Vector {
  return [
    magnitude(frame.x),
    magnitude(frame.y),
    magnitude(frame.z) * Math.sign(determinant(frame)),
  ];
}

/** @param turn Along its axis, and as long as its angle in radians. */
function turned(frame: Affine, turn: Vector): Quaternion {
  const [rotation, angle] = [quaternionOf(frame), magnitude(turn)];
  if (angle === 0) return rotation;
  const [x, y, z, w] = rotation;
  const [axis, cosine] = [scaled(turn, sin(angle / 2) / angle), cos(angle / 2)];
  const vector = along(along(cross(axis, [x, y, z]), axis, w), [x, y, z], cosine);
  return [...vector, cosine * w - axis[0] * x - axis[1] * y - axis[2] * z];
}

export class Body implements Mover {
  readonly party: Party;
  readonly whereabouts: Whereabouts;

  /** Its origin is the centre of mass. It only turns and moves. */
  frame = IDENTITY;
  velocity = ORIGIN;
  /** Along its axis, in radians a second. */
  spin = ORIGIN;
  shift: Affine | undefined;
  obstacles: readonly Obstacle[] = [];
  bounds!: Box;

  /** With the scenery, characters and the bodies of higher id. They start the next tick's solver. */
  contacts: Contact[] = [];
  /** Seconds for which it has hardly moved. */
  stillness = 0;
  isAsleep = false;
  epoch = 0;
  seenAt: Vector | undefined;
  mayBeBuried = true;

  /** @param home The placement's frame in the world. */
  constructor(
    readonly id: number,
    public home: Affine,
    public shape: Shape,
    public settings: BodySettings,
    native: string,
  ) {
    this.whereabouts = new Whereabouts(native);
    this.party = { kind: 'body', placement: id };
    this.goHome();
  }

  get centre(): Vector {
    return this.frame.origin;
  }

  get foot(): Vector {
    return [this.centre[0], this.bounds.min[1], this.centre[2]];
  }

  get filling(): Ball[] {
    return this.obstacles.flatMap(({ collider }) => {
      const { frame, half } = collider;
      const [radius, least] = [innerRadiusOf(collider), Math.min(...half)];
      const [xs, ys, zs] = half.map((side) =>
        side > least ? [least - side, 0, side - least] : [0],
      );
      const places = xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vector => [x, y, z])));
      return places.map((place) => ({ centre: mapPoint(frame, place), radius }));
    });
  }

  /** From its creation's frame to the world's. */
  get toWorld(): Affine {
    const { frame, shape, home } = this;
    return compose(frame, affineOf({ scale: scaleIn(home), position: scaled(shape.offset, -1) }));
  }

  /** Of two that meet, the earlier holds their contacts. One from another world may have the same id. */
  precedes({ id, whereabouts }: Body): boolean {
    return this.id < id || (this.id === id && this.whereabouts.native < whereabouts.native);
  }

  goHome(): void {
    this.whereabouts.goHome();
    this.jumpTo(compose(rigidPartOf(this.home), { ...IDENTITY, origin: this.shape.offset }));
    this.velocity = this.settings.velocity ?? ORIGIN;
    this.spin = ORIGIN;
  }

  /** Its placement's origin stays where it is. */
  reshape(shape: Shape, settings: BodySettings): void {
    const origin = mapPoint(this.frame, subtract(shape.offset, this.shape.offset));
    this.shape = shape;
    this.settings = settings;
    this.stand({ ...this.frame, origin });
  }

  advance(way: Vector, turn: Vector): void {
    const before = this.frame;
    this.stand(affineOf({ rotation: turned(before, turn), position: add(before.origin, way) }));
    this.shift = compose(this.frame, inverse(before));
  }

  wake(): void {
    this.isAsleep = false;
    this.stillness = 0;
  }

  sleep(): void {
    this.isAsleep = true;
    this.velocity = this.spin = ORIGIN;
    this.shift = undefined;
  }

  carry(by: Affine): void {
    this.velocity = mapDirection(by, this.velocity);
    this.spin = mapDirection(by, this.spin);
    this.jumpTo(rigidPartOf(compose(by, this.frame)));
  }

  pass(passage: Passage): void {
    const { by, gain } = passage;
    this.velocity = add(mapDirection(by, this.velocity), gain);
    this.spin = mapDirection(by, this.spin);
    this.arriveAt(rigidPartOf(compose(by, this.frame)));
    this.whereabouts.pass(passage);
  }

  slide(way: Vector): void {
    this.stand({ ...this.frame, origin: add(this.centre, way) });
  }

  halt(normal: Vector, depth: number): void {
    this.slide(scaled(normal, depth));
    this.velocity = clipped(this.velocity, normal);
  }

  standAt({ origin }: Affine): void {
    this.velocity = this.spin = ORIGIN;
    this.jumpTo({ ...this.frame, origin: add(origin, subtract(this.centre, this.foot)) });
  }

  nudge(by: Vector): void {
    this.velocity = this.spin = ORIGIN;
    this.jumpTo({ ...this.frame, origin: add(this.centre, by) });
  }

  pose(): BodyPose {
    const { id, epoch, velocity, frame, isAsleep: asleep } = this;
    const [scale, rotation] = [scaleIn(this.home), quaternionOf(frame)];
    const [{ world, native, crossing }, position] = [this.whereabouts, this.toWorld.origin];
    return { id, scale, rotation, position, epoch, velocity, asleep, world, native, crossing };
  }

  hashInto(hash: StateHash): void {
    const { x, y, origin } = this.frame;
    hash.add(this.id, x, y, origin, this.velocity, this.spin);
    hash.add(this.stillness, this.isAsleep, this.epoch);
    for (const { impulse, friction } of this.contacts) hash.add(impulse, friction);
    this.whereabouts.hashInto(hash);
  }

  private jumpTo(frame: Affine): void {
    this.arriveAt(frame);
    this.whereabouts.jump();
    this.epoch++;
  }

  private arriveAt(frame: Affine): void {
    this.stand(frame);
    this.shift = this.seenAt = undefined;
    this.contacts = [];
    this.mayBeBuried = true;
    this.wake();
  }

  private stand(frame: Affine): void {
    this.frame = frame;
    this.obstacles = this.shape.colliders.map((collider) => ({
      owner: this,
      collider: { ...collider, frame: compose(frame, collider.frame) },
    }));
    this.bounds = enclosingAll(this.obstacles.map(({ collider }) => boundsOf(collider)))!;
  }
}
