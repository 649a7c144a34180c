import { counted } from '../../../shared/wording';
import { switchCommand } from './switch';

export const aoCommand = switchCommand('ao', 'ambient occlusion', (details) => {
  const { radius, strength, taps } = details as Record<string, number | null>;
  const reach = radius === null ? 'a radius that follows the distance' : `a radius of ${radius} m`;
  return `${reach}, strength ${strength}, ${counted(taps!, 'tap')} a pixel`;
});
