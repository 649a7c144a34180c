/** Hosts that keep their journals in a folder of the test's own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { WebSocket } from 'ws';

import { connect } from '../../src/shared/protocol/port';
import { socketPort } from '../../src/shared/protocol/socket-port';
import { KILN, scratchFolder } from './kiln';

/** Takes the hooks of either test runner. Processes that a test starts inherit the folder. */
export function useScratchHome({ beforeEach, afterEach }) {
  const outer = process.env.KILN_HOME ?? '';
  let home;
  beforeEach(() => {
    home = scratchFolder();
    process.env.KILN_HOME = home.folder;
  });
  afterEach(() => {
    process.env.KILN_HOME = outer;
    home.remove();
  });
}

/** `kiln serve` in a process of its own, and a connection to it such as a page has. */
export async function servedHost(world) {
  const server = spawn(process.execPath, [KILN, 'serve', world, '--threads', '1']);
  const exited = once(server, 'exit');
  const [printed] = await once(server.stdout, 'data');
  const address = new URL(String(printed).trim());
  const socket = new WebSocket(new URL('port', address), { origin: address.origin });
  socket.on('error', () => undefined);
  await once(socket, 'open');
  return {
    remote: connect(socketPort(socket), {}),
    async kill() {
      server.kill('SIGKILL');
      await exited;
    },
  };
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
