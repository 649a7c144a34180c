/**
 * Moves a character through one tick. It goes in strides that are shorter than its foot's radius, so
 * that no sphere's centre ever passes a surface, and after each it is pushed out of what it has entered.
 */
import { mapPoint } from '../../geometry/affine';

import {
  add,
  along,
  dot,
  magnitude,
  normalized,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { clipped, headingOfFrame, level, levelLength, raised } from '../directions';
import type { Laws, Mover } from '../mover';
import { entryAmong } from '../portals/portal';
import type { Realm } from '../realm';
import type { Scenery } from '../scenery/scenery';
import { isScenery, type Obstacle, type Touch, velocityAt } from '../scenery/touch';
import type { Vicinity } from '../scenery/vicinity';
import { Character } from './character';
import { Foot, type Range, SKIN } from './footing';
import { touchBetween } from './jostling';
import { leaveGround } from './steering';

/** In radii of the foot. */
const STRIDE = 0.7;
const MOST_STRIDES = 256;

/** In metres: a smaller push is not checked by another pass. */
const SETTLED = 0.012;
const MOST_PASSES = 4;

/** A surface whose normal has a smaller level part cannot push a character aside. */
const OVERHEAD = 0.2;

/** Two normals with a greater cosine belong to one plane. */
const ALIKE = 0.995;

/**
 * In seconds², which gravity makes a depth: 2 cm on Earth. One that trembles in a crevice gets no
 * lower by so much, and one on the gentlest slide does before it could jump.
 */
const SAG = 0.002;

/** How far from where it stands a character can meet anything in this tick. */
export function reachOf({ velocity, drift, build }: Character, dt: number): number {
  return (magnitude(velocity) + magnitude(drift)) * dt + build.foot / 2;
}

class Walk {
  private readonly foot: Foot;

  constructor(
    private readonly character: Character,
    private readonly vicinity: Vicinity,
    private readonly crowd: readonly Character[],
    private readonly dt: number,
  ) {
    this.foot = new Foot(character, vicinity);
  }

  /** Whether there was room for it. */
  stride(seconds: number): boolean {
    const { character } = this;
    const { position: from, ground, build, lag } = character;
    const way = scaled(ground ? this.alongGround(ground) : this.flight(), seconds);
    character.position = add(from, way);
    const range: Range = ground
      ? { lowest: from[1] - build.step - SETTLED, highest: from[1] + build.step }
      : {
          lowest: character.position[1],
          highest: Math.max(from[1], from[1] + way[1]) + build.step / 2,
        };
    const hasRoom = this.settle(range);
    if (!hasRoom) {
      // There is no room ahead. If there is none behind either, something has closed in on it.
      character.position = from;
      character.ground = ground;
      character.velocity = ORIGIN;
      if (!this.settle({ ...range, lowest: ground ? range.lowest : from[1] }))
        character.mayBeBuried = true;
    }
    const now = character.ground;
    if (ground && !now) leaveGround(character);
    if (!ground || !now) return hasRoom;
    const isEven = dot(ground.normal, now.normal) > ALIKE && now.normal[1] >= build.flatness;
    character.lag = lag + character.position[1] - from[1] - (isEven ? way[1] : 0);
    return hasRoom;
  }

  private flight(): Vector {
    return add(this.character.velocity, this.character.drift);
  }

  /** Its speed along a slope is that on the flat. */
  private alongGround({ normal }: Touch): Vector {
    const { velocity, build } = this.character;
    const rise = normal[1] < build.flatness ? 0 : -dot(velocity, normal) / normal[1];
    if (rise === 0) return velocity;
    return scaled(normalized(raised(velocity, rise)), magnitude(velocity));
  }

  /** Whether it has found room. */
  private settle(range: Range): boolean {
    const { character } = this;
    const { foot, links, radius } = character.build;
    const wasGrounded = character.ground !== undefined;
    character.walls = [];
    for (const other of this.crowd) {
      const touch = touchBetween(character, other, radius + SKIN);
      if (touch) this.yieldTo([touch], radius);
    }
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const { ground, height, walls } = this.foot.find(range);
      if (ground && (wasGrounded || this.landsOn(ground))) {
        character.position = [character.position[0], height, character.position[2]];
        if (!character.ground) this.land(ground);
        character.ground = ground;
      } else {
        character.ground = undefined;
        if (ground && height > character.position[1])
          character.position = raised(character.position, height - character.position[1]);
      }
      let deepest = this.yieldTo(walls, foot);
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        const centre = raised(character.position, link.height);
        const touches = this.vicinity.touches(
          centre,
          link.radius + SKIN,
          character.clearings[i + 1],
        );
        if (touches.length > 0) deepest = Math.max(deepest, this.yieldTo(touches, link.radius));
      }
      if (deepest < SETTLED) return true;
    }
    return false;
  }

  private landsOn({ owner, position, normal }: Touch): boolean {
    const relative = subtract(this.flight(), velocityAt(owner, position, this.dt));
    return (
      relative[1] <= 0 ||
      (normal[1] >= this.character.build.flatness &&
        dot(relative, normal) < 0 &&
        !this.character.isJumping)
    );
  }

  private land({ owner, position }: Touch): void {
    const { character } = this;
    const drift = velocityAt(owner, position, this.dt);
    character.velocity = level(subtract(this.flight(), drift));
    character.drift = drift;
    character.isJumping = false;
  }

  /** Pushes one sphere out of all that it touches, and gives the depth to which it was in the scenery. */
  private yieldTo(touches: readonly Touch[], radius: number): number {
    const { character } = this;
    const start = character.position;
    let deepest = 0;
    for (const touch of touches) {
      const moved = dot(subtract(character.position, start), touch.normal);
      const depth = radius - touch.distance - moved;
      const isFirm = isScenery(touch.owner);
      if (isFirm && touch.distance < 0) character.mayBeBuried = true;
      if (isFirm) deepest = Math.max(deepest, depth);
      // A body or another character must not shove it through a wall.
      this.deflect(touch, isFirm ? depth : Math.min(depth, radius / 4));
      if (!character.walls.some(({ normal }) => dot(normal, touch.normal) > ALIKE))
        character.walls.push(touch);
    }
    return deepest;
  }

  private deflect({ normal, owner, position }: Touch, depth: number): void {
    const { character } = this;
    const sideways = levelLength(normal);
    const outward = normalized(level(normal));
    // What it cannot stand on never lifts it.
    const isLevel = character.ground || (normal[1] > 0 && character.velocity[1] > 0);
    if (depth > 0 && !isLevel) character.position = along(character.position, normal, depth);
    else if (depth > 0 && sideways > OVERHEAD) {
      const push = Math.min(depth / sideways, STRIDE * character.build.foot);
      character.position = along(character.position, outward, push);
    }
    // The solver shares velocity between it and bodies.
    if (owner.party.kind === 'body') return;
    const wall = subtract(velocityAt(owner, position, this.dt), character.drift);
    let relative = subtract(character.velocity, wall);
    if (dot(relative, normal) >= 0 && !isLevel) return;
    if (sideways > OVERHEAD && (character.ground || normal[1] > 0))
      relative = clipped(relative, outward);
    if (!character.ground) relative = clipped(relative, normal);
    character.velocity = add(relative, wall);
  }
}

