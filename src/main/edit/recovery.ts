/** Finds the work that an editor left unsaved, among whatever lies in the recovery folder. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';

import type { JsonObject } from '../../shared/document/json';
import { rewrite } from '../../shared/document/rewrite/rewrite';
import { parseText } from '../../shared/document/text';
import { withIds } from '../../shared/document/transaction';
import { applyOps } from '../../shared/protocol/edits';
import { isRunning } from '../processes';
import { HEARTBEAT_MS, journalsInUse, removeJournal } from './journal';
import { changeSchema, headerSchema, journalsAmong, recoveryFolder } from './journal-file';
import type { WorldFile } from './world-file';

const SILENT_MS = 6 * HEARTBEAT_MS;

export interface LeftWork {
  readonly journal: string;
  /** When its editor was last alive, in milliseconds since 1970. */
  readonly time: number;
  /** Of the file's text when the work began. */
  readonly fileDigest: string;
  /** The world with every edit that the journal holds whole. */
  readonly text: string;
  readonly replaces: readonly string[];
}

/** Throws if the header is unusable. It stops at the first line that is cut short or damaged. */
function replay(content: string): Pick<LeftWork, 'fileDigest' | 'text' | 'replaces'> {
  const [first, ...lines] = content.split('\n');
  const { fileDigest, text, replaces } = headerSchema.parse(JSON.parse(first));
  const source = { text, written: withIds(parseText('', text) as JsonObject) };
  let { written } = source;
  for (const line of lines) {
    try {
      written = applyOps(written, changeSchema.parse(JSON.parse(line)).ops);
    } catch {
      break;
    }
  }
  return {
    fileDigest,
    replaces,
    text: written === source.written ? text : rewrite(source, written),
  };
}

async function workIn(journal: string, pid: number): Promise<LeftWork | undefined> {
  const facts = await stat(journal);
  const isInUse =
    pid === process.pid
      ? journalsInUse.has(journal)
      : isRunning(pid) && Date.now() - facts.mtimeMs < SILENT_MS;
  if (isInUse || !facts.isFile()) return undefined;
  return { journal, time: facts.mtimeMs, ...replay(await readFile(journal, 'utf8')) };
}

/** The latest first. Files that cannot be used are left alone: a newer Kiln may have written them. */
export async function findLeftWork(file: WorldFile): Promise<LeftWork[]> {
  const names = await readdir(recoveryFolder()).catch(() => []);
  const found: LeftWork[] = [];
  for (const { path, pid } of journalsAmong(names, file.path)) {
    const work = await workIn(path, pid).catch(() => undefined);
    if (work) found.push(work);
  }
  const replaced = new Set(found.flatMap(({ replaces }) => replaces));
  const outdated = found.filter(({ journal }) => replaced.has(basename(journal)));
  const saved = found.filter(({ text }) => text === file.text);
  // In this order, so that no crash leaves a journal without the one that outdates it.
  const needless = new Set([...outdated, ...saved]);
  for (const { journal } of needless) removeJournal(journal);
  return found.filter((work) => !needless.has(work)).sort((a, b) => b.time - a.time);
}
