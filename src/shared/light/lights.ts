import type { Light } from '../document/look/light';
import { type Lit, replacedSunOf, skySunsOf } from '../sky/suns';

/** The lights that shine in a world: those that its sky gives, and then its own, in their order. */
export function shiningLights(world: Lit): readonly Light[] {
  const [own, replaced] = [world.lights ?? [], replacedSunOf(world)];
  const at = replaced ? own.indexOf(replaced) : -1;
  return [...skySunsOf(world), ...own.filter(({ hidden }, i) => !hidden && i !== at)];
}
