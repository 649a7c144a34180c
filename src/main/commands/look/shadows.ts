import type { ShadowedLightFacts, ShadowFacts } from '../../../shared/protocol/shadows';
import { counted, listed, rounded } from '../../../shared/wording';
import { switchCommand } from './switch';

function describeLight({ light, type, maps }: ShadowedLightFacts): string {
  const name = light ? `${light} (${type})` : "the sky's sun";
  const texels = (type === 'sun' ? maps : maps.slice(0, 1)).map(({ texel }) =>
    rounded(1000 * texel, 2),
  );
  if (type !== 'sun')
    return `${name} has ${counted(maps.length, 'map')}, with texels of ${texels[0]} mm at 1 m`;
  const { end } = maps.at(-1)!;
  const reach = end === null ? 'over the whole world' : `out to ${rounded(end)} m`;
  return `${name} has ${counted(maps.length, 'cascade')} ${reach}, with texels of ${texels.join(', ')} mm`;
}

export const shadowsCommand = switchCommand('shadows', 'shadows', (details) => {
  const { lights, refused } = details as ShadowFacts;
  const rest = refused.length > 0 ? [`only two lights can, so not ${listed(refused)}`] : [];
  return [...lights.map(describeLight), ...rest].join('; ');
});
