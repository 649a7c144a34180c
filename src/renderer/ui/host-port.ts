import type { Port } from '../../shared/protocol/port';
import { SHELL_CHANNELS, type ShellBridge } from '../../shared/protocol/shell';
import { socketPort } from '../../shared/protocol/socket-port';

/** Set by the preload script, in Electron alone. */
export const shell = (window as { kilnShell?: ShellBridge }).kilnShell;

function portFromShell(bridge: ShellBridge): Promise<Port> {
  return new Promise((resolve) => {
    window.addEventListener('message', ({ source, data, ports: [end] }) => {
      if (source !== window || data !== SHELL_CHANNELS.port) return;
      resolve({
        post: (message) => end.postMessage(message),
        listen(onMessage, onClose) {
          end.onmessage = (event) => onMessage(event.data);
          end.addEventListener('close', onClose);
        },
      });
    });
    bridge.requestPort();
  });
}

function portFromServer(): Promise<Port> {
  const socket = new WebSocket(new URL('port', location.href.replace(/^http/, 'ws')));
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve(socketPort(socket));
    socket.onerror = () => reject(new Error('the host does not answer'));
  });
}

export function openHostPort(): Promise<Port> {
  return shell ? portFromShell(shell) : portFromServer();
}
