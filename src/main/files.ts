/** Reading and writing users' files, with failures put as refusals that name the file. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';

import writeFileAtomic from 'write-file-atomic';

import { LIMITS } from '../shared/limits';
import type { Folder } from '../shared/protocol/messages';
import { messageOf, Refusal } from '../shared/refusal';

function causeOf(error: unknown): string {
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
    return 'it is not UTF-8 text. Save it again as UTF-8';
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

/** Drops a byte-order mark. */
export async function readText(path: string): Promise<string> {
  try {
    const facts = await stat(path);
    if (!facts.isFile()) throw new Error('it is not a file');
    if (facts.size > LIMITS.fileBytes)
      throw new Error(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MB`);
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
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

/** The file is whole or untouched. */
export async function writeBytes(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  } catch (error) {
    throw new Refusal(`${path}: cannot be written: ${causeOf(error)}`);
  }
}
