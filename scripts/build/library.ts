/** What the library needs besides its entry in `out/main`: GPUScene as one file, and the declarations. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

import { build, type Plugin } from 'vite';

const OUTPUT = 'out/library';
const ENTRIES = ['src/library/index.ts', 'src/library/gpu-scene.ts'];

/** All that a shipped declaration may name. The compiler reads no more, which keeps it quick. */
const PUBLIC_FILES = [
  ...ENTRIES,
  ...['src/library/types.ts', 'src/library/generated/document.ts', 'src/shared/refusal.ts'],
  ...['src/renderer/gpu/scene', 'src/renderer/gpu/graph'].flatMap((folder) =>
    readdirSync(folder).map((name) => `${folder}/${name}`),
  ),
].map((path) => resolve(path));

/** Not named in what is shipped: it would clash with the same types in a project's DOM library. */
const GPU_TYPES = 'node_modules/@webgpu/types/dist/index.d.ts';
const IMPORT = /(?<=from |import\()['"]([^'"]+)['"]/g;

async function writeDeclarations(): Promise<void> {
  const { default: ts } = await import('typescript');
  const program = ts.createProgram([...PUBLIC_FILES, GPU_TYPES], {
    ...{ declaration: true, emitDeclarationOnly: true, noCheck: true, noResolve: true },
    ...{ strict: true, target: ts.ScriptTarget.ES2023, lib: ['lib.es2023.d.ts'], types: [] },
    module: ts.ModuleKind.Preserve,
  });
  const reached = new Set(ENTRIES.map((path) => resolve(path)));
  for (const file of reached) {
    // Node's rules for modules want whole file names.
    const follow = (_quoted: string, name: string): string => {
      const ending = ['', '/index'].find((each) =>
        PUBLIC_FILES.includes(resolve(dirname(file), `${name}${each}.ts`)),
      );
      if (ending === undefined)
        throw new Error(`${file}: its types name ${name}, which is private`);
      reached.add(resolve(dirname(file), `${name}${ending}.ts`));
      return `'${name}${ending}.js'`;
    };
    const target = join(OUTPUT, 'types', relative('src', file).replace(/ts$/, 'd.ts'));
    mkdirSync(dirname(target), { recursive: true });
    const { emitSkipped } = program.emit(program.getSourceFile(file), (_name, text) =>
      writeFileSync(target, text.replace(IMPORT, follow)),
    );
    if (emitSkipped) throw new Error(`${file}: its declarations cannot be written`);
  }
}

export const library: Plugin = {
  name: 'library',
  async writeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        outDir: OUTPUT,
        minify: false,
        license: { fileName: 'THIRD-PARTY-NOTICES.md' },
        lib: { entry: ENTRIES[1], formats: ['es'], fileName: () => 'gpu-scene.js' },
      },
    });
    await writeDeclarations();
  },
};
