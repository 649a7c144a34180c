import type { Command } from 'commander';

import { createProgram } from '../../src/cli/program';
import { describeCommands } from '../../src/main/commands/table';
import { markdownTable, page } from './markdown';

function helpOf(command: Command): string {
  return `\`\`\`\n${command.configureHelp({ helpWidth: 100 }).helpInformation()}\`\`\``;
}

function sectionsOf(parent: Command, words: string): string[] {
  return parent.commands.flatMap((command) => {
    const name = `${words} ${command.name()}`;
    return [`### \`${name}\``, helpOf(command), ...sectionsOf(command, name)];
  });
}

export function commandsPage(): string {
  const program = createProgram();
  return page(
    '# Command reference',
    '[The command line](../command-line.md) and [the editor](../editor.md) explain how these are used.',
    '## Console',
    markdownTable(
      ['Command', 'Does'],
      describeCommands().map(({ usage, summary }) => [`\`${usage}\``, summary]),
    ),
    '## `kiln`',
    helpOf(program),
    ...sectionsOf(program, 'kiln'),
  );
}
