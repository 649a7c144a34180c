/**
 * A journal is lines of JSON: a header with the whole text that the edits start from, and then a
 * line for each change. It needs nothing of the world's file, which may have changed since.
 * Its name is `WORLD-PID-RANDOM.journal`, where WORLD is a digest of the file's real path.
 */
import { createHash, randomBytes } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { z } from 'zod';

import { opsSchema } from '../../shared/document/transaction';
import { homeFolder } from '../home';

export const JOURNAL_VERSION = 1;

export const headerSchema = z.object({
  kilnJournal: z.literal(JOURNAL_VERSION),
  /** For a person who looks through the folder. */
  world: z.string(),
  /** Of the file's text when the journal began. */
  fileDigest: z.string(),
  text: z.string(),
  /** The names of journals whose work this one holds too. A crash may have left them behind. */
  replaces: z.array(z.string()).default([]),
});

export const changeSchema = z.object({ ops: opsSchema });

export function recoveryFolder(): string {
  return join(homeFolder(), 'recovery');
}

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function prefixOf(world: string): string {
  let real = resolve(world);
  try {
    real = realpathSync(world);
  } catch {
    // The file has been deleted, and its work matters all the more.
  }
  return digestOf(real).slice(0, 24);
}

export function newJournalPath(world: string): string {
  const name = `${prefixOf(world)}-${process.pid}-${randomBytes(6).toString('hex')}.journal`;
  return join(recoveryFolder(), name);
}

/** Those of these file names that are the world's journals, each with the process that wrote it. */
export function journalsAmong(
  names: readonly string[],
  world: string,
): { path: string; pid: number }[] {
  const pattern = new RegExp(`^${prefixOf(world)}-([1-9]\\d*)-[0-9a-f]+\\.journal$`);
  return names.flatMap((name) => {
    const pid = pattern.exec(name)?.[1];
    return pid ? [{ path: join(recoveryFolder(), name), pid: Number(pid) }] : [];
  });
}
