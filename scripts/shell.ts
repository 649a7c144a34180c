import { spawnSync } from 'node:child_process';

/** Runs a fixed command line, with its output on this terminal. True if it succeeded. */
export function succeeds(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}
