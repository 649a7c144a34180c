/** Ambient occlusion:  surfaces ─► pyramid ─► estimate ─► filter ─► `opennesses` */
import { LIMITS } from '../../../shared/limits';
import type { Quality } from '../../../shared/protocol/features';
import type { TextureHandle } from '../../gpu/graph/handles';
import { type Feature, type FeatureStage, LIT_VIEWS, type Situation } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';

/** The shaders' overrides: the tile's side, the slices for each pixel, and the taps on each side of one. */
const SEARCHES = {
  low: { AO_SIDE: 3, AO_SLICES: 1, AO_STEPS: 3 },
  medium: { AO_SIDE: 4, AO_SLICES: 1, AO_STEPS: 4 },
  high: { AO_SIDE: 4, AO_SLICES: 2, AO_STEPS: 4 },
  ultra: { AO_SIDE: 4, AO_SLICES: 3, AO_STEPS: 6 },
} satisfies Record<Quality, Named>;

/** Of the picture's height: the search's reach where no radius is given, and the most that one may take. */
const SHARES = { automatic: 0.15, most: 0.5 };

/** Likewise, in the spacings of the probes of bounced light. */
const AUTOMATIC_SPACINGS = 0.7;

/** What `ao/pyramid.wgsl` calls its levels. */
const LEVELS = ['everyPixel', 'everySecond', 'everyFourth', 'everyEighth'];

function addOcclusion(kit: Kit, { graph, named, now }: FeatureStage): Named {
  const { targets, rendered, quality, content, state } = now();
  const { radius, strength } = content.look.scene.render.ao;
  const texture = (label: string, format: GPUTextureFormat, mipLevelCount = 1): TextureHandle =>
    graph.createTexture(label, {
      ...targets.shape(format, GPUTextureUsage.STORAGE_BINDING),
      mipLevelCount,
    });
  const depths = texture('depths', 'r32float', LEVELS.length);
  const [estimates, opennesses] = [
    texture('estimates', 'rg32uint'),
    texture('opennesses', 'r32float'),
  ];
  const occluding = kit.uniform(graph, 'Occluding', {
    radius: radius ?? LIMITS.metres,
    share: radius === undefined ? SHARES.automatic : SHARES.most,
    spacings: radius === undefined ? AUTOMATIC_SPACINGS : LIMITS.metres,
    strength,
  });
  const add = (step: string, own: Named): void =>
    kit.compute(graph, `view/ao/${step}`, `ao/${step}.wgsl`, [
      {
        named: { ...named, ...SEARCHES[quality], occluding, ...own },
        workgroups: tilesOf(rendered),
      },
    ]);

  add('pyramid', Object.fromEntries(LEVELS.map((name, mip) => [name, { texture: depths, mip }])));
  add('estimate', { depths, estimatesOut: estimates });
  add('filter', { estimates, opennessesOut: opennesses });
  if (state.debugView !== 'ao') return { opennesses };
  const diagnosis = texture('diagnosis', 'rgba8unorm');
  add('diagnose', { opennesses, diagnosisOut: diagnosis });
  return { opennesses, diagnosis };
}

function detailsOf({ content, quality }: Situation): Record<string, unknown> {
  const { radius = null, strength } = content.look.scene.render.ao;
  const { AO_SLICES, AO_STEPS } = SEARCHES[quality];
  return { radius, strength, taps: 2 * AO_SLICES * AO_STEPS };
}

export const ao: Feature = {
  name: 'ao',
  gives: ['opennesses'],
  views: [...LIT_VIEWS, 'ao'],
  isEnabled: ({ content }) => content.look.scene.render.ao.enabled,
  idle: ({ content }) =>
    content.look.scene.render.ao.strength === 0 ? 'its strength is zero' : undefined,
  start: ({ kit }) => ({ sample: (stage) => addOcclusion(kit, stage), details: detailsOf }),
};
