/** Where a world's files may lie, and reading one. */
import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

import { extensionOf, FILE_KINDS, type FileKind } from '../../shared/assets/recipes';
import { FILE_LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { causeOf } from '../files';

export interface Content {
  /** In shared memory. */
  readonly bytes: Uint8Array;
  readonly hash: string;
  readonly extension: string;
}

/**
 * A world that was saved on Windows may have backslashes. There two at the start would name another
 * machine, which the mere check of the path would log in to, so they count as one.
 */
export function pathOfName(folder: string, name: string): string {
  return resolve(folder, name.replace(/[\\/]+/g, '/'));
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** With every link resolved. What is not there yet lies where it would be made. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

export function isAllowed(path: string, folders: readonly string[]): boolean {
  const real = realPathOf(path);
  return folders.some((folder) => isWithin(realPathOf(folder), real));
}

/** A refusal gives the cause alone. */
export function readContent(path: string, kind: FileKind): Content {
  const extension = extensionOf(path);
  if (!FILE_KINDS[kind].some((each) => each === extension)) {
    const endings = new Intl.ListFormat('en-GB', { type: 'disjunction' });
    throw new Refusal(
      `its name must end in ${endings.format(FILE_KINDS[kind].map((each) => `.${each}`))}`,
    );
  }
  try {
    const facts = statSync(path);
    if (!facts.isFile()) throw new Error('it is not a file');
    const most = FILE_LIMITS.bytes[kind] / 1024;
    if (facts.size > 1024 * most)
      throw new Error(`it is larger than ${most < 1024 ? `${most} KB` : `${most / 1024} MB`}`);
    const read = readFileSync(path);
    const bytes = new Uint8Array(new SharedArrayBuffer(read.length));
    bytes.set(read);
    return { bytes, extension, hash: createHash('sha256').update(read).digest('hex') };
  } catch (error) {
    throw new Refusal(`cannot be read: ${causeOf(error)}`);
  }
}

/** Tells one reading of a file from another: by its content, or by why it has none. */
export function markOf(content: Content | string): string {
  return typeof content === 'string' ? content : content.hash;
}
