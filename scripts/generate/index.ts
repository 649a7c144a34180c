/** Writes the files that follow from the source. With `--check` it writes nothing, and names those that differ. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

import { generatedShaders } from '../../src/cli/shaders/generated-files';
import { LAYOUT_PATH, moduleSource, pathOfModule } from './assembly';
import { assemblyLayout } from './assembly-layout';
import { commandsPage } from './commands-page';
import { formatPage } from './format-page';
import { galleryPage } from './gallery-page';
import { interpreterSource } from './interpreter';
import { worldJsonSchema } from './json-schema';
import { worldTypes } from './world-types';

const isCheck = process.argv.includes('--check');

function settle(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  if (isCheck) {
    console.error(`${path} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    console.log(`wrote ${path}`);
  }
}

const FILES = {
  [LAYOUT_PATH]: assemblyLayout(),
  'src/shared/field/generated/interpreter.ts': await interpreterSource('simd'),
  'src/shared/field/generated/integer-interpreter.ts': await interpreterSource('integer'),
  ...Object.fromEntries(
    Object.entries(generatedShaders()).map(([name, text]) => [`shaders/generated/${name}`, text]),
  ),
  'resources/world.schema.json': `${JSON.stringify(worldJsonSchema(), null, 2)}\n`,
  'src/library/generated/document.ts': worldTypes(),
  'docs/reference/world-file.md': formatPage(),
  'docs/reference/gallery.md': galleryPage(),
  'docs/reference/commands.md': commandsPage(),
};

for (const [path, text] of Object.entries(FILES)) settle(path, text);
for (const name of ['contour', 'stray'] as const)
  settle(pathOfModule(name), moduleSource(name, !isCheck));
