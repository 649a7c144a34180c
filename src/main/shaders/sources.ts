/** Where shaders come from: those built in, and folders whose files take their places. */
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';

import type { ShaderFault } from '../../shared/protocol/shaders';
import { messageOf, Refusal } from '../../shared/refusal';
import { suggestion } from '../../shared/wording';
import { readText } from '../files';

/** By their paths below `shaders/`. */
export type Sources = ReadonlyMap<string, string>;

export const MOST_SHADER_BYTES = 2 ** 18;

const FOLDER = '../../../shaders/';

export const BUILT_IN: Sources = new Map(
  Object.entries(
    import.meta.glob<string>('../../../shaders/**/*.wgsl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  ).map(([path, text]) => [path.slice(FOLDER.length), text]),
);

/** What is generated holds the host's own layouts, which only a new build can change. */
export const EDITABLE_FILES = [...BUILT_IN.keys()].filter((file) => !file.startsWith('generated/'));

export function checkEditable(file: string): void {
  if (!EDITABLE_FILES.includes(file))
    throw new Refusal(`there is no such shader. ${suggestion(String(file), EDITABLE_FILES)}`);
}

/** Every shader lies one folder deep. */
export function importsOf(text: string): string[] {
  return [...text.matchAll(/package::(\w+)::(\w+)/g)].map(
    ([, folder, name]) => `${folder}/${name}.wgsl`,
  );
}

export interface Gathered {
  readonly sources: Sources;
  /** For each file that is not the built-in one, the folder that it came from. */
  readonly origins: ReadonlyMap<string, string>;
  /** Of the files that could not be read, which are passed over. */
  readonly faults: readonly ShaderFault[];
}

async function readShader(path: string): Promise<string> {
  if ((await stat(path)).size > MOST_SHADER_BYTES)
    throw new Refusal(`it is larger than ${MOST_SHADER_BYTES / 1024} KB`);
  return (await readText(path)).replaceAll('\r\n', '\n');
}

/** Each folder's files replace those before. A new file is read if one of them imports it. */
export async function gather(folders: readonly string[]): Promise<Gathered> {
  const [sources, origins] = [new Map(BUILT_IN), new Map<string, string>()];
  const faults: ShaderFault[] = [];
  const wanted = new Set(EDITABLE_FILES);
  for (const file of wanted) {
    const folder = folders.findLast((each) => existsSync(join(each, file)));
    if (folder === undefined) continue;
    try {
      const text = await readShader(join(folder, file));
      sources.set(file, text);
      origins.set(file, folder);
      for (const imported of importsOf(text)) if (!BUILT_IN.has(imported)) wanted.add(imported);
    } catch (error) {
      faults.push({ file, line: 1, column: 1, message: messageOf(error) });
    }
  }
  return { sources, origins, faults };
}
