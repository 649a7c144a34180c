/** The commands for materials' images, patterns and shaders. */
import { join } from 'node:path';

import { canonicalName } from '../../../shared/document/json';
import { Refusal } from '../../../shared/refusal';
import { counted, quoted } from '../../../shared/wording';
import { entryNamed } from '../../open-world';
import { entryName, oneOf, optional, text } from '../arguments';
import { type Answer, type Context, defineCommand, readyView } from '../command';
import { SWITCH_STATES, switchFeature } from './switch';

async function standing(context: Context, pardon: boolean): Promise<Answer> {
  const { materials } = await readyView(context);
  await materials.renew(pardon);
  const { text: summary, data } = await switchFeature(
    context,
    'materials',
    undefined,
    (details) => {
      const { images, shaders, bytes } = details as Record<string, number>;
      return `${counted(images, 'image')}, ${counted(shaders, 'shader')}, ${(bytes / 2 ** 20).toFixed(1)} MB`;
    },
  );
  const { faults, notes, standings } = materials.feed;
  const lines = standings.flatMap(({ file, sliders = [] }) =>
    sliders.map(
      ({ name, min, max, default: value }) => `${file}: ${name}, ${min} to ${max} (${value})`,
    ),
  );
  return {
    text: [summary, ...lines, ...faults, ...notes].join('\n'),
    data: { ...(data as object), programs: standings, faults, notes },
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

  defineCommand({
    name: 'world.materials.attach',
    summary:
      "Checks a PNG, JPEG, WGSL, video or world file, copies it into the world's folder unless it lies there, and prints the name that a material, a screen or an opening can use.",
    args: { path: text },
    async run({ path }, { host }) {
      const { attachToMaterials } = await import('../../materials/files');
      const file = await attachToMaterials(host.files, path);
      return { text: file, data: { file } };
    },
  }),

  defineCommand({
    name: 'world.materials.new-shader',
    summary: 'Writes a commented shader beside the world, and gives it to MATERIAL.',
    args: { material: optional(entryName) },
    async run({ material }, { host }) {
      const { world, files } = host;
      if (material !== undefined) entryNamed(world, 'material', world.document.materials, material);
      const { writeStarter } = await import('../../materials/files');
      const file = await writeStarter(files, material ?? 'material');
      if (material !== undefined)
        host.edit(`New shader for ${quoted(material)}`, [
          { op: 'set', path: ['materials', canonicalName(material), 'shader'], value: { file } },
        ]);
      const path = join(files.folder, file);
      return { text: `edit ${path}`, data: { file, path } };
    },
  }),
];
