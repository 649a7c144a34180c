import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const DOWNLOAD_MS = 300_000;

export type ElectronSearch = { readonly binary: string } | { readonly missing: string };

function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron'));
  } catch {
    return undefined;
  }
}

/** Requiring the package would start a download, so this reads the note that a download leaves. */
export function installedElectron(): string | undefined {
  const folder = packageFolder();
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/** Runs Electron's own installer if its binary is not here yet, and says so first. */
export function obtainElectron(say: (line: string) => void): ElectronSearch {
  const folder = packageFolder();
  if (!folder) return { missing: 'the electron package is not installed' };
  const installed = installedElectron();
  if (installed) return { binary: installed };

  say('Downloading Electron, which is needed once…');
  spawnSync(process.execPath, [join(folder, 'install.js')], {
    stdio: 'ignore',
    timeout: DOWNLOAD_MS,
  });
  const binary = installedElectron();
  return binary
    ? { binary }
    : { missing: 'its download failed (that needs GitHub, and Node 22.12 or later)' };
}
