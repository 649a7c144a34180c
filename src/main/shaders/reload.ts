/** Decides which programs a change of sources replaces. */
import type { CompileError, ProgramCode, ShaderFault } from '../../shared/protocol/shaders';
import { describeFault } from '../../shared/protocol/shaders';
import { builtInShaders } from './built-in';
import type { Joined, Linked } from './linker';
import type { Sources } from './sources';

export interface Reload {
  /** To be put to use. Some differ from those in use only where the linker leaves the text out. */
  readonly accepted: readonly Linked[];
  /** The files of the programs that stay as they are, though their sources have changed. */
  readonly kept: readonly string[];
  readonly faults: readonly ShaderFault[];
}

function changedFiles({ closure }: Joined, sources: Sources): string[] {
  return [...closure].filter(([file, text]) => sources.get(file) !== text).map(([file]) => file);
}

/**
 * Programs that import one file must agree on what it says. So when one of them cannot take a
 * change, none of the others takes it either.
 */
export async function planReload(
  inUse: ReadonlyMap<string, Joined>,
  sources: Sources,
  compile: (programs: readonly ProgramCode[]) => Promise<CompileError[]>,
): Promise<Reload> {
  const outdated = [...inUse.values()].filter(
    (program) => changedFiles(program, sources).length > 0,
  );
  if (outdated.length === 0) return { accepted: [], kept: [], faults: [] };
  // Only those who edit a shader load the linker.
  const [{ programs }, { linkProgram }, { faultOfInterface }] = await Promise.all([
    builtInShaders(),
    import('./linker'),
    import('./interface'),
  ]);
  const candidates = new Map<string, Linked>();
  const faults: ShaderFault[] = [];
  const kept = new Set<Joined>();
  for (const program of outdated) {
    const linked = await linkProgram(program.file, sources);
    if ('code' in linked) candidates.set(program.file, linked);
    const fault =
      'code' in linked ? faultOfInterface(linked, programs.get(program.file)!.host) : linked;
    if (!fault) continue;
    faults.push(fault);
    kept.add(program);
  }

  const fresh = [...candidates.values()].filter(
    ({ file, code }) => code !== inUse.get(file)!.code && !kept.has(inUse.get(file)!),
  );
  for (const { file, offset, message } of fresh.length > 0
    ? await compile(fresh.map(({ file, code }) => ({ file, code })))
    : []) {
    const [cause, ...detail] = message.trim().split('\n');
    faults.push({
      ...candidates.get(file)!.faultAt(offset, cause),
      detail: detail.join('\n').trim(),
    });
    kept.add(inUse.get(file)!);
  }

  for (const program of kept) {
    const held = changedFiles(program, sources);
    for (const other of outdated) if (held.some((file) => other.closure.has(file))) kept.add(other);
  }
  return {
    accepted: [...candidates.values()].filter(({ file }) => !kept.has(inUse.get(file)!)),
    kept: [...kept].map(({ file }) => file).sort(),
    faults: [...new Map(faults.map((fault) => [describeFault(fault), fault])).values()],
  };
}
