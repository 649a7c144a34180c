import { describeFault, type ShaderSet } from '../../shared/protocol/shaders';
import { type Interface, interfaceOf } from './interface';
import { ENTRY_POINT, type Linked, linkProgram } from './linker';
import { BUILT_IN } from './sources';

export interface BuiltIn {
  readonly set: ShaderSet;
  /** By file. */
  readonly programs: ReadonlyMap<string, Linked & { readonly host: Interface }>;
}

async function build(): Promise<BuiltIn> {
  const programs = new Map<string, Linked & { host: Interface }>();
  for (const [file, text] of BUILT_IN) {
    if (!ENTRY_POINT.test(text)) continue;
    const linked = await linkProgram(file, BUILT_IN);
    if (!('code' in linked)) throw new Error(describeFault(linked));
    programs.set(file, { ...linked, host: interfaceOf(linked.code) });
  }
  const all = [...programs.values()];
  const set = {
    programs: all.map(({ file, code, host }) => ({
      file,
      code,
      bindings: host.bindings,
      isCompute: host.workgroup !== undefined,
    })),
    structs: Object.fromEntries(all.flatMap(({ host }) => Object.entries(host.structs))),
  };
  return { set, programs };
}

let built: Promise<BuiltIn> | undefined;

/** The shaders that Kiln was built with. They define the layouts that the frame packs its data in. */
export function builtInShaders(): Promise<BuiltIn> {
  return (built ??= build());
}
