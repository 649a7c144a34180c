import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';

import { defineConfig, type Plugin } from 'vitest/config';

/** A worker thread runs built code, so a host under test starts the one in `out/`. */
const builtWorker: Plugin = {
  name: 'built-worker',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('?modulePath')) return undefined;
    const stem = basename(id).replace(/[.?].*/, '');
    const name = readdirSync('out/main').find((file) => file.startsWith(`${stem}-`))!;
    return `export default ${JSON.stringify(resolve('out/main', name))};`;
  },
};

export default defineConfig({
  plugins: [builtWorker],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/scratch-home.ts',
    setupFiles: 'test/support/fresh-home.ts',
    // The default leaves one core free, which is half of a small machine.
    maxWorkers: '100%',
    // Only a guard against a hang: no test judges speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Its `main` is CommonJS in a package of modules.
    alias: { wgsl_reflect: resolve('node_modules/wgsl_reflect/wgsl_reflect.module.js') },
  },
});
