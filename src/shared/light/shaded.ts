/** Which of a world's lights a view is lit by. */
import type { Light, Sun } from '../document/look/light';
import { LIMITS } from '../limits';
import type { Problem } from '../protocol/status';
import type { Lit } from '../sky/suns';
import { counted } from '../wording';
import { shiningLights } from './lights';

type Lamp = Exclude<Light, Sun>;

function brightestOf(lamps: Lamp[]): Lamp[] {
  if (lamps.length <= LIMITS.lampsShaded) return lamps;
  const ranked = [...lamps].sort((a, b) => b.intensity - a.intensity);
  const kept = new Set(ranked.slice(0, LIMITS.lampsShaded));
  return lamps.filter((lamp) => kept.has(lamp));
}

/** The suns come brightest first, and the lamps in the document's order. */
export function shadedLights(world: Lit): { suns: Sun[]; lamps: Lamp[]; leftOut: number } {
  const shining = shiningLights(world);
  const suns = shining
    .filter((light) => light.type === 'sun')
    .sort((a, b) => b.illuminance - a.illuminance)
    .slice(0, LIMITS.sunsShaded);
  const lamps = brightestOf(shining.filter((light) => light.type !== 'sun'));
  return { suns, lamps, leftOut: shining.length - suns.length - lamps.length };
}

export function lightOverflowOf(world: Lit): Problem[] {
  const { leftOut } = shadedLights(world);
  if (leftOut === 0) return [];
  const limits = `${counted(LIMITS.sunsShaded, 'sun')} and ${counted(LIMITS.lampsShaded, 'lamp')}`;
  const message = `The view leaves out the faintest ${counted(leftOut, 'light')}: it is lit by at most ${limits}. Exports have them all.`;
  return [{ severity: 'warning', message }];
}
