/** The one table of commands, behind the editor's console and menus, and `kiln run`. */
import type { CommandHelp } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { quoted, suggestion } from '../../shared/wording';
import { optional, text } from './arguments';
import { arrangeCommands } from './arrange';
import { auditCommand } from './audit';
import { budget } from './budget';
import { clipboardCommands } from './clipboard';
import { type Command, defineCommand } from './command';
import { editCommands } from './edit';
import { exportCommand } from './export';
import { fileCommands } from './file';
import { flagCommands } from './flags';
import { fixedQueryCommands } from './fixed-query';
import { historyCommands } from './history';
import { patchCommand } from './patch';
import { playCommands } from './play';
import { queryCommands } from './query';
import { statusCommand } from './status';
import { storeCommand } from './store';
import { samplerCommand } from './sampler';
import { viewCommands } from './view-table';
import { worldCommands } from './world';

const help = defineCommand({
  name: 'help',
  summary: 'Lists the commands, or explains one. Any command answers in JSON if given `--json`.',
  args: { command: optional(text), verb: optional(text) },
  run({ command, verb }) {
    const asked = [command, verb].filter(Boolean).join(' ');
    const listed = describeCommands().filter(({ name }) => name.startsWith(asked));
    if (listed.length === 0) throw unknownCommand(asked);
    const entries = listed.map(
      ({ usage, summary }) => `${usage}\n    ${summary.replaceAll('`', '')}`,
    );
    return { text: entries.join('\n'), data: listed };
  },
});

export const COMMANDS: readonly Command[] = [
  help,
  statusCommand,
  ...fileCommands,
  exportCommand,
  ...editCommands,
  patchCommand,
  ...clipboardCommands,
  ...arrangeCommands,
  ...flagCommands,
  ...historyCommands,
  ...worldCommands,
  ...playCommands,
  samplerCommand,
  ...queryCommands,
  ...fixedQueryCommands,
  auditCommand,
  budget,
  storeCommand,
  ...viewCommands,
];

export function unknownCommand(name: string): Refusal {
  const names = COMMANDS.map((command) => command.name);
  return new Refusal(`unknown command ${quoted(name)}. ${suggestion(name, names)}`);
}

export function describeCommand({ name, summary, args }: Command): CommandHelp {
  const described = Object.entries(args).map(([key, { optional, choices = [] }]) => ({
    name: key.toUpperCase(),
    optional: optional === true,
    choices,
  }));
  const words = described.map((argument, i) => {
    const { repeats, otherwise = [] } = Object.values(args)[i];
    const word =
      (argument.choices.concat(otherwise).join('|') || argument.name) + (repeats ? '…' : '');
    return argument.optional ? `[${word}]` : word;
  });
  return { name, summary, usage: [name, ...words].join(' '), args: described };
}

export function describeCommands(): CommandHelp[] {
  return COMMANDS.map(describeCommand);
}
