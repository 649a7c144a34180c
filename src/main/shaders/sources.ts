/** Where shaders come from: those built in, and folders whose files take their places. */
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

import type { ShaderFault } from '../../shared/protocol/shaders';
import { messageOf, Refusal } from '../../shared/refusal';
import { suggestion } from '../../shared/wording';
import { readText } from '../files';

/** By their paths below `shaders/`. */
export type Sources = ReadonlyMap<string, string>;

export const MOST_SHADER_BYTES = 2 ** 18;

const MOST_FILES = 1000;

const FOLDER = '../../../shaders/';

/** The frame's. The sampler's are loaded only when it is used, and nothing takes their place. */
export const BUILT_IN: Sources = new Map(
  Object.entries(
    import.meta.glob<string>(
      [
        '../../../shaders/**/*.wgsl',
        '!../../../shaders/sampler/*',
        '!../../../shaders/generated/{instructions,kernels,echo}.wgsl',
      ],
      { query: '?raw', import: 'default', eager: true },
    ),
  ).map(([path, text]) => [path.slice(FOLDER.length), text]),
);

/** What is generated holds the host's own layouts, which only a new build can change. */
export const EDITABLE_FILES = [...BUILT_IN.keys()].filter((file) => !file.startsWith('generated/'));

export function checkEditable(file: string): void {
  if (!EDITABLE_FILES.includes(file))
    throw new Refusal(`there is no such shader. ${suggestion(String(file), EDITABLE_FILES)}`);
}

export interface Gathered {
  readonly sources: Sources;
  /** For each file that is not the built-in one, the folder that it came from. */
  readonly origins: ReadonlyMap<string, string>;
  /** Of the files that could not be read. */
  readonly faults: readonly ShaderFault[];
}

async function readShader(path: string): Promise<string> {
  if ((await stat(path)).size > MOST_SHADER_BYTES)
    throw new Refusal(`it is larger than ${MOST_SHADER_BYTES / 1024} KB`);
  return (await readText(path)).replaceAll('\r\n', '\n');
}

/** Every shader lies one folder deep. A folder that cannot be read has none. */
async function shadersIn(folder: string): Promise<string[]> {
  const list = (path: string): Promise<string[]> => readdir(path).catch(() => []);
  const rooms = (await list(folder)).filter((name) => /^\w+$/.test(name) && name !== 'generated');
  const files = await Promise.all(
    rooms.map(async (room) => (await list(join(folder, room))).map((name) => `${room}/${name}`)),
  );
  return files.flat().filter((file) => /^\w+\/[\w-]+\.wgsl$/.test(file));
}

/**
 * Each folder's files replace those before.
 * @param inUse What stands in for a file that cannot be read.
 */
export async function gather(folders: readonly string[], inUse: Sources): Promise<Gathered> {
  const [sources, origins] = [new Map(BUILT_IN), new Map<string, string>()];
  for (const folder of folders)
    for (const file of await shadersIn(folder)) origins.set(file, folder);
  const faults: ShaderFault[] = [];
  for (const [i, [file, folder]] of [...origins].entries()) {
    if (i === MOST_FILES) {
      faults.push({
        file,
        line: 1,
        column: 1,
        message: `only the first ${MOST_FILES} shaders are read`,
      });
      break;
    }
    try {
      sources.set(file, await readShader(join(folder, file)));
    } catch (error) {
      faults.push({ file, line: 1, column: 1, message: messageOf(error) });
      if (inUse.has(file)) sources.set(file, inUse.get(file)!);
    }
  }
  return { sources, origins, faults };
}
