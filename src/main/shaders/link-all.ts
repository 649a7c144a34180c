/** A build replaces this module with its result (`scripts/prelink.ts`), which saves every start two seconds. */
import { describeFault, type ProgramCode } from '../../shared/protocol/shaders';
import { type Interface, interfaceOf } from './interface';
import { ENTRY_POINT, linkProgram } from './linker';
import { BUILT_IN } from './sources';

export interface Prelinked extends ProgramCode {
  /** Those that it was made from. */
  readonly files: readonly string[];
  readonly host: Interface;
}

export async function linkAll(): Promise<Prelinked[]> {
  const programs: Prelinked[] = [];
  for (const [file, text] of BUILT_IN) {
    if (!ENTRY_POINT.test(text)) continue;
    const linked = await linkProgram(file, BUILT_IN);
    if (!('code' in linked)) throw new Error(describeFault(linked));
    const { code, closure } = linked;
    programs.push({ file, code, files: [...closure.keys()], host: interfaceOf(code) });
  }
  return programs;
}
