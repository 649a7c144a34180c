/** Compiles the modules of `src/assembly`. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

import { MODULE_START } from '../../src/shared/mesh/contour/layout';

const COMMON = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'],
  ...['--uncheckedBehavior', 'always', '--zeroFilledMemory', '--use', 'abort='],
];

const MODULES = {
  contour: ['--importMemory', '--noExportMemory', '--memoryBase', `${MODULE_START}`],
  stray: [],
};

export type ModuleName = keyof typeof MODULES;

export const LAYOUT_PATH = 'src/assembly/generated/layout.ts';

export function pathOfModule(name: ModuleName): string {
  return `src/shared/mesh/generated/${name}.ts`;
}

async function compile(args: readonly string[], layout: string): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main([...args, '--outFile', 'module.wasm'], {
    readFile(path) {
      if (path === LAYOUT_PATH) return layout;
      return existsSync(path) ? readFileSync(path, 'utf8') : null;
    },
    writeFile: (_path, bytes) => void (binary = bytes as Uint8Array<ArrayBuffer>),
  });
  if (error) throw new Error(`${error.message}\n${stderr.toString()}`);
  return binary;
}

/** @param mayKeep Whether a file that was made from the same sources is taken on trust, which saves seconds. */
export async function moduleSource(
  name: ModuleName,
  layout: string,
  mayKeep: boolean,
): Promise<string> {
  const folder = `src/assembly/${name}`;
  const args = [`${folder}/index.ts`, ...COMMON, ...MODULES[name]];
  const sources = ['node_modules/assemblyscript/package.json']
    .concat(readdirSync(folder).map((file) => `${folder}/${file}`))
    .sort()
    .map((path) => readFileSync(path, 'utf8'));
  if (sources.some((source) => source.includes('generated/layout'))) sources.push(layout);
  const hash = createHash('sha256')
    .update([...args, ...sources].join('\n'))
    .digest('hex');
  const heading = `// Written by \`npm run generate\` from \`${folder}\` (${hash.slice(0, 16)}). Do not edit.`;
  const known = existsSync(pathOfModule(name)) ? readFileSync(pathOfModule(name), 'utf8') : '';
  if (mayKeep && known.startsWith(heading)) return known;
  const base64 = Buffer.from(await compile(args, layout)).toString('base64');
  return `${heading}

/** A WebAssembly module, in base 64. */
export const ${name.toUpperCase()}: string =
  '${base64}';
`;
}
