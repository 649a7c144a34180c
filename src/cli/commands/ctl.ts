import type { Command } from 'commander';

import { chooseEditor, describeEditor, findEditors, runInEditor } from '../../main/control/client';
import { readText } from '../../main/files';
import { asArgument, parseConsoleText } from '../../shared/protocol/console-text';
import { Refusal } from '../../shared/refusal';
import { answer, print, type Printing, printJson, say } from '../terminal';

interface Options extends Printing {
  readonly commands?: string;
  readonly script?: string;
  readonly editor?: string;
  readonly list?: boolean;
}

/** The shell has split the words already, so each must stay one argument. */
function asOneArgument(word: string): string {
  try {
    const [token] = parseConsoleText(`command ${word}`)[0].slice(1);
    if (token?.text === word) return word;
  } catch {
    // What starts like a string or like JSON, and is neither, is text.
  }
  return asArgument(word);
}

/** One word alone is console text, so that `kiln ctl "A; B"` does what it looks like. */
export function textOfWords(words: readonly string[]): string {
  return words.length === 1 ? words[0] : words.map(asOneArgument).join(' ');
}

async function list(options: Printing): Promise<void> {
  const { editors, notes } = await findEditors();
  notes.forEach(say);
  answer(
    options,
    editors.map(describeEditor).join('\n') || 'no editor is running',
    editors.map(({ card, world = null }) => ({ pid: card.pid, world })),
  );
}

export default async function ctl(
  words: string[],
  options: Options,
  command: Command,
): Promise<void> {
  const { commands, script, json } = options;
  if ([words[0], commands, script, options.list].filter((way) => way !== undefined).length !== 1)
    command.error('error: give a command, or else one of -c "A; B", --script FILE and --list');
  if (options.list) return list(options);
  const text = script === undefined ? (commands ?? textOfWords(words)) : await readText(script);
  const { card } = await chooseEditor(options.editor, '--editor');
  const results = await runInEditor(card, text, {
    onResult: (result) => result.ok && !json && print(result.text),
  });
  const failure = results.find((result) => !result.ok);
  if (failure) throw new Refusal(failure.text);
  if (json) printJson(results.map((result) => result.data));
}
