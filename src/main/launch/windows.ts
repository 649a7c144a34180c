/** The two kinds of window that the editor opens in. Each resolves with its program's exit status. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import type { BakeOptions } from '../bake/bakery';
import { PACKAGE_FOLDER } from '../paths';
import { webGpuFlags } from './chromium';

/** How the command line's choices reach the shell, as JSON in this environment variable. */
export const LAUNCH_VARIABLE = 'KILN_LAUNCH';

export interface Launch extends BakeOptions {
  readonly world?: string;
}

export function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}

/** Chromium does not start as root with its sandbox on. */
function rootFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

async function exitOf(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  stop?: AbortSignal,
): Promise<number> {
  const child = spawn(command, args, { env, stdio: 'ignore' });
  stop?.addEventListener('abort', () => child.kill());
  const [status] = (await once(child, 'exit')) as [number | null];
  return stop?.aborted ? 0 : (status ?? 1);
}

export function electronWindow(
  binary: string,
  launch: Launch,
  stop?: AbortSignal,
): Promise<number> {
  // Terminals inside other Electron programs set ELECTRON_RUN_AS_NODE, which would open no window.
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    [LAUNCH_VARIABLE]: JSON.stringify(launch),
  };
  return exitOf(binary, [PACKAGE_FOLDER, ...rootFlags()], env, stop);
}

/** With a profile of its own, or a running browser would take the window and ignore the flags. */
export async function chromiumWindow(
  binary: string,
  address: string,
  stop?: AbortSignal,
): Promise<number> {
  const profile = await mkdtemp(join(tmpdir(), 'kiln-window-'));
  const flags = [
    `--app=${address}`,
    `--user-data-dir=${profile}`,
    '--window-size=1440,900',
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    // Keeps a bar about the WebGPU flag out of the window.
    '--test-type',
  ];
  try {
    return await exitOf(binary, [...flags, ...webGpuFlags(), ...rootFlags()], process.env, stop);
  } finally {
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
