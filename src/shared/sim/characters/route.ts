/** Leads a character round its route. It finds no paths: held up, it jumps, and then makes for the next point. */
import { dot, scaled, subtract, type Vector } from '../../geometry/vector';
import { level, levelLength } from '../directions';
import type { Character } from './character';
import { AT_EASE, type Intent } from './steering';

/** In seconds. */
const [JUMP_AFTER, JUMP_FOR, GIVE_UP_AFTER] = [0.4, 0.4, 1.6];

export function intentOnRoute(character: Character, route: readonly Vector[], dt: number): Intent {
  if (route.length === 0) return AT_EASE;
  const { position, velocity, traits, build } = character;
  const way = level(subtract(route[character.waypoint % route.length], position));
  const distance = levelLength(way);
  const hasArrived = distance <= build.radius;
  if (hasArrived || character.delay > GIVE_UP_AFTER) {
    character.waypoint = (character.waypoint + 1) % route.length;
    character.delay = 0;
  }
  if (hasArrived) return AT_EASE;
  const isHeldUp = dot(velocity, way) / distance < traits.walk / 4;
  character.delay = isHeldUp ? character.delay + dt : Math.max(character.delay - dt, 0);
  const holdsJump = character.delay > JUMP_AFTER && character.delay < JUMP_AFTER + JUMP_FOR;
  return { wish: scaled(way, traits.walk / distance), holdsJump: holdsJump || character.isJumping };
}
