/** Bringing files into a world's folder. Nothing that is there is ever replaced. */
import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';

import { kindOfFile } from '../../shared/assets/recipes';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { causeOf } from '../files';
import { withFilesOfWorlds } from './far-files';
import { isWithin, pathOfName } from './named-file';
import type { NamedFiles } from './named-files';

async function areSame(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([stat(a), stat(b)]);
  if (!first.isFile() || !second.isFile() || first.size !== second.size) return false;
  return (await readFile(a)).equals(await readFile(b));
}

async function copy(from: string, to: string): Promise<void> {
  try {
    await mkdir(dirname(to), { recursive: true });
    await copyFile(from, to, constants.COPYFILE_EXCL);
  } catch (error) {
    throw new Refusal(`${from}: cannot be copied to ${to}: ${causeOf(error)}`);
  }
}

/** The name by which the world can use a file. One that lies elsewhere is copied in. */
export async function bringIn(files: NamedFiles, path: string): Promise<string> {
  if (isWithin(files.folder, path) && files.allows(path))
    return relative(files.folder, path).replaceAll(sep, '/');
  const { name: stem, ext } = parse(path);
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem + ext : `${stem}-${number}${ext}`;
    const target = join(files.folder, name);
    if (!existsSync(target)) await copy(path, target);
    else if (!files.allows(target) || !(await areSame(path, target))) continue;
    return name;
  }
}

/**
 * Makes every name that works from one folder work from another, by copying files there. Another world
 * takes its own files along. It refuses before it has copied any, if a name cannot.
 * @param saved The path of a world that the caller is about to write, which needs no copy.
 * @returns Takes the copies away again.
 */
export async function carryFiles(
  names: readonly string[],
  from: NamedFiles,
  to: NamedFiles,
  saved?: string,
): Promise<() => Promise<void>> {
  const wanted = new Map<string, string>();
  const isSaved = (name: string): boolean =>
    saved !== undefined && pathOfName(to.folder, name) === resolve(saved);
  for (const name of await withFilesOfWorlds(names, from, isSaved)) {
    if (!kindOfFile(name)) continue;
    const [source, target] = [pathOfName(from.folder, name), pathOfName(to.folder, name)];
    if (!existsSync(source) || !from.allows(source)) continue;
    const isThere = existsSync(target);
    if (isThere && to.allows(target) && (source === target || (await areSame(source, target))))
      continue;
    if (isAbsolute(name) || !isWithin(to.folder, target) || !to.allows(target)) {
      throw new Refusal(
        `file ${quoted(name)} could not be used from ${to.folder}. Move it into the world's folder, and name it from there`,
      );
    }
    if (isThere) {
      throw new Refusal(
        `file ${quoted(name)} cannot be copied to ${to.folder}, where another file has that name. Rename one of them`,
      );
    }
    wanted.set(target, source);
  }
  const made: string[] = [];
  const undo = async (): Promise<void> => {
    await Promise.allSettled(made.map((path) => rm(path)));
  };
  try {
    for (const [target, source] of wanted) {
      await copy(source, target);
      made.push(target);
    }
  } catch (error) {
    await undo();
    throw error;
  }
  return undo;
}
