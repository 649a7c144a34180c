/**
 * `npm run check:installed [pack] [git]`: installs Kiln outside the checkout, from `npm pack` and from a
 * git URL of the last commit, and uses each as a user would. With `--keep`, the folder stays.
 */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

import { chromium } from '@playwright/test';

import { hasDisplay } from '../src/main/launch/windows';
import { ensureChromium, launchOptions } from './browser';
import { checkTypes } from './installed/consumer';
import { eventually, outputOf, step, whileRunning } from './installed/programs';
import { assertExport, assertPicture, writeSample } from './installed/sample';

const { values, positionals } = parseArgs({
  options: { keep: { type: 'boolean' } },
  allowPositionals: true,
});
const scratch = mkdtempSync(join(tmpdir(), 'kiln-installed-'));

const SOURCES: Record<string, () => Promise<string>> = {
  async pack() {
    const report = await outputOf('.', 'npm', 'pack', '--json', '--pack-destination', scratch);
    return join(scratch, Object.values(JSON.parse(report) as { filename: string }[])[0].filename);
  },
  async git() {
    const commit = (await outputOf('.', 'git', 'rev-parse', 'HEAD')).trim();
    return `git+${pathToFileURL('.').href}#${commit}`;
  },
};

type Kiln = (...args: string[]) => Promise<string>;

/** Plain `kiln` opens a window. Where there is no display it serves the editor, and this opens that. */
function checkEditor(project: string, world: string, kiln: Kiln): Promise<void> {
  const command = [process.execPath, join(project, 'node_modules/kiln/out/main/kiln.js'), world];
  return whileRunning(command, { cwd: project }, async ({ stdout }) => {
    const browser = hasDisplay() ? undefined : await chromium.launch(launchOptions());
    try {
      if (browser) {
        const [address] = (await once(stdout!, 'data')) as [Buffer];
        await (await browser.newPage()).goto(String(address).trim());
      }
      await eventually(() => kiln('ctl', 'world.screenshot', 'editor.png', '320x180'));
      assertPicture(join(project, 'editor.png'));
    } finally {
      await browser?.close();
    }
  });
}

async function check(name: string): Promise<void> {
  const project = join(scratch, `from ${name}`);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  process.env.KILN_HOME = join(project, 'home');
  const kiln: Kiln = (...args) =>
    outputOf(project, join(project, 'node_modules/.bin/kiln'), ...args);
  const world = writeSample(project);

  await step(`${name}: install`, async () =>
    outputOf(project, 'npm', 'install', await SOURCES[name]()),
  );
  await step(`${name}: export`, async () => {
    await kiln('export', world, '-o', 'sign.glb', '--uvs', 'texture');
    await assertExport(join(project, 'sign.glb'));
  });
  await step(`${name}: render`, async () => {
    await kiln('render', world, '-o', 'sign.png', '--size', '320x180');
    assertPicture(join(project, 'sign.png'));
  });
  await step(`${name}: the editor`, () => checkEditor(project, world, kiln));
  await step(`${name}: the library`, async () => {
    cpSync(join(project, 'node_modules/kiln/examples'), join(project, 'examples'), {
      recursive: true,
    });
    assert.match(await outputOf(project, process.execPath, 'examples/arch.js'), /headroom: 2\.50/);
    assert.match(await kiln('check', 'arches.world.json'), /is valid/);
    await checkTypes(project);
  });
}

// What `npm run` has set is about this checkout, and a user's terminal has none of it.
for (const name of ['npm_config_local_prefix', 'npm_command', 'INIT_CWD']) delete process.env[name];

try {
  assert(await ensureChromium());
  for (const name of positionals.length > 0 ? positionals : Object.keys(SOURCES)) await check(name);
} finally {
  if (values.keep) console.log(`Kept in ${scratch}`);
  else rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
