import loadWabt from 'wabt';

import { type Kernel, KERNELS } from '../../src/shared/field/kernels';
import { simdInterpreter } from '../../src/shared/field/lower/simd';

export async function assemble(kernels: readonly Kernel[]): Promise<Uint8Array> {
  const module = (await loadWabt()).parseWat('interpreter.wat', simdInterpreter(kernels));
  module.validate();
  return module.toBinary({}).buffer;
}

export async function interpreterSource(): Promise<string> {
  const base64 = Buffer.from(await assemble(KERNELS)).toString('base64');
  return `// Written by \`npm run generate\` from the field's registry. Do not edit.

/** The WebAssembly module of \`lower/simd.ts\`, in base 64. */
export const INTERPRETER: string =
  '${base64}';
`;
}
