/** Turns what a character wants into its velocity. Rates are per second. */
import {
  add,
  along,
  clamp,
  dot,
  magnitude,
  normalized,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { aheadAt, clipped, level, levelLength, raised } from '../directions';
import { degreesOf, FULL_STICK, type Input } from '../input';
import type { Laws } from '../mover';
import { isScenery, type Touch } from '../scenery/touch';
import type { Character } from './character';

export interface Intent {
  /** Level, in metres a second. */
  readonly wish: Vector;
  readonly holdsJump: boolean;
}

export const AT_EASE: Intent = { wish: ORIGIN, holdsJump: false };

/** Of the world's gravity. */
const WEIGHT = 2;
/** Of a character's gravity, while it rises with the jump let go. */
const CUT_SHORT = 2.5;
const FASTEST_FALL = 55;

/** In seconds: a jump still counts this long after an edge, and this long before a landing. */
const [GRACE, URGE] = [0.1, 0.12];

/** In metres a second: below this speed it remembers the walls that it presses on. */
const CORNERED = 0.5;

/** Its acceleration in m/s² is `least`, and `gain` times the speed that it lacks, up to `most`. */
const GRIPS = {
  ground: { least: 4, gain: 12, most: 60 },
  air: { least: 2, gain: 3, most: 14 },
  coasting: { least: 3, gain: 0, most: 3 },
};

export function intentOf(character: Character, input: Input | undefined): Intent {
  if (!input) return AT_EASE;
  character.heading = degreesOf(input.heading);
  character.pitch = degreesOf(input.pitch);
  const ahead = aheadAt(character.bearing + character.heading);
  const stick = along(scaled(ahead, input.forward), [-ahead[2], 0, ahead[0]], input.right);
  const pace = input.run ? character.traits.run : character.traits.walk;
  const wish = scaled(stick, pace / Math.max(magnitude(stick), FULL_STICK));
  return { wish, holdsJump: input.jump };
}

function isUnlike({ normal }: Touch, walls: readonly Touch[]): boolean {
  return walls.every((wall) => dot(wall.normal, normal) < 0.99);
}

function isFree(way: Vector, normals: readonly Vector[]): boolean {
  return normals.every((normal) => dot(way, normal) > -0.02);
}

/** Along the walls that it touches, and nothing in a corner. It goes on leaning into bodies. */
function alongWalls(character: Character, wish: Vector): Vector {
  const { walls, velocity, pressed } = character;
  character.pressed = [];
  if (walls.length === 0) return wish;
  // A solid names only its nearest point, so the sides of a corner are felt in turn.
  const felt =
    levelLength(velocity) < CORNERED
      ? walls.concat(pressed.filter((touch) => isUnlike(touch, walls)))
      : walls;
  character.pressed = felt
    .filter(({ owner, normal }) => isScenery(owner) && !owner.shift && dot(wish, normal) < 0)
    .slice(0, 3);
  const normals = felt
    .filter(({ owner, normal }) => owner.party.kind !== 'body' && levelLength(normal) > 0.1)
    .map(({ normal }) => normalized(level(normal)));
  if (isFree(wish, normals)) return wish;
  const ways = normals.map((normal) => clipped(wish, normal));
  return ways.find((way) => isFree(way, normals)) ?? ORIGIN;
}

/** The way down the slope that it slides on, seen from above. */
export function downhillOf({ ground, walls }: Character): Vector | undefined {
  const slope = ground ? undefined : walls.find(({ normal }) => normal[1] > 0.1);
  return slope && normalized(level(slope.normal));
}

function accelerate(character: Character, wish: Vector, dt: number): void {
  const { ground, velocity } = character;
  const isWilled = wish[0] !== 0 || wish[2] !== 0;
  const { least, gain, most } = ground ? GRIPS.ground : isWilled ? GRIPS.air : GRIPS.coasting;
  let lack = subtract(alongWalls(character, wish), level(velocity));
  // On a slide it can steer, but not brake.
  const downhill = downhillOf(character);
  if (downhill) lack = clipped(lack, downhill);
  const size = magnitude(lack);
  const gained = Math.min(least + gain * size, most) * dt;
  character.velocity = along(velocity, lack, size > gained ? gained / size : 1);
}

/** It takes its ground's velocity along. */
export function leaveGround(character: Character): void {
  character.velocity = raised(character.velocity, character.drift[1]);
  character.drift = level(character.drift);
  character.ground = undefined;
}

function jump(character: Character, holdsJump: boolean, { dt, gravity }: Laws): void {
  if (character.ground || character.wedged > GRACE) character.grace = GRACE;
  if (holdsJump && !character.holdsJump) character.urge = URGE;
  character.holdsJump = holdsJump;
  if (character.grace > 0 && character.urge > 0 && character.traits.jump > 0) {
    const speed = Math.sqrt(2 * WEIGHT * gravity * character.traits.jump);
    // Half a tick's gravity more makes the steps of its flight add up to the true arc.
    character.velocity = raised(level(character.velocity), speed + (WEIGHT * gravity * dt) / 2);
    character.drift = add(level(character.drift), [0, Math.max(character.drift[1], 0), 0]);
    leaveGround(character);
    character.grace = character.urge = character.wedged = 0;
    character.isJumping = true;
  }
  character.grace = Math.max(character.grace - dt, 0);
  character.urge = Math.max(character.urge - dt, 0);
}

export function steer(character: Character, { wish, holdsJump }: Intent, laws: Laws): void {
  accelerate(character, wish, laws.dt);
  jump(character, holdsJump, laws);
  if (character.ground) return;
  const [x, y, z] = character.velocity;
  character.isJumping &&= y > 0;
  const weight = character.isJumping && !holdsJump ? WEIGHT * CUT_SHORT : WEIGHT;
  const rise = clamp(y - weight * laws.gravity * laws.dt, -FASTEST_FALL, LIMITS.speed);
  character.velocity = [x, rise, z];
}
