/** The tools that an agent sees. Nearly all are console commands underneath. */
import { z } from 'zod';

import { describeCommands, unknownCommand } from '../../main/commands/table';
import { LIMITS } from '../../shared/limits';
import { asArgument } from '../../shared/protocol/console-text';
import { QUALITIES } from '../../shared/protocol/features';
import { patchSchema } from '../../shared/protocol/patch';
import { parseSize, SIZE_WANTED } from '../../shared/protocol/picture-size';
import { TEMPLATES } from '../../shared/protocol/workspace';
import { Refusal } from '../../shared/refusal';
import type { Desk, Reply } from './desk';
import { formatHelp } from './format-help';

const MOST_FRAMES = 16;
const MOST_QUESTIONS = 1000;

/** Clients commonly give up on a call after a minute. The status then says that the bake goes on. */
const EDIT_WAIT_SECONDS = 45;

export interface Tool<Input extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  /** Whether it leaves the world and the user's files as they are. */
  readonly readsOnly?: boolean;
  call(desk: Desk, args: z.output<z.ZodObject<Input>>, signal: AbortSignal): Promise<Reply>;
}

function tool<Input extends z.ZodRawShape>(definition: Tool<Input>): Tool {
  return definition;
}

const size = z
  .string()
  .refine((text) => parseSize(text), `must be ${SIZE_WANTED}`)
  .optional();
const vector = z.array(z.number().min(-LIMITS.metres).max(LIMITS.metres)).length(3);
const questions = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).max(MOST_QUESTIONS).default([]);

const json = JSON.stringify;

function commandHelp(prefix: string | undefined): string {
  const commands = describeCommands();
  if (prefix === undefined) return commands.map(({ usage }) => usage).join('\n');
  const found = commands.filter(({ name }) => name.includes(prefix));
  if (found.length === 0) throw unknownCommand(prefix);
  return found.map(({ usage, summary }) => `${usage}\n    ${summary}`).join('\n');
}

export const TOOLS: readonly Tool[] = [
  tool({
    name: 'start',
    description:
      'Opens a world file with no window, in place of any that is open. Edits reach the file only when they are saved.',
    input: {
      world: z.string().describe('The path of a .world.json file.'),
      template: z.enum(TEMPLATES).optional().describe('Makes the file first. It must not exist.'),
      size: size.describe('Of the view, such as "640x360".'),
      quality: z.enum(QUALITIES).optional().describe('Default: what suits the GPU.'),
    },
    call: (desk, { world, template, size, quality }) =>
      desk.start(world, template, {
        ...(size && { size: parseSize(size) }),
        ...(quality && { quality }),
      }),
  }),

  tool({
    name: 'attach',
    description:
      'Works in the editor that the user has running. They see each edit and camera move, and can undo the edits. If several are running, the answer lists them.',
    input: { editor: z.string().optional().describe('Its process id, or the path of its world.') },
    call: (desk, { editor }) => desk.attach(editor),
  }),

  tool({
    name: 'help',
    description:
      'Lists how every console command is typed, or explains those with some text in their names.',
    readsOnly: true,
    input: { command: z.string().optional().describe('Such as "world.add" or "camera".') },
    call: (_desk, { command }) => Promise.resolve({ answers: [commandHelp(command)] }),
  }),

  tool({
    name: 'schema',
    description:
      'Explains one part of the world file, as TypeScript with comments. With no topic, lists the topics.',
    readsOnly: true,
    input: { topic: z.string().optional().describe('Such as "materials", "box" or "twist".') },
    call: async (_desk, { topic }) => ({ answers: [await formatHelp(topic)] }),
  }),

  tool({
    name: 'run',
    description:
      'Runs console commands in order, up to the first that fails; "help" lists them. ";" or a new line ends a command. ' +
      'Arguments are words, quoted strings or JSON, and --json makes an answer JSON. For example: ' +
      'world.add shape prop {"shape": "sphere", "radius": 0.1}; world.wait bakes; world.status; world.export prop.glb; world.save',
    input: { commands: z.string() },
    call: (desk, { commands }, signal) => desk.run(commands, signal),
  }),

  tool({
    name: 'edit',
    description:
      'Changes the world by a JSON Patch, as one undo step. If the result is not valid, nothing changes and the answer says why. ' +
      'It then waits for the bake, and lists any errors and warnings.',
    input: {
      patch: patchSchema,
      label: z.string().optional().describe('What the undo history calls it.'),
    },
    async call(desk, { patch, label }, signal) {
      const command = `world.patch ${json(patch)} ${label === undefined ? '' : asArgument(label)}`;
      const edit = await desk.run(command, signal);
      if (edit.failed) return edit;
      // A creation that cannot be baked fails the wait, but the edit stands, and the status tells of it.
      await desk.run(`world.wait bakes ${EDIT_WAIT_SECONDS}`, signal);
      const status = await desk.run('world.status', signal);
      return { answers: [...edit.answers, ...status.answers] };
    },
  }),

  tool({
    name: 'query',
    description:
      'Asks about the world, in metres. The answer has a line of JSON for each question: first "get", then "points", then "rays".',
    readsOnly: true,
    input: {
      get: questions(z.union([z.int(), z.string()])).describe(
        'Parts of the file, each by a JSON Pointer ("" is all of it), a node\'s id or a placement\'s id.',
      ),
      points: questions(vector).describe(
        'The signed distance to the nearest solid, which is negative inside, with its placement and material.',
      ),
      rays: questions(z.strictObject({ origin: vector, direction: vector })).describe(
        'The first surface along each, or null.',
      ),
    },
    async call(desk, { get, points, rays }, signal) {
      const commands = [
        ...get.map((target) => `world.get ${json(target)}`),
        ...points.map((point) => `world.query ${json(point)}`),
        ...rays.map(
          ({ origin, direction }) => `world.query ray ${json(origin)} ${json(direction)}`,
        ),
      ];
      if (commands.length === 0) throw new Refusal('give at least one of get, points and rays.');
      return desk.run(commands.map((command) => `${command} --json`).join('\n'), signal);
    },
  }),

  tool({
    name: 'capture',
    description:
      'Shows the view as an image, once bakes and light have settled. With "frames", shows the next frames as a window would get them, and how much each differs. ' +
      'Move the camera with the view.camera commands. With no GPU, run "world.indirect off" first, which is far quicker.',
    input: {
      camera: z.string().optional().describe("First takes the pose of one of the world's cameras."),
      size: size.describe('Of a still, such as "1280x720". Default: that of the view.'),
      frames: z.int().min(1).max(MOST_FRAMES).optional().describe('The length of a burst.'),
    },
    async call(desk, { camera, size, frames }, signal) {
      if (size && frames)
        throw new Refusal('a burst has the size of the view, so leave "size" out.');
      return desk.capture(
        camera === undefined ? '' : `view.camera use ${asArgument(camera)}`,
        frames ? `presented ${frames}` : size ? asArgument(size) : '',
        signal,
      );
    },
  }),

  tool({
    name: 'stop',
    description:
      "Closes a world that was started, or lets go of the user's editor, which stays open.",
    input: {
      unsaved: z
        .enum(['save', 'discard'])
        .optional()
        .describe("Needed if a started world has unsaved edits. An editor's are never discarded."),
    },
    call: (desk, { unsaved }) => desk.stop(unsaved),
  }),
];
