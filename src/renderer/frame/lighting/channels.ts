/**
 * A probe has a bit for each channel, which says whether it sees that channel's lamp. So lamps whose
 * reaches overlap need different channels. The brightest choose first.
 */
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { LAMP_CHANNELS } from '../constants';
import type { ShaderLight } from './lighting';

/** The work grows with the square of this. */
const MOST_LAMPS = 2048;

function overlap(
  { position: a, range }: ShaderLight,
  { position: b, range: other }: ShaderLight,
): boolean {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2 < (range + other) ** 2;
}

/** @param before A lamp that stands where one of these did keeps its channel, which the probes' bits are still for. */
export function withChannels(
  lights: readonly ShaderLight[],
  before: readonly ShaderLight[] = [],
): ShaderLight[] {
  const brightness = ({ strength }: ShaderLight): number => Math.max(...strength);
  const lamps = lights
    .filter(({ range, castsShadows }) => range > 0 && castsShadows)
    .sort((a, b) => brightness(b) - brightness(a))
    .slice(0, MOST_LAMPS);
  const known = new Map(before.map(({ position, channel }) => [position.join(), channel]));
  const earlier = lamps.map(({ position }) => known.get(position.join()) ?? NONE);
  const holders = Array.from({ length: LAMP_CHANNELS }, (): ShaderLight[] => []);
  const claims = holders.map((_, channel) => lamps.filter((_, i) => earlier[i] === channel));
  const channels = new Map<ShaderLight, number>();
  for (const [i, lamp] of lamps.entries()) {
    const meets = (others: readonly ShaderLight[]): boolean =>
      others.some((other) => overlap(lamp, other));
    const free = [...holders.keys()].filter((channel) => !meets(holders[channel]));
    // The emptiest, so that lamps of one channel are far apart.
    free.sort((a, b) => holders[a].length - holders[b].length);
    const chosen = free.includes(earlier[i])
      ? earlier[i]
      : (free.find((channel) => !meets(claims[channel])) ?? free.at(0));
    if (chosen === undefined) continue;
    holders[chosen].push(lamp);
    channels.set(lamp, chosen);
  }
  return lights.map((light) => ({ ...light, channel: channels.get(light) ?? NONE }));
}
