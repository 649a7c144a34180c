/**
 * `npm run check:package [FOLDER]`: looks into the application that `npm run package` has left in
 * release/, and then starts it as the desktop would. `--contents` only looks.
 */
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';

import { eventually, outputOf, step, whileRunning } from './installed/programs';
import { assertExport, assertPicture, writeSample } from './installed/sample';

const { values, positionals } = parseArgs({
  options: { contents: { type: 'boolean' } },
  allowPositionals: true,
});
const [release = 'release'] = positionals;
const folder = resolve(
  release,
  readdirSync(release).find((name) => /^mac|-unpacked$/.test(name))!,
);
const [program, resources] = (
  process.platform === 'darwin'
    ? ['Kiln.app/Contents/MacOS/Kiln', 'Kiln.app/Contents/Resources']
    : [process.platform === 'win32' ? 'Kiln.exe' : 'kiln-editor', 'resources']
).map((path) => join(folder, path));

function checkContents(): void {
  const files = listPackage(join(resources, 'app.asar'), { isPack: false }).map((path) =>
    path.replaceAll('\\', '/').slice(1),
  );
  const matching = (pattern: RegExp): string[] => files.filter((file) => pattern.test(file));
  for (const file of ['out/main/shell.js', 'out/preload/index.cjs', 'out/renderer/index.html'])
    assert(files.includes(file), `${file} is missing`);
  assert.deepEqual(matching(/^(src|test|docs|node_modules\/electron)\//), []);
  assert.equal(matching(/dawn\.node$/).length, 1, "it should have this system's Dawn alone");
  for (const pattern of [
    /\.node$/,
    /\.wasm$/,
    /main\/worker-/,
    /main\/digester-/,
    /^resources\//,
  ]) {
    assert(matching(pattern).length > 0, `nothing matches ${pattern}`);
    for (const file of matching(pattern))
      assert(existsSync(join(resources, 'app.asar.unpacked', file)), `${file} is not unpacked`);
  }
}

async function checkFuses(): Promise<void> {
  const wire = await getCurrentFuseWire(program);
  const wanted = {
    RunAsNode: '0',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    GrantFileProtocolExtraPrivileges: '0',
    EnableEmbeddedAsarIntegrityValidation: '1',
    OnlyLoadAppFromAsar: '1',
  };
  for (const [name, state] of Object.entries(wanted)) {
    const fuse = FuseV1Options[name as keyof typeof wanted];
    assert.equal(String.fromCharCode(wire[fuse]!), state, name);
  }
}

async function checkRunning(): Promise<void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'kiln-package-')));
  process.env.KILN_HOME = join(scratch, 'home');
  const ctl = (text: string): Promise<string> =>
    outputOf(scratch, process.execPath, resolve('out/main/kiln.js'), 'ctl', text);
  await whileRunning([program, writeSample(scratch)], { stdio: 'inherit' }, async () => {
    await eventually(() => ctl('world.screenshot sign.png 320x180'));
    assertPicture(join(scratch, 'sign.png'));
    await ctl('world.export sign.glb {"uvs": "texture"}');
    await assertExport(join(scratch, 'sign.glb'));
    await outputOf(scratch, program, writeSample(scratch, 'second'));
    await eventually(async () => assert.match(await ctl('world.status'), /second\.world\.json/));
  }).finally(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
}

await step('Contents', checkContents);
await step('Fuses', checkFuses);
if (!values.contents) await step('It opens, draws, exports and takes a second world', checkRunning);
