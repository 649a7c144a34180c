import { readdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';

import { defineConfig, type Plugin, type UserWorkspaceConfig } from 'vitest/config';

import { bindImports } from './scripts/bind-imports.ts';
import { prelink, REFLECTION_ALIAS } from './scripts/prelink.ts';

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

/** A mock replaces a module only for a file that loads all of its modules anew. */
const mocking = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('vi.mock('));

const onUsualAdapter = [
  // They hold all shaders, and the field's rounding, to the adapter that a user with no GPU gets.
  'test/frame/shaders.test.ts',
  'test/field/conformance.test.ts',
  'test/sampler/*.test.ts',
  // It binds more than lavapipe's 128 MiB.
  'test/gpu/scene-draws.test.ts',
  // Lavapipe blurs some texels of a baked image, where SwiftShader and a real GPU agree.
  'test/export/textures.test.ts',
  // Dawn prints warnings about lavapipe's limits, and an export must print none.
  'test/cli/export.test.ts',
];

/** The manifest of a Vulkan driver for the rest. Mesa's lavapipe draws several times as fast as SwiftShader. */
const quickDriver = process.env.KILN_TEST_DRIVER;

function project(name: string, files: UserWorkspaceConfig['test']): UserWorkspaceConfig {
  return {
    plugins: [builtWorker, prelink, bindImports],
    test: {
      name,
      ...files,
      setupFiles: 'test/support/fresh-home.ts',
      // Only a guard against a hang: no test judges speed.
      testTimeout: 120_000,
      hookTimeout: 120_000,
      alias: REFLECTION_ALIAS,
    },
  };
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/scratch-home.ts',
    // The default leaves one core free, which is half of a small machine.
    maxWorkers: '100%',
    projects: [
      // Files follow each other in one process, and find its modules, threads and GPU device warm.
      project('shared', {
        include: ['test/**/*.test.ts'],
        exclude: [...mocking, ...onUsualAdapter],
        isolate: false,
        env: quickDriver ? { VK_DRIVER_FILES: quickDriver } : {},
      }),
      project('isolated', { include: [...mocking, ...onUsualAdapter] }),
    ],
  },
});
