/** The light that a lens scatters. There is no threshold: all light gives the same share, and none is made. */
import type { TextureHandle } from '../../gpu/graph/handles';
import { bloomSettingsOf } from '../display/lens';
import type { Feature, Situation } from '../feature';
import { tilesOf } from '../kit';
import { createNits } from '../nits';
import { type Level, levelsOf } from './levels';
import { addScatter } from './pyramid';

function levelsFor(situation: Situation): Level[] {
  return levelsOf(situation.state, bloomSettingsOf(situation).radius, situation.quality);
}

export const bloom: Feature = {
  name: 'bloom',
  gives: ['scatter', 'scattered'],
  views: ['bloom'],
  isEnabled: (situation) => bloomSettingsOf(situation).enabled,
  idle: (situation) => (bloomSettingsOf(situation).strength > 0 ? undefined : 'its strength is 0'),
  start: ({ kit }) => ({
    finish({ graph, named, now }) {
      const { width, height } = now().state;
      let texture = named.nits as TextureHandle;
      if (named.HAS_VEILS) {
        texture = createNits({ graph, now });
        kit.compute(graph, 'view/bloom/unveiled', 'bloom/unveiled.wgsl', [
          { named: { ...named, nitsOut: texture }, workgroups: tilesOf(now().state) },
        ]);
      }
      const light = { texture, width, height };
      return addScatter(kit, graph, light, levelsFor(now()), bloomSettingsOf(now()).strength);
    },
    details(situation) {
      const { strength, radius } = bloomSettingsOf(situation);
      return { strength, radius, levels: levelsFor(situation).length };
    },
  }),
};