/** Takes it along with its ground, as far as the scenery lets it. */
function ride(character: Character, scenery: Scenery, dt: number): void {
  const { ground, position, build } = character;
  if (!ground) return;
  const { shift } = ground.owner;
  character.drift = velocityAt(ground.owner, position, dt);
  if (!shift) return;
  character.turn(headingOfFrame(shift));
  const way = subtract(mapPoint(shift, position), position);
  let length = magnitude(way);
  const direction = normalized(way);
  if (length > STRIDE * build.foot) {
    const hit = scenery.cast(character.centre, 0, direction, length + build.radius);
    if (hit && !hit.owner.shift) length = Math.max(hit.distance - build.radius, 0);
  }
  character.position = along(position, direction, length);
}

/** @param before The height of its feet before this tick. */
function noteWedging(character: Character, before: number, isFalling: boolean, laws: Laws): void {
  const { ground, walls, wedgedAt, build } = character;
  const height = character.position[1];
  if (ground || !isFalling || height < wedgedAt - SAG * laws.gravity) {
    character.wedged = 0;
    character.wedgedAt = height;
    return;
  }
  if (walls.length > 0 || height >= before) character.wedged += laws.dt;
  // It is being lifted if it rises by more than it trembles.
  character.wedgedAt = Math.max(wedgedAt, height - build.foot / 2);
}

type Grounds = Pick<Realm, 'scenery' | 'portals'>;

interface Leg {
  readonly seconds: number;
  /** The characters and bodies that it may meet. */
  readonly others: readonly Mover[];
  /** Whether it is the tick's first, and no portal has been passed yet. */
  readonly isFirst: boolean;
}

/** It stops once its centre has gone into a portal, before it meets what lies behind that. Gives whether it found room. */
function makeStrides(character: Character, grounds: Grounds, leg: Leg, dt: number): boolean {
  const { build, ground, velocity, drift, seenAt } = character;
  const { scenery, portals } = grounds;
  const reach = reachOf(character, dt) + build.step;
  const [crowd, bodies]: [Character[], Obstacle[]] = [[], []];
  for (const other of leg.others) {
    if (!(other instanceof Character)) bodies.push(...other.obstacles);
    else if (other !== character) crowd.push(other);
  }
  const walking = new Walk(
    character,
    scenery.around(character.boundsWithin(reach), bodies),
    crowd,
    dt,
  );
  const length = magnitude(ground ? velocity : add(velocity, drift)) * leg.seconds;
  const strides = Math.min(Math.max(Math.ceil(length / (STRIDE * build.foot)), 1), MOST_STRIDES);
  let [left, hasMoved] = [strides, false];
  while (left > 0) {
    hasMoved = walking.stride(leg.seconds / strides) || hasMoved;
    left--;
    if (portals.length === 0 || !seenAt) continue;
    if (entryAmong(portals, character, [seenAt, character.centre], leg.isFirst)) break;
  }
  character.unwalked = (left * leg.seconds) / strides;
  return hasMoved;
}

export function walk(
  character: Character,
  grounds: Grounds,
  others: readonly Mover[],
  laws: Laws,
): void {
  const { dt } = laws;
  ride(character, grounds.scenery, dt);
  const { position: from, velocity } = character;
  const hasMoved = makeStrides(character, grounds, { seconds: dt, others, isFirst: true }, dt);
  character.jammed = hasMoved ? 0 : character.jammed + dt;
  noteWedging(character, from[1], velocity[1] < 0, laws);
}

/** Out of a portal. It finds its feet, and keeps its speed though the ground there may move otherwise. */
export function walkOn(character: Character, grounds: Grounds, dt: number): void {
  makeStrides(character, grounds, { seconds: character.unwalked, others: [], isFirst: false }, dt);
  const { ground, position, velocity, drift } = character;
  if (!ground) return;
  character.drift = velocityAt(ground.owner, position, dt);
  character.velocity = level(subtract(add(velocity, drift), character.drift));
}
