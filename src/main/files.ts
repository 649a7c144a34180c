/** Reading and writing users' files, with failures put as refusals that name the file. */
import { lstatSync } from 'node:fs';
import { access, constants, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';

import writeFileAtomic from 'write-file-atomic';

import { LIMITS } from '../shared/limits';
import type { Folder } from '../shared/protocol/messages';
import { messageOf, Refusal } from '../shared/refusal';

export function causeOf(error: unknown): string {
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
    return 'it is not UTF-8 text. Save it again as UTF-8';
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

/** Drops a byte-order mark. */
export function readText(path: string): Promise<string> {
  return decodeFile(path, false);
}

/** Keeps a byte-order mark, for a file that will be written again. */
export function readTextWithMark(path: string): Promise<string> {
  return decodeFile(path, true);
}

async function decodeFile(path: string, ignoreBOM: boolean): Promise<string> {
  try {
    const facts = await stat(path);
    if (!facts.isFile()) throw new Error('it is not a file');
    if (facts.size > LIMITS.fileBytes)
      throw new Error(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MB`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM }).decode(await readFile(path));
  } catch (error) {
    throw new Refusal(`${path}: cannot be read: ${causeOf(error)}`);
  }
}

export async function readFolder(path: string): Promise<Folder> {
  try {
    const entries = (await readdir(path, { withFileTypes: true })).filter(
      ({ name }) => !name.startsWith('.'),
    );
    const names = (folders: boolean): string[] =>
      entries
        .filter((entry) => entry.isDirectory() === folders)
        .map(({ name }) => name)
        .sort();
    return { path: join(path, sep), folders: names(true), files: names(false) };
  } catch (error) {
    throw new Refusal(`${path}: cannot be read: ${causeOf(error)}`);
  }
}

/** Replacing a file asks only for its folder's permission, and would pass over its own. */
async function refuseReadOnly(path: string): Promise<void> {
  const facts = await stat(path).catch(() => undefined);
  if (!facts) return;
  if (!facts.isFile()) throw new Error('it is not a file');
  if ((facts.mode & 0o222) === 0) throw new Error('it is read-only');
  await access(path, constants.W_OK);
}

/**
 * For a file whose name Kiln makes up, beside one that the user names. A link there may have come with a
 * stranger's world, and would lead the write anywhere.
 */
export function refuseLink(path: string): void {
  let isLink = false;
  try {
    isLink = lstatSync(path).isSymbolicLink();
  } catch {
    // Nothing is there, or the write will say why not.
  }
  if (isLink)
    throw new Refusal(
      `${path}: cannot be written: it is a link. Remove it, or choose another name`,
    );
}

export interface FileContent {
  readonly path: string;
  readonly blocks: Iterable<Uint8Array>;
}

/** @param beforeReplacing If it fails, the file stays as it was. */
async function writeBlocks(
  { path, blocks }: FileContent,
  beforeReplacing?: (draft: string) => Promise<void>,
): Promise<void> {
  try {
    await refuseReadOnly(path);
    // The library writes once and ignores the count, so a disk that fills up would cut the file
    // short. `writeFile` goes on until it has written all, or fails.
    const fill = (draft: string): Promise<void> =>
      writeFile(draft, blocks).then(() => beforeReplacing?.(draft));
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- It awaits the hook.
    await writeFileAtomic(path, '', { tmpfileCreated: fill });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${path}: cannot be written: ${causeOf(error)}`);
  }
}

/** The file is whole or untouched. It keeps its mode, and a link to it stays a link. */
export function writeBytes(path: string, bytes: Uint8Array): Promise<void> {
  return writeBlocks({ path, blocks: [bytes] });
}

/** As `writeBytes`, but none is replaced until all are drafted. Gives their bytes together. */
export async function writeTogether(
  files: AsyncIterator<FileContent> | Iterator<FileContent>,
): Promise<number> {
  const first = await files.next();
  let bytes = 0;
  if (first.done) return bytes;
  await writeBlocks(first.value, async (draft) => {
    bytes = (await stat(draft)).size + (await writeTogether(files));
  });
  return bytes;
}
