/** Finds the work that an editor left unsaved, among whatever lies in the recovery folder. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';

import type { JsonObject } from '../../shared/document/json';
import { readDocument } from '../../shared/document/read';
import { rewrite } from '../../shared/document/rewrite/rewrite';
import { parseText } from '../../shared/document/text';
import { withIds } from '../../shared/document/transaction';
import { applyOps, type Op } from '../../shared/protocol/edits';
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

/** Up to the first line that is cut short, or is no change. */
function changesIn(lines: readonly string[]): (readonly Op[])[] {
  const changes: Op[][] = [];
  try {
    for (const line of lines) changes.push(changeSchema.parse(JSON.parse(line)).ops);
  } catch {
    // Those before it are whole.
  }
  return changes;
}

/** Throws if the header is unusable. It gives a valid world, with every edit before the first damaged line. */
export function replayJournal(content: string): Pick<LeftWork, 'fileDigest' | 'text' | 'replaces'> {
  const [first, ...lines] = content.split('\n');
  const { fileDigest, text, replaces } = headerSchema.parse(JSON.parse(first));
  const source = { text, written: withIds(parseText('', text) as JsonObject) };
  const changes = changesIn(lines);
  const textAfter = (count: number): string | undefined => {
    try {
      const ops = changes.slice(0, count).flat();
      const result = ops.length > 0 ? rewrite(source, applyOps(source.written, ops)) : text;
      readDocument('', result);
      return result;
    } catch {
      return undefined;
    }
  };
  // Damage can leave a line well formed and its world invalid, which a restore would refuse whole.
  let best = textAfter(changes.length);
  for (let [good, bad] = [-1, best ? 0 : changes.length]; bad - good > 1;) {
    const middle = (good + bad) >> 1;
    const found = textAfter(middle);
    if (found) [good, best] = [middle, found];
    else bad = middle;
  }
  if (!best) throw new Error('the journal starts from no valid world');
  return { fileDigest, replaces, text: best };
}

async function workIn(journal: string, pid: number): Promise<LeftWork | undefined> {
  const facts = await stat(journal);
  const isInUse =
    pid === process.pid
      ? journalsInUse.has(journal)
      : isRunning(pid) && Date.now() - facts.mtimeMs < SILENT_MS;
  if (isInUse || !facts.isFile()) return undefined;
  return { journal, time: facts.mtimeMs, ...replayJournal(await readFile(journal, 'utf8')) };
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
