import { describeFault, type ShaderStatus } from '../../shared/protocol/shaders';
import { Refusal } from '../../shared/refusal';
import { optional, text } from './arguments';
import { type Answer, defineCommand, readyView } from './command';

function answerFor(status: ShaderStatus): Answer {
  const { recompiled, kept, faults, overridden, folder } = status;
  const listed = (label: string, files: readonly string[]): string[] =>
    files.length > 0 ? [`${label}: ${files.join(', ')}`] : [];
  const lines = [
    ...(recompiled.length + kept.length === 0 ? ['unchanged'] : []),
    ...listed('recompiled', recompiled),
    ...listed('kept as they were', kept),
    ...faults.map(describeFault),
    ...listed('overridden', overridden),
    `override folder: ${folder}`,
  ];
  return { text: lines.join('\n'), data: status };
}

export const shaderCommands = [
  defineCommand({
    name: 'world.shaders.reload',
    summary:
      'Recompiles the programs whose files have changed, and fails if one cannot be. ' +
      'Files in DIR take the place of all others until Kiln stops.',
    args: { dir: optional(text) },
    async run({ dir }, context) {
      const status = await (await readyView(context)).shaders.reload(dir);
      const answer = answerFor(status);
      if (status.faults.length > 0) throw new Refusal(answer.text);
      return answer;
    },
  }),

  defineCommand({
    name: 'world.shaders.status',
    summary:
      'Says what the last reload compiled and kept, with any faults, and which shaders are overridden.',
    args: {},
    run: async (_args, context) => answerFor((await readyView(context)).shaders.status),
  }),

  defineCommand({
    name: 'world.shaders.override',
    summary:
      'Copies a shader, such as `display/tone.wgsl`, into the override folder, where it can be edited.',
    args: { file: text },
    async run({ file }, context) {
      const { shaders } = await readyView(context);
      const path = await shaders.override(file);
      return { text: `edit ${path}`, data: { path } };
    },
  }),

  defineCommand({
    name: 'world.shaders.revert',
    summary: "Deletes a shader's copy in the override folder, and goes back to Kiln's own.",
    args: { file: text },
    run: async ({ file }, context) =>
      answerFor(await (await readyView(context)).shaders.revert(file)),
  }),
];
