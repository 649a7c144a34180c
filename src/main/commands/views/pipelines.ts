/** The commands for shader panes. */
import { join } from 'node:path';

import { canonicalName } from '../../../shared/document/json';
import { LARGEST_PICTURE } from '../../../shared/protocol/messages';
import { Refusal } from '../../../shared/refusal';
import { counted, quoted, rounded } from '../../../shared/wording';
import { STARTER_PANE } from '../../paths';
import { add } from '../add';
import { number, oneOf, optional, text } from '../arguments';
import { type Answer, type Context, defineCommand, readyView, settledView } from '../command';

const coordinate = optional(number(0, LARGEST_PICTURE));

async function standing(
  context: Context,
  pardon: boolean,
): Promise<Answer & { data: { faults: readonly string[] } }> {
  const { materials } = await readyView(context);
  await materials.renew(pardon);
  const { faults, notes, shaders } = materials.faces;
  const programs = shaders.standings;
  const lines = programs.flatMap(({ file, sliders, fault }) => [
    `${file}: ${!fault ? 'in use' : sliders ? 'broken, so an earlier version is in use' : 'broken'}`,
    ...(sliders ?? []).map(
      ({ name, min, max, default: value }) => `  ${name}, ${min} to ${max} (${value})`,
    ),
  ]);
  return {
    text: [counted(programs.length, 'shader pane file'), ...lines, ...faults, ...notes].join('\n'),
    data: { ...{ programs, notes }, faults },
  };
}

export const pipelineCommands = [
  defineCommand({
    name: 'pipeline.status',
    summary: "Says how each shader pane's file stands, with its sliders.",
    args: {},
    run: (_args, context) => standing(context, false),
  }),

  defineCommand({
    name: 'pipeline.reload',
    summary:
      'Reads the files of shader panes and screens again, and fails if one is broken. A broken pane keeps what it had.',
    args: {},
    async run(_args, context) {
      context.host.refreshFiles();
      await context.host.far.reload();
      const answer = await standing(context, true);
      if (answer.data.faults.length > 0) throw new Refusal(answer.data.faults.join('\n'));
      return answer;
    },
  }),

  defineCommand({
    name: 'pipeline.restart',
    summary: 'Empties all that shader panes feed back, and sets the clock to 0.',
    args: {},
    async run(_args, context) {
      await (await readyView(context)).view.restartPanes();
      return { text: 'restarted', data: null };
    },
  }),

  defineCommand({
    name: 'pipeline.pointer',
    summary:
      'Puts the pointer over a pixel of the view, for the shader pane that is there. With no argument, takes it away.',
    args: { x: coordinate, y: coordinate, button: optional(oneOf(['up', 'down'])) },
    async run({ x, y, button }, context) {
      if (x !== undefined && y === undefined) throw new Refusal('a pixel needs X and Y');
      const { view } = await settledView(context);
      await view.viewsFacts();
      const pointer = await view.point(x === undefined ? null : [x, y!], button === 'down');
      const place = pointer?.at.map((part) => rounded(part)).join(', ');
      return {
        text: pointer ? `pane ${quoted(pointer.pane)} at ${place}` : 'over no shader pane',
        data: pointer,
      };
    },
  }),

  defineCommand({
    name: 'pipeline.new',
    summary: 'Writes a commented shader beside the world, and adds a shader pane that has it.',
    args: { name: text },
    async run({ name }, { host }) {
      if (Object.hasOwn(host.world.document.shaderPanes ?? {}, canonicalName(name)))
        throw new Refusal(`there is a shader pane named ${quoted(name)} already`);
      const { writeStarter } = await import('../../materials/files');
      const file = await writeStarter(host.files, name, STARTER_PANE);
      add(host, `Add shader pane ${quoted(name)}`, ['shaderPanes'], { file }, name);
      const path = join(host.files.folder, file);
      return { text: `edit ${path}`, data: { file, path } };
    },
  }),
];
