import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';

import { WebSocketServer } from 'ws';

import { socketPort } from '../../shared/protocol/socket-port';
import type { Host } from '../host';
import { serveView } from '../session';
import { builtInShaders } from '../shaders/built-in';

/** Room for a picture of the largest size. */
const LARGEST_MESSAGE = 2 ** 28 + 2 ** 16;

/** Serves a view on each socket that the server has admitted. */
export class ViewSockets {
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });

  constructor(private readonly host: Host) {
    // They are the first thing that a view needs.
    void builtInShaders();
  }

  accept(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, connection, head, (socket) => {
      socket.on('error', () => socket.terminate());
      serveView(this.host, socketPort(socket));
    });
  }

  close(): void {
    for (const socket of this.sockets.clients) socket.terminate();
    this.sockets.close();
  }
}
