/** What the checks of an installed and of a packaged Kiln share. */
import { type ChildProcess, execFile, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Only guards against a hang. */
const LONGEST_RUN_MS = 900_000;
const LONGEST_WAIT_MS = 120_000;

/** Windows starts npm and what it installs through the shell, and so needs their arguments quoted. */
function callOf(command: string, args: string[]): [string, string[], { shell: boolean }] {
  const shell = process.platform === 'win32' && !command.endsWith('.exe');
  const quote = (word: string): string => (shell && word.includes(' ') ? `"${word}"` : word);
  return [quote(command), args.map(quote), { shell }];
}

/** Gives its standard output, or fails with all that it has said. */
export async function outputOf(cwd: string, command: string, ...args: string[]): Promise<string> {
  const [file, words, how] = callOf(command, args);
  const options = { ...how, cwd, timeout: LONGEST_RUN_MS, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(file, words, options).catch(
    (error: Error & { stdout: string }) => {
      throw new Error(error.message + error.stdout);
    },
  );
  return stdout;
}

/** Runs a program for as long as `use` takes. */
export async function whileRunning(
  [command, ...args]: string[],
  options: SpawnOptions,
  use: (child: ChildProcess) => Promise<void>,
): Promise<void> {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'inherit'], ...options });
  const ended = once(child, 'exit');
  try {
    await use(child);
  } finally {
    child.kill();
    await ended;
  }
}

/** Tries until it no longer fails. */
export async function eventually<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const end = Date.now() + LONGEST_WAIT_MS; ; await delay(1000)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export async function step(name: string, work: () => unknown): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`── ${name}: passed after ${Math.round((performance.now() - start) / 1000)} s`);
}
