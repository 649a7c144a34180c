import { dirname, isAbsolute, relative, sep } from 'node:path';

import { allFileNamesOf } from '../../shared/assets/file-names';
import { kindOfFile } from '../../shared/assets/recipes';
import { readWorld } from '../../shared/document/read';
import { readText } from '../files';
import { isWithin, pathOfName, realPathOf } from './named-file';
import type { NamedFiles } from './named-files';

/** A broken world is copied as it is, and is among the problems wherever it lies. */
function namesInWorldAt(path: string): Promise<string[]> {
  return readText(path)
    .then((text) => allFileNamesOf(readWorld(path, text)))
    .catch(() => []);
}

/**
 * Adds the files of the worlds among some names, and of the worlds that those lead to, each named from
 * the same folder. A world outside that folder is never copied, and so keeps its files.
 */
export async function withFilesOfWorlds(
  names: readonly string[],
  files: NamedFiles,
  isLeftOut: (name: string) => boolean,
): Promise<string[]> {
  const all = new Set(names);
  /** By real path, since a link to a folder can give one world endless names. */
  const read = new Set<string>();
  for (const name of all) {
    if (kindOfFile(name) !== 'world' || isAbsolute(name) || isLeftOut(name)) continue;
    const path = pathOfName(files.folder, name);
    if (!isWithin(files.folder, path) || !files.allows(path) || read.has(realPathOf(path)))
      continue;
    read.add(realPathOf(path));
    for (const inner of await namesInWorldAt(path)) {
      const way = relative(files.folder, pathOfName(dirname(path), inner));
      all.add(isAbsolute(inner) ? inner : way.replaceAll(sep, '/'));
    }
  }
  return [...all].filter((name) => !isLeftOut(name));
}
