import type { Command } from 'commander';

import { readText } from '../../main/files';
import { type HeadlessOptions, runHeadless } from '../headless';
import { print, type Printing, printJson } from '../terminal';

type Options = HeadlessOptions & Printing & { commands?: string; script?: string };

export default async function run(path: string, options: Options, command: Command): Promise<void> {
  const text = options.script === undefined ? options.commands : await readText(options.script);
  if (text === undefined) command.error('error: give the commands with -c "A; B" or --script FILE');
  const results = await runHeadless(path, text, options, options.json ? undefined : print);
  if (options.json) printJson(results.map((result) => result.data));
}
