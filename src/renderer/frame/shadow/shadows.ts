import { type Feature, LIT_VIEWS } from '../feature';
import { CASTER_RASTERS } from './casters';
import { chosenOf } from './chosen-lights';
import { RunningShadows } from './running-shadows';

export const shadows: Feature = {
  name: 'shadows',
  gives: ['shadow', 'shadowMap', 'shadowSampler', 'shadowShares'],
  views: [...LIT_VIEWS, 'shadow'],
  rasters: CASTER_RASTERS,
  isEnabled: ({ content }) => content.look.scene.render.shadows.enabled,
  idle({ content }) {
    if (chosenOf(content.look.lighting.sources).shadowed.length === 0) return 'no light casts any';
    return content.extent.box ? undefined : 'the world has nothing to cast any';
  },
  start: (means) => new RunningShadows(means),
};
