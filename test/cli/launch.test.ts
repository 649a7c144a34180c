import { afterAll, expect, test } from 'vitest';

import { progressLine } from '../../src/cli/terminal';
import { obtainElectron } from '../../src/main/launch/electron-binary';
import { chromiumWindow } from '../../src/main/launch/windows';
import { scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
afterAll(scratch.remove);

test("a failed download shows the installer's words, and is not tried again", () => {
  scratch.write(
    'install.js',
    'console.error(new Error("no route to the mirror").stack); process.exit(1);',
  );
  const said: string[] = [];
  const obtain = (): string =>
    JSON.stringify(obtainElectron((line) => said.push(line), scratch.folder));

  const first = obtain();
  expect(first).toContain('no route to the mirror');
  expect(first).not.toContain('   at ');
  expect(obtain()).toMatch(/an earlier download failed.*To try again/);
  expect(said).toEqual([expect.stringContaining('--browser')]);
});

test('a window that fails gives its last lines, and one that cannot start says so', async () => {
  // Node stands in for the browser, and objects to its flags.
  expect(await chromiumWindow(process.execPath, 'about:blank')).toMatch(
    /^stopped with status 9:\n.*bad option/,
  );
  expect(await chromiumWindow(scratch.path('browser'), 'about:blank')).toMatch(/^could not start/);
});

test.each([40, 50, 80, 200])(
  'the progress line fits %d columns with its figures whole',
  (columns) => {
    const line = progressLine({ done: 6000, total: 12000 }, columns);
    expect(line).toMatch(/^Baking █+░+ +50% · +6000\/12000 chunks$/);
    expect(line.length).toBeLessThan(columns);
  },
);
