/** Programs that keep running while a test talks to them. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';

import { expect, onTestFinished } from 'vitest';

import { KILN } from './kiln';

/** Only a guard against a hang. */
export const eventually = (value) => expect.poll(value, { timeout: 60_000, interval: 20 });

/** Runs Node until the test ends. `out` and `err` grow as it prints. */
export function running(args, options = {}) {
  const child = spawn(process.execPath, args, options);
  const program = {
    child,
    out: '',
    err: '',
    ended: once(child, 'exit').then(([status]) => status),
    stop: (signal = 'SIGTERM') => (child.kill(signal), program.ended),
  };
  child.stdout.on('data', (text) => (program.out += text));
  child.stderr.on('data', (text) => (program.err += text));
  onTestFinished(() => program.stop('SIGKILL'));
  return program;
}

/** Unlike a scratch folder's `kiln`, it leaves this process free to answer. */
export function kilnIn(cwd, ...args) {
  return new Promise((resolve) =>
    execFile(process.execPath, [KILN, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}
