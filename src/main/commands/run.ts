import { resolve } from 'node:path';

import { parseConsoleText, type Token } from '../../shared/protocol/console-text';
import type { CommandResult } from '../../shared/protocol/messages';
import { messageOf, Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import type { Command, Context } from './command';
import { COMMANDS, describeCommand, unknownCommand } from './table';

/** A command with its arguments read, ready to run. */
interface Call {
  readonly command: Command;
  readonly args: Record<string, unknown>;
  readonly json: boolean;
}

function misuse(command: Command, cause: string): Refusal {
  const forms = COMMANDS.filter(
    ({ name }) => name === command.name || name.startsWith(`${command.name} `),
  );
  const usages = forms.map((form) => `usage: ${describeCommand(form).usage}`);
  return new Refusal([`${command.name}: ${cause}`, ...usages].join('\n'));
}

function callOf(typed: readonly Token[]): Call {
  const tokens = typed.filter((token) => !(token.isWord && token.text === '--json'));
  const named = (words: number): Command | undefined => {
    const name = tokens.slice(0, words).map((token) => token.text.toLowerCase());
    return COMMANDS.find((command) => command.name === name.join(' '));
  };
  const command = named(2) ?? named(1);
  if (!command) throw unknownCommand(typed[0].text);

  const given = tokens.slice(command.name.split(' ').length);
  const wanted = Object.entries(command.args);
  const args = wanted.map(([key, argument], i): [string, unknown] => {
    const read = (token: Token): unknown => {
      const value = argument.read(token);
      if (value !== undefined) return value;
      throw misuse(
        command,
        `${key.toUpperCase()} must be ${argument.wanted}, not ${quoted(token.text)}`,
      );
    };
    if (i < given.length)
      return [key, argument.repeats ? given.slice(i).flatMap(read) : read(given[i])];
    if (!argument.optional) throw misuse(command, `${key.toUpperCase()} is missing`);
    return [key, undefined];
  });
  // After the others, so that a mistyped word is named, and not what follows it.
  if (given.length > wanted.length && !wanted.at(-1)?.[1].repeats)
    throw misuse(command, `did not expect ${quoted(given[wanted.length].text)}`);
  return { command, args: Object.fromEntries(args), json: tokens.length < typed.length };
}

function located(args: Call['args'], { folder }: Context): Call['args'] {
  if (folder === undefined) return args;
  const paths = ['path', 'dir'].filter((key) => typeof args[key] === 'string');
  return {
    ...args,
    ...Object.fromEntries(paths.map((key) => [key, resolve(folder, args[key] as string)])),
  };
}

/**
 * Reads all of the text first, so that a slip in its last command runs none. Then runs the commands
 * in order, up to and including the first that fails.
 * @param signal Once it has aborted, no further command starts.
 */
export async function runCommands(
  text: string,
  context: Context,
  onResult?: (result: CommandResult) => void,
  signal?: AbortSignal,
): Promise<CommandResult[]> {
  const results: CommandResult[] = [];
  const report = (result: CommandResult): void => {
    results.push(result);
    onResult?.(result);
  };
  try {
    for (const { command, args, json } of parseConsoleText(text).map(callOf)) {
      signal?.throwIfAborted();
      const { text: answer, data } = await command.run(located(args, context), context);
      report({ ok: true, text: json ? JSON.stringify(data) : answer, data });
    }
  } catch (error) {
    report({ ok: false, text: messageOf(error) });
  }
  return results;
}
