/** Gives a world files for its materials. Nothing here changes the document. */
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';

import filenamify from 'filenamify';

import { kindOfFile } from '../../shared/assets/recipes';
import { Refusal } from '../../shared/refusal';
import { bringIn } from '../assets/copies';
import { MaterialFile } from '../assets/material-files';
import { readContent } from '../assets/named-file';
import type { NamedFiles } from '../assets/named-files';
import { causeOf, readText } from '../files';
import { STARTER_SHADER } from '../paths';

/** Gives the name that a material or a screen can use. An image that cannot be read is refused before it is copied. */
export async function attachToMaterials(files: NamedFiles, path: string): Promise<string> {
  const found = kindOfFile(path);
  const kind = found === 'shader' || found === 'video' || found === 'world' ? found : 'texture';
  let file: MaterialFile;
  try {
    file = new MaterialFile(kind, basename(path), readContent(path, kind));
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
  }
  if (kind === 'texture') await file.texels('data');
  return bringIn(files, resolve(path));
}

/** Writes a commented shader under a name that is free, and gives that name. */
export async function writeStarter(
  { folder }: NamedFiles,
  wanted: string,
  starter = STARTER_SHADER,
): Promise<string> {
  const text = await readText(starter);
  const stem = filenamify(wanted, { replacement: '_' }) || 'material';
  for (let number = 1; ; number++) {
    const name = `${stem}${number === 1 ? '' : `-${number}`}.wgsl`;
    try {
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, name), text, { flag: 'wx' });
      return name;
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code !== 'EEXIST' || syscall !== 'open')
        throw new Refusal(`${join(folder, name)}: cannot be written: ${causeOf(error)}`);
    }
  }
}
