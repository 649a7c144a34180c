import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

/** Runs a fixed command line, with its output on this terminal. True if it succeeded. */
export function succeeds(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

/** As `succeeds`, while this process goes on. */
export async function inForeground(command: string): Promise<boolean> {
  const [status] = (await once(spawn(command, { shell: true, stdio: 'inherit' }), 'close')) as [
    number,
  ];
  return status === 0;
}

/** Runs a fixed command line on the time that other processes leave, and keeps what it prints. */
export async function inBackground(command: string): Promise<{ passed: boolean; output: string }> {
  const yielding = process.platform === 'win32' ? command : `nice -n 19 ${command}`;
  const child = spawn(yielding, { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (output += text));
  const [status] = (await once(child, 'close')) as [number];
  return { passed: status === 0, output };
}
