import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // The command line runs on plain Node, which may be older than Electron's.
      target: 'node20',
      rolldownOptions: {
        input: {
          shell: 'src/main/shell/index.ts',
          kiln: 'src/cli/index.ts',
          'bake-worker': 'src/main/bake/worker.ts',
        },
        // Flat, so that every chunk finds the package two folders up.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: { minify: true, chunkSizeWarningLimit: 8192 },
  },
});
