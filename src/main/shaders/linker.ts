/** Joins a program with its imports, and traces a place in the result back to its own file. */
import { link, RecordResolver, WeslParseError, withLoggerAsync } from 'wesl';

import type { ProgramCode, ShaderFault } from '../../shared/protocol/shaders';
import { messageOf } from '../../shared/refusal';
import type { Sources } from './sources';

export interface Joined extends ProgramCode {
  /** The files that it was made from, as they were. */
  readonly closure: Sources;
}

export interface Linked extends Joined {
  /** With no offset, the fault is put at the entry point. */
  faultAt(offset: number | undefined, message: string): ShaderFault;
}

export const ENTRY_POINT = /@(compute|vertex)\b/;

/** The linker knows a file by a name of its own. */
function fileOf(path: string): string {
  return path.replace(/^\.\//, '').replace(/\.wesl$/, '.wgsl');
}

export function faultIn(
  sources: Sources,
  file: string,
  offset: number,
  message: string,
): ShaderFault {
  const lines = (sources.get(file) ?? '').slice(0, offset).split('\n');
  return { file, line: lines.length, column: lines.at(-1)!.length + 1, message };
}

function linkFault(error: unknown, root: string, sources: Sources): ShaderFault {
  const [cause] = messageOf(error).split('\n');
  if (error instanceof WeslParseError)
    return faultIn(
      sources,
      fileOf(error.src.debugFilePath),
      error.span[0],
      cause.replace(/^.*? error: /, ''),
    );
  const { file = root, offset = 0 } =
    (error as { weslLocation?: { file: string; offset: number } }).weslLocation ?? {};
  return faultIn(sources, fileOf(file), offset, cause.replace(/ in file: .*/, ''));
}

export async function linkProgram(file: string, sources: Sources): Promise<Linked | ShaderFault> {
  const closure = new Map<string, string>();
  const modules = new RecordResolver(Object.fromEntries(sources));
  const resolveModule = (path: string): ReturnType<RecordResolver['resolveModule']> => {
    const found = modules.resolveModule(path);
    if (found) closure.set(fileOf(found.srcModule.debugFilePath), found.srcModule.src);
    return found;
  };
  const linking = (): ReturnType<typeof link> =>
    link({ resolver: { resolveModule }, rootModuleName: file });
  try {
    // The linker would print some faults as well as throwing them.
    const { dest: code, sourceMap } = await withLoggerAsync(() => undefined, linking);
    return {
      file,
      code,
      closure,
      faultAt(offset, message) {
        const { src, position } = sourceMap.destToSrc(
          offset ?? Math.max(code.search(ENTRY_POINT), 0),
        );
        return src.path
          ? faultIn(sources, fileOf(src.path), position, message)
          : faultIn(sources, file, 0, message);
      },
    };
  } catch (error) {
    return linkFault(error, file, sources);
  }
}
