#!/usr/bin/env node
import { CommanderError } from 'commander';

import { startSpareWorker } from '../main/bake/start-worker';
import { messageOf, Refusal } from '../shared/refusal';
import { createProgram } from './program';
import { printJson, say } from './terminal';

const [FAILED, WRONG_USAGE] = [1, 2];

function statusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  const message = error instanceof Refusal ? error.message : `kiln failed: ${messageOf(error)}`;
  say(process.env.KILN_TRACE && error instanceof Error ? (error.stack ?? message) : message);
  if (process.argv.includes('--json')) printJson({ error: message });
  return FAILED;
}

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', () => process.exit());

await createProgram()
  .hook('preAction', (_program, chosen) => {
    // An agent's worlds bake in processes of their own.
    const bakes =
      chosen.name() !== 'mcp' && chosen.options.some(({ long }) => long === '--threads');
    if (bakes) startSpareWorker();
  })
  .parseAsync()
  .catch((error: unknown) => (process.exitCode = statusOf(error)));
