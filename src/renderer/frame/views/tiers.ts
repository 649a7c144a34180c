import { TIERS } from '../../../shared/protocol/views';
import { FACING } from '../faces/constants';
import type { Feature } from '../feature';
import { addNitsPass } from '../nits';

/** The `rates` view. */
export const tiers: Feature = {
  name: 'tiers',
  idle: ({ state }) => (state.debugView === 'rates' ? undefined : 'the rates view is off'),
  start: ({ kit, faces }) => ({
    sample(stage) {
      const bodies = (): object[] =>
        faces.bodyTiers
          .slice(0, FACING.TINTED_BODIES)
          .map(([id, tier]) => ({ id, tier: 1 + TIERS.indexOf(tier) }));
      return addNitsPass(kit, stage, 'view/rates', 'views/tiers.wgsl', {
        bodyTiers: kit.list(stage.graph, 'BodyTier', FACING.TINTED_BODIES, bodies),
        tiers: kit.uniform(stage.graph, 'Tiers', () => ({
          far: faces.farCascade?.start ?? 0,
          farTier: faces.farCascade ? 1 + TIERS.indexOf(faces.farCascade.tier) : 0,
          bodies: bodies().length,
        })),
      });
    },
  }),
};
