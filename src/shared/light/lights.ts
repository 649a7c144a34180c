import type { Light } from '../document/look/light';
import { type Lit, replacedSunOf, skySunsOf } from '../sky/suns';

/** The lights that shine in a world: those that its sky gives, and then its own, in their order. */
export function shiningLights(world: Lit): readonly Light[] {
  const [own, given, replaced] = [world.lights ?? [], skySunsOf(world), replacedSunOf(world)];
  if (given.length === 0 && !replaced) return own;
  const at = replaced ? own.indexOf(replaced) : -1;
  return [...given, ...own.filter((_, i) => i !== at)];
}
