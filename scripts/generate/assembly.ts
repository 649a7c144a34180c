/** Compiles the modules of `src/assembly`. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { MODULE_START } from '../../src/shared/mesh/contour/layout';

/** It runs as a process, because its types would replace the globals of all that imports it. */
const COMPILER = 'node_modules/assemblyscript';

const COMMON = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--disableWarning', '112'],
  ...['--uncheckedBehavior', 'always', '--zeroFilledMemory', '--use', 'abort='],
];

const MODULES = {
  contour: ['--importMemory', '--noExportMemory', '--memoryBase', `${MODULE_START}`],
  stray: [],
};

type ModuleName = keyof typeof MODULES;

export const LAYOUT_PATH = 'src/assembly/generated/layout.ts';

export function pathOfModule(name: ModuleName): string {
  return `src/shared/mesh/generated/${name}.ts`;
}

function compiled(args: readonly string[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'kiln-'));
  try {
    const output = join(folder, 'module.wasm');
    const command = [`${COMPILER}/bin/asc.js`, ...args, '--outFile', output];
    execFileSync(process.execPath, command, { stdio: 'inherit' });
    return readFileSync(output, 'base64');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * After the layout has been written.
 * @param mayKeep Whether a file that was made from the same sources is taken on trust, which saves seconds.
 */
export function moduleSource(name: ModuleName, mayKeep: boolean): string {
  const folder = `src/assembly/${name}`;
  const args = [`${folder}/index.ts`, ...COMMON, ...MODULES[name]];
  const sources = [`${COMPILER}/package.json`, LAYOUT_PATH]
    .concat(readdirSync(folder).map((file) => `${folder}/${file}`))
    .sort()
    .map((path) => readFileSync(path, 'utf8'));
  const hash = createHash('sha256')
    .update([...args, ...sources].join('\n'))
    .digest('hex');
  const heading = `// Written by \`npm run generate\` from \`${folder}\` (${hash.slice(0, 16)}). Do not edit.`;
  const known = existsSync(pathOfModule(name)) ? readFileSync(pathOfModule(name), 'utf8') : '';
  if (mayKeep && known.startsWith(heading)) return known;
  return `${heading}

/** A WebAssembly module, in base 64. */
export const ${name.toUpperCase()}: string =
  '${compiled(args)}';
`;
}
