/** The commands for materials' images, patterns and shaders. */
import { Refusal } from '../../../shared/refusal';
import { counted } from '../../../shared/wording';
import { oneOf, optional } from '../arguments';
import { type Answer, type Context, defineCommand, readyView } from '../command';
import { SWITCH_STATES, switchFeature } from './switch';

async function standing(context: Context, pardon: boolean): Promise<Answer> {
  const { materials } = await readyView(context);
  await materials.renew(pardon);
  const { text, data } = await switchFeature(context, 'materials', undefined, (details) => {
    const { images, shaders, bytes } = details as Record<string, number>;
    return `${counted(images, 'image')}, ${counted(shaders, 'shader')}, ${(bytes / 2 ** 20).toFixed(1)} MB`;
  });
  const { faults, notes, sliders } = materials.feed;
  const lines = sliders.flatMap(([file, all]) =>
    all.map(
      ({ name, min, max, default: value }) => `${file}: ${name}, ${min} to ${max} (${value})`,
    ),
  );
  return {
    text: [text, ...lines, ...faults, ...notes].join('\n'),
    data: { ...(data as object), sliders: Object.fromEntries(sliders), faults, notes },
  };
}

export const materialCommands = [
  defineCommand({
    name: 'world.materials',
    summary:
      "Switches materials' images, patterns and shaders in this view. With no argument, says how they stand, with each shader's sliders and any broken file.",
    args: { state: optional(oneOf(SWITCH_STATES)) },
    async run({ state }, context) {
      if (state) await switchFeature(context, 'materials', state);
      return standing(context, false);
    },
  }),

  defineCommand({
    name: 'world.materials.reload',
    summary:
      "Reads the world's files again, tries any shader that has lost the GPU, and fails if a material's file is broken.",
    args: {},
    async run(_args, context) {
      context.host.refreshFiles();
      const answer = await standing(context, true);
      const { faults } = answer.data as { faults: string[] };
      if (faults.length > 0) throw new Refusal(faults.join('\n'));
      return answer;
    },
  }),
];
