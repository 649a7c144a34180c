import type { ShaderSet } from '../../shared/protocol/shaders';
import type { Interface } from './interface';
import { linkAll } from './link-all';
import type { Joined } from './linker';
import { BUILT_IN } from './sources';

export interface BuiltIn {
  readonly set: ShaderSet;
  /** By file. */
  readonly programs: ReadonlyMap<string, Joined & { readonly host: Interface }>;
}

async function build(): Promise<BuiltIn> {
  const all = await linkAll();
  const programs = new Map(
    all.map(({ files, ...rest }) => {
      const closure = new Map(files.map((file) => [file, BUILT_IN.get(file)!]));
      return [rest.file, { ...rest, closure }];
    }),
  );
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
