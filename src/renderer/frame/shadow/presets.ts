import type { Quality } from '../../../shared/protocol/features';
import type { Scale } from '../constants';

export interface Preset {
  /** Texels along the side of a layer. */
  readonly side: number;
  /** The most that a sun has. */
  readonly cascades: number;
  /** For each pixel: to find its blockers, and to compare the light's disc. */
  readonly searchTaps: number;
  readonly discTaps: number;
}

const PRESETS: Readonly<Record<Quality, Preset>> = {
  low: { side: 1536, cascades: 2, searchTaps: 4, discTaps: 6 },
  medium: { side: 2048, cascades: 3, searchTaps: 8, discTaps: 8 },
  high: { side: 3072, cascades: 4, searchTaps: 12, discTaps: 12 },
  ultra: { side: 4096, cascades: 4, searchTaps: 20, discTaps: 24 },
};

const THUMBNAIL: Preset = { ...PRESETS.low, side: 512 };

export function presetOf(quality: Quality, scale: Scale): Preset {
  return scale === 'small' ? THUMBNAIL : PRESETS[quality];
}
