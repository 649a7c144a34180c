/** The two kinds of window that the editor opens in. Each resolves when its program has ended. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

import { messageOf } from '../../shared/refusal';
import type { HostOptions } from '../host';
import { PACKAGE_FOLDER } from '../paths';
import { webGpuFlags } from './chromium';
import { withLastLines } from './last-lines';

/** How the command line's choices reach the shell, as JSON in this environment variable. */
export const LAUNCH_VARIABLE = 'KILN_LAUNCH';

/** Of a program's error output, which can run on for as long as its window is open. */
const KEPT_CHARACTERS = 8192;

/** A program's helpers can hold its error output open after it has ended. */
const LAST_OUTPUT_MS = 500;

/** What went wrong, to follow the program's name in a sentence. Nothing if it ended well. */
export type Failure = string | undefined;

export interface Launch extends Omit<HostOptions, 'watch'> {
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

async function failureOf(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  stop?: AbortSignal,
): Promise<Failure> {
  const child = spawn(command, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  stop?.addEventListener('abort', () => child.kill());
  let output = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_CHARACTERS);
  });
  const closed = new Promise((resolve) => child.stderr.once('close', resolve));
  try {
    const [status, signal] = (await once(child, 'exit')) as [number | null, string | null];
    if (status === 0 || stop?.aborted) return undefined;
    await Promise.race([closed, delay(LAST_OUTPUT_MS)]);
    return withLastLines(
      signal ? `was ended by ${signal}` : `stopped with status ${status}`,
      output,
    );
  } catch (error) {
    return `could not start: ${messageOf(error)}`;
  } finally {
    child.stderr.destroy();
  }
}

export function electronWindow(
  binary: string,
  launch: Launch,
  stop?: AbortSignal,
): Promise<Failure> {
  // Terminals inside other Electron programs set ELECTRON_RUN_AS_NODE, which would open no window.
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    [LAUNCH_VARIABLE]: JSON.stringify(launch),
  };
  return failureOf(binary, [PACKAGE_FOLDER, ...rootFlags()], env, stop);
}

/** With a profile of its own, or a running browser would take the window and ignore the flags. */
export async function chromiumWindow(
  binary: string,
  address: string,
  stop?: AbortSignal,
): Promise<Failure> {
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
    // Bakes and other programs' commands wait for the page, also behind another window.
    '--disable-backgrounding-occluded-windows',
    // Keeps a bar about the WebGPU flag out of the window.
    '--test-type',
  ];
  try {
    return await failureOf(binary, [...flags, ...webGpuFlags(), ...rootFlags()], process.env, stop);
  } finally {
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
