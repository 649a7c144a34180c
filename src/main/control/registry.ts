/** The cards that running editors leave in Kiln's folder, by which the same user's commands find them. */
import { lstatSync, rmdirSync, rmSync } from 'node:fs';
import { chmod, mkdir, readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';

import { homeFolder } from '../home';

const cardSchema = z.object({ pid: z.int().min(1), socket: z.string(), secret: z.hex().min(32) });

export type Card = z.output<typeof cardSchema>;

export function cardFolder(): string {
  return join(homeFolder(), 'editors');
}

/** Gives its path. */
export async function leaveCard(card: Card): Promise<string> {
  const folder = cardFolder();
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await chmod(folder, 0o700);
  const path = join(folder, `${card.pid}.json`);
  await writeFileAtomic(path, JSON.stringify(card), { mode: 0o600, fsync: false });
  return path;
}

/** By their paths. Any other file in the folder is passed over. */
export async function readCards(): Promise<[string, Card][]> {
  const folder = cardFolder();
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^\d+\.json$/.test(name));
  const read = (path: string): Promise<[string, Card][]> =>
    readFile(path, 'utf8')
      .then((text): [string, Card][] => [[path, cardSchema.parse(JSON.parse(text))]])
      .catch(() => []);
  const cards = await Promise.all(names.map((name) => read(join(folder, name))));
  return cards.flat().sort(([, a], [, b]) => a.pid - b.pid);
}

/** Takes away the card, its socket, and the socket's folder if that leaves it empty. It never fails. */
export function removeCard(path: string | undefined, { socket }: Card): void {
  try {
    if (path !== undefined) rmSync(path, { force: true });
    if (process.platform === 'win32') return;
    if (lstatSync(socket, { throwIfNoEntry: false })?.isSocket()) rmSync(socket);
    rmdirSync(dirname(socket));
  } catch {
    // What is left does no harm, and the next search passes over it.
  }
}
