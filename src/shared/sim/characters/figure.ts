/** What a character looks like it is doing. None of it changes where it goes. */
import { clamp } from '../../geometry/vector';
import { headingOf, levelLength, wrapped } from '../directions';
import type { Gait } from '../snapshot';
import type { Character } from './character';
import { downhillOf, type Intent } from './steering';

/** The shares of what is left that a second would make up, at the present rate. */
const [TURNING, RISING] = [14, 12];

function gaitOf(character: Character, speed: number): Gait {
  const { ground, grace, wedged, traits, gait, isJumping } = character;
  if (isJumping) return 'jump';
  // A short drop does not break its stride.
  if (!ground && grace > 0 && wedged === 0 && gait !== 'jump') return gait;
  if (!ground && grace === 0) return downhillOf(character) ? 'slide' : 'fall';
  if (speed <= 0.05 * traits.walk) return 'idle';
  return speed > traits.walk && speed > (traits.walk + traits.run) / 2 ? 'run' : 'walk';
}

export function animate(character: Character, { wish }: Intent, dt: number): void {
  const { traits, build, lag } = character;
  if (wish[0] !== 0 || wish[2] !== 0) {
    const left = wrapped(headingOf(wish) - character.facing);
    character.facing = wrapped(character.facing + left * TURNING * dt);
  }
  const most = build.step + build.foot;
  character.lag = Math.abs(lag) < 1e-4 ? 0 : clamp(lag, -most, most) * (1 - RISING * dt);
  const speed = levelLength(character.velocity);
  const gait = gaitOf(character, speed);
  const pace = gait === 'walk' || gait === 'run' ? traits[gait] : 0;
  const passed = pace > 0 ? (dt * speed) / pace : dt;
  character.gaitTime = gait === character.gait ? character.gaitTime + passed : 0;
  character.gait = gait;
}
