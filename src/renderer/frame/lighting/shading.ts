import { DEBUG_VIEWS } from '../../../shared/protocol/messages';
import type { Feature } from '../feature';
import { addNitsPass } from '../nits';

/** Where a diagnostic view has no use for the light, the graph drops its pass. */
export const shading: Feature = {
  name: 'shading',
  views: DEBUG_VIEWS,
  start: ({ kit }) => ({
    sample: (stage) => addNitsPass(kit, stage, 'view/shade', 'lighting/shade.wgsl'),
  }),
};
