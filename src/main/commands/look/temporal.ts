/** How finely a view draws. */
import { LEAST_RENDER_SCALE } from '../../../shared/document/look/temporal';
import { QUALITIES, type QualityFacts } from '../../../shared/protocol/features';
import { counted } from '../../../shared/wording';
import { number, oneOf, optional } from '../arguments';
import { type Command, defineCommand, readyView } from '../command';
import { lever, wordOr } from '../scene';
import { switchCommand } from './switch';

function describeSampling({ rendered, samples, scale, movingScale }: QualityFacts): string {
  const moving = movingScale < scale ? `, and a scale of ${movingScale} during a drag` : '';
  return `${counted(samples, 'sample')} of ${rendered.width}x${rendered.height} in a still${moving}`;
}

export const temporalCommands: readonly Command[] = [
  switchCommand(
    'temporal',
    'the temporal resolve',
    ({ samples }) => `${counted(samples as number, 'sample')} in a still`,
  ),

  defineCommand({
    name: 'world.render-scale',
    summary:
      "Renders this view's frames at a share of its width and height, and reconstructs the rest. `auto` " +
      'follows the world again, and lets a slow GPU go lower during a drag.',
    args: { scale: optional(wordOr('auto', number(LEAST_RENDER_SCALE, 1))) },
    async run({ scale }, context) {
      const overridden = (await lever(context, 'renderScale', scale)) !== 'auto';
      const facts = await (await readyView(context)).view.qualityFacts();
      return {
        text: `render scale: ${facts.scale}${overridden ? ' in this view' : ''}; ${describeSampling(facts)}`,
        data: { ...facts, overridden },
      };
    },
  }),

  defineCommand({
    name: 'world.quality',
    summary:
      'Sets how much work each feature puts into a frame of this view. With `auto`, the adapter decides.',
    args: { preset: optional(oneOf(['auto', ...QUALITIES])) },
    async run({ preset }, context) {
      const overridden = (await lever(context, 'quality', preset)) !== 'auto';
      const facts = await (await readyView(context)).view.qualityFacts();
      const source = overridden ? ' in this view' : `, to suit this ${facts.adapter} GPU`;
      return {
        text: `quality: ${facts.quality}${source}; ${describeSampling(facts)}`,
        data: { ...facts, overridden },
      };
    },
  }),
];
