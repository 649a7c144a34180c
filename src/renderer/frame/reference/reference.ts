/**
 * The path tracer. A picture's first sample is the usual one, which the exposure is metered by, and so a
 * moving picture is too. Each later one traces a few paths from every pixel.
 */
import type { Quality } from '../../../shared/protocol/features';
import type { Feature, Situation } from '../feature';
import { addNitsPass } from '../nits';

/** For each pixel, unless the view says otherwise. */
const PATHS: Readonly<Record<Quality, number>> = { low: 48, medium: 240, high: 1000, ultra: 4000 };

/** With many more, one sample of a large picture might take so long that the GPU is reset. */
const MOST_IN_A_SAMPLE = 8;

/** The samples are a power of two, for their jitter. */
export function samplingOf({ state, quality }: Situation): Record<'window' | 'each', number> {
  const paths = state.paths === 'auto' ? PATHS[quality] : state.paths;
  const window = Math.max(2 ** Math.ceil(Math.log2(1 + paths / MOST_IN_A_SAMPLE)), 4);
  return { window, each: Math.ceil(paths / (window - 1)) };
}

export const reference: Feature = {
  name: 'reference',
  isEnabled: () => false,
  idle({ content, state, isDraft }) {
    if (isDraft) return 'the frame is a draft';
    if (state.switches.indirect === false)
      return 'it traces the triangles of `world.indirect`, which is off';
    if (state.switches.temporal === false)
      return 'its samples are joined by `world.temporal`, which is off';
    if (state.section) return 'a section lets the sky in';
    return content.posing.posed.size > 0 ? 'the world is in motion' : undefined;
  },
  start: ({ kit }) => ({
    prepare: ({ sample }) => [sample > 0],
    sample(stage) {
      const { graph, named, now } = stage;
      if (now().sample === 0 || !named.trees) return {};
      const paths = kit.uniform(graph, 'Paths', () => {
        const { each } = samplingOf(now());
        return { first: each * (now().sample - 1), count: each };
      });
      return addNitsPass(kit, stage, 'view/reference', 'reference/paths.wgsl', { paths });
    },
    details(situation) {
      const { window, each } = samplingOf(situation);
      return { paths: each * (window - 1) };
    },
  }),
};
