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

export function withChannels(lights: readonly ShaderLight[]): ShaderLight[] {
  const brightness = ({ strength }: ShaderLight): number => Math.max(...strength);
  const lamps = lights
    .filter(({ range, castsShadows }) => range > 0 && castsShadows)
    .sort((a, b) => brightness(b) - brightness(a))
    .slice(0, MOST_LAMPS);
  const holders = Array.from({ length: LAMP_CHANNELS }, (): ShaderLight[] => []);
  const channels = new Map<ShaderLight, number>();
  for (const lamp of lamps) {
    // The emptiest, so that lamps of one channel are far apart.
    const free = holders.filter((others) => !others.some((other) => overlap(lamp, other)));
    const [chosen] = free.sort((a, b) => a.length - b.length);
    if (!chosen) continue;
    chosen.push(lamp);
    channels.set(lamp, holders.indexOf(chosen));
  }
  return lights.map((light) => ({ ...light, channel: channels.get(light) ?? NONE }));
}
