import { counted } from '../../../shared/wording';
import { switchCommand } from './switch';

export const toonCommand = switchCommand('toon', 'cel shading and its outlines', (details) => {
  const { bands, outlineWidth } = details as Record<string, number>;
  const lines = outlineWidth === 0 ? 'no outlines' : `outlines of ${outlineWidth} px at 1080p`;
  return `${counted(bands, 'band')}, ${lines}`;
});
