import loadWabt from 'wabt';

import { type Kernel, KERNELS } from '../../src/shared/field/kernels';
import { integerInterpreter } from '../../src/shared/field/lower/integer';
import { simdInterpreter } from '../../src/shared/field/lower/simd';

const LOWERINGS = { simd: simdInterpreter, integer: integerInterpreter };
type Target = keyof typeof LOWERINGS;

export async function assemble(
  kernels: readonly Kernel[],
  target: Target = 'simd',
): Promise<Uint8Array> {
  const module = (await loadWabt()).parseWat(`${target}.wat`, LOWERINGS[target](kernels));
  module.validate();
  return module.toBinary({}).buffer;
}

export async function interpreterSource(target: Target): Promise<string> {
  const base64 = Buffer.from(await assemble(KERNELS, target)).toString('base64');
  return `// Written by \`npm run generate\` from the field's registry. Do not edit.

/** The WebAssembly module of \`lower/${target}.ts\`, in base 64. */
export const INTERPRETER: string =
  '${base64}';
`;
}
