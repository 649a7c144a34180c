import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

import { withLastLines } from './last-lines';

const DOWNLOAD_MS = 300_000;

/** Holds why the download failed. It is in Electron's package, so a new version starts afresh. */
const FAILURE_NOTE = 'kiln-download-failed.txt';

export type ElectronSearch = { readonly binary: string } | { readonly missing: string };

function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron'));
  } catch {
    return undefined;
  }
}

/** Requiring the package would start a download, so this reads the note that a download leaves. */
export function installedElectron(folder = packageFolder()): string | undefined {
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/** Says why the installer left no binary, with its own last words. */
function download(folder: string): ElectronSearch {
  const { error, stderr } = spawnSync(process.execPath, [join(folder, 'install.js')], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    timeout: DOWNLOAD_MS,
  });
  const binary = installedElectron(folder);
  if (binary) return { binary };
  const failure = 'its download failed (that needs GitHub, and Node 22.12 or later)';
  return { missing: withLastLines(failure, error?.message ?? stderr) };
}

/**
 * Runs Electron's own installer if its binary is not here yet, and says so first. A failure is
 * remembered, so that a machine without GitHub does not wait for it at every start.
 */
export function obtainElectron(
  say: (line: string) => void,
  folder = packageFolder(),
): ElectronSearch {
  if (!folder)
    return { missing: 'its package is not installed (npm leaves it out before Node 22.12).' };
  const installed = installedElectron(folder);
  if (installed) return { binary: installed };

  const note = join(folder, FAILURE_NOTE);
  const retry = `To try again, run: node "${join(folder, 'install.js')}"`;
  if (existsSync(note)) return { missing: `an earlier download failed (see ${note}).\n${retry}` };

  say('Downloading Electron, which is needed once. "kiln --browser" does without it.');
  const search = download(folder);
  if ('binary' in search) return search;
  try {
    writeFileSync(note, `${search.missing}\n`);
  } catch {
    // In a folder that cannot be written, the next start tries again.
  }
  return { missing: `${search.missing}\n${retry}` };
}
