/** Skies to start from. */
import type { JsonObject } from '../../../shared/document/json';
import { keyOps } from '../../../shared/document/written';
import type { Op } from '../../../shared/protocol/edits';
import { DAYLIGHT_KEYS } from '../../../shared/sky/suns';
import { appending, fixturesIn } from '../fixtures/fixtures';

export const SKY_PRESETS = {
  Noon: { type: 'physical', time: 12.5, clouds: { cover: 0.25 }, stars: {} },
  Dusk: { type: 'physical', time: 17.6, haze: 0.5, clouds: { cover: 0.35 }, stars: {} },
  Night: { type: 'physical', time: 22, stars: {} },
  Overcast: { type: 'physical', time: 12.5, clouds: { cover: 1, density: 0.8 }, stars: {} },
  Studio: {
    type: 'gradient',
    ...{ zenith: 14_000, zenithColor: '#ffffff', horizon: 9000, horizonColor: '#ffffff' },
    ...{ ground: 4500, groundColor: '#ffffff' },
  },
} satisfies Record<string, JsonObject>;

export type SkyPreset = keyof typeof SKY_PRESETS;

const SOFTBOX = { ...DAYLIGHT_KEYS, color: undefined, illuminance: 60_000, size: 20 };

/** The compass stays as it is. A sky with no sun of its own brings a soft one, if the world has none. */
export function presetOps(document: JsonObject, preset: SkyPreset): Op[] {
  const [sky, north] = [SKY_PRESETS[preset], (document.sky as JsonObject | undefined)?.north];
  if (sky.type === 'physical')
    return keyOps([], document, { sky: north === undefined ? sky : { ...sky, north } });
  const hasSun = fixturesIn(document).some(({ kind }) => kind === 'sun');
  return [
    ...keyOps([], document, { sky }),
    ...(hasSun ? [] : appending(document, 'lights', [SOFTBOX])),
  ];
}
