import { counted } from '../../../shared/wording';
import { switchCommand } from './switch';

export const lightsCommand = switchCommand('lights', 'the light of suns and lamps', (details) => {
  const { suns, points, spots, hidden, leftOut } = details as Record<string, number>;
  const shining = [counted(suns, 'sun'), counted(points, 'point light'), counted(spots, 'spot')];
  return [
    shining.join(', '),
    ...(hidden > 0 ? [`${hidden} hidden`] : []),
    ...(leftOut > 0 ? [`${leftOut} left out, past the limit`] : []),
  ].join('; ');
});
