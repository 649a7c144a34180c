/** The commands that join the open world to its file. */
import { TEMPLATES } from '../../shared/protocol/workspace';
import { counted } from '../../shared/wording';
import { oneOf, optional, text } from './arguments';
import { type Answer, type Context, defineCommand } from './command';

function loaded(verb: string, { host }: Context): Answer {
  const { path, placed } = host.world;
  const creations = host.bakery.bakes.creations.size;
  return {
    text: `${verb} ${path}: ${counted(creations, 'creation')}, ${counted(placed.length, 'placement')}`,
    data: { path, creations, placements: placed.length },
  };
}

function saved({ host }: Context): Answer {
  const { path } = host.world;
  return { text: `saved ${path}`, data: { path } };
}

export const fileCommands = [
  defineCommand({
    name: 'world.new',
    summary:
      'Starts an untitled world from a template. Its first save needs a PATH. Unsaved edits need `save` or `discard`.',
    args: { template: oneOf(TEMPLATES), unsaved: optional(oneOf(['save', 'discard'])) },
    async run({ template, unsaved }, { host }) {
      await host.create(template, unsaved);
      return { text: `started a new ${template}`, data: { template } };
    },
  }),

  defineCommand({
    name: 'world.open',
    summary:
      'Opens a world file. If it is refused, the open world stays. Unsaved edits need `save` or `discard`.',
    args: { path: text, unsaved: optional(oneOf(['save', 'discard'])) },
    async run({ path, unsaved }, context) {
      await context.host.open(path, unsaved);
      return loaded('opened', context);
    },
  }),

  defineCommand({
    name: 'world.reload',
    summary:
      'Reads the world file again, as an undo step, and bakes the creations that changed. Unsaved edits need `discard`.',
    args: { unsaved: optional(oneOf(['discard'])) },
    async run({ unsaved }, context) {
      await context.host.reload(unsaved);
      return loaded('reloaded', context);
    },
  }),

  defineCommand({
    name: 'world.save',
    summary:
      "Saves the world, changing only the lines that were edited. With PATH, that is the world's file from then on.",
    args: { path: optional(text) },
    async run({ path }, context) {
      await context.host.save(path);
      return saved(context);
    },
  }),

  defineCommand({
    name: 'world.resolve',
    summary:
      'Settles a file that changed under unsaved edits: `mine` saves over it, and `theirs` loads it as an undo step.',
    args: { winner: oneOf(['mine', 'theirs']) },
    async run({ winner }, context) {
      const { host } = context;
      await (winner === 'mine' ? host.save(undefined, 'overwrite') : host.reload('discard'));
      return winner === 'mine' ? saved(context) : loaded('reloaded', context);
    },
  }),

  defineCommand({
    name: 'world.recover',
    summary:
      'In the editor, restores the work that was left unsaved when Kiln last stopped, as an undo step; or discards it.',
    args: { choice: optional(oneOf(['restore', 'discard'])) },
    async run({ choice = 'restore' }, { host }) {
      const offer = await host.recover(choice);
      const restored = choice === 'restore';
      const caution = offer.fileChanged
        ? '. The file has changed since, and undo goes back to it'
        : '';
      return {
        text: restored ? `recovered the unsaved work${caution}` : 'discarded the unsaved work',
        data: { restored, ...offer },
      };
    },
  }),

  defineCommand({
    name: 'world.dismiss',
    summary: "Closes the editor's question about unsaved edits or a failed save, and does nothing.",
    args: {},
    run(_args, { host }) {
      host.dismissPrompt();
      return { text: 'dismissed', data: null };
    },
  }),
];
