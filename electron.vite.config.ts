import { readFileSync } from 'node:fs';

import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

import { library } from './scripts/build/library.ts';
import { prelink } from './scripts/prelink.ts';

/**
 * The bundler marks where each module begins, and the bake's identity names its parts by that. A plain
 * comment would go with a first statement that is dropped, and one that starts with "!" stays.
 */
const keepModuleMarks: Plugin = {
  name: 'keep-module-marks',
  renderChunk: (code) => code.replace(/^\/\/(?= (src|shaders|\S*node_modules)\/\S+$)/gm, '//!'),
};

/** xatlas looks for its WebAssembly beside the chunk that it is bundled into. */
const copyXatlas: Plugin = {
  name: 'copy-xatlas',
  generateBundle() {
    const source = readFileSync('node_modules/watlas/dist/watlas.wasm');
    this.emitFile({ type: 'asset', fileName: 'watlas.wasm', source });
  },
};

/** The page's entry is sure to import the editor, so the browser may fetch and compile that at once. */
const preloadEditor: Plugin = {
  name: 'preload-editor',
  transformIndexHtml: (_html, { chunk }) =>
    chunk?.dynamicImports.map((file) => ({
      tag: 'link',
      attrs: { rel: 'modulepreload', crossorigin: true, href: `./${file}` },
      injectTo: 'head',
    })),
};

/** Packages are bundled, so their licences must travel with the build. */
const NOTICES = { fileName: 'THIRD-PARTY-NOTICES.md' };

export default defineConfig({
  main: {
    plugins: [copyXatlas, keepModuleMarks, prelink, library],
    resolve: {
      alias: [
        // fflate's build for Node declares a `require`, which clashes with the bundler's own.
        { find: /^fflate$/, replacement: 'fflate/browser' },
        // For Node, fontkit's Unicode tables are a file beside their module, which no bundle carries.
        { find: '#binary-trie', replacement: './binaryTrie.browser.js' },
      ],
    },
    build: {
      // The command line runs on plain Node, which may be older than Electron's.
      target: 'node20',
      license: NOTICES,
      rolldownOptions: {
        input: {
          shell: 'src/main/shell/index.ts',
          kiln: 'src/cli/index.ts',
          library: 'src/library/index.ts',
          'agent-world': 'src/cli/mcp/world-process.ts',
          bakery: 'src/main/store/baking-code.ts',
        },
        output: {
          // Flat, so that every chunk finds the package two folders up.
          chunkFileNames: '[name]-[hash].js',
          assetFileNames: '[name]-[hash][extname]',
          // V8 folds a `const` into the mesher's loops, and must look up a `var` each time.
          topLevelVar: false,
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react(), preloadEditor],
    build: { minify: true, license: NOTICES, chunkSizeWarningLimit: 8192 },
  },
});
