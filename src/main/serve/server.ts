/**
 * Serves the editor to a browser. Whoever reaches its socket can read and write the user's files,
 * so it listens on loopback alone, and every request needs the run's secret and the right Host
 * (against DNS rebinding). A request from a page also needs the right Origin.
 */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

import { messageOf, Refusal } from '../../shared/refusal';
import type { Host } from '../host';
import { PAGE_HEADERS, readPageFile } from '../page-policy';
import type { ViewSockets } from './view-sockets';

const LOOPBACK = '127.0.0.1';

export interface EditorServer {
  /** With the secret. */
  readonly address: string;
  close(): void;
}

/** The request's path below the secret, if it may be served. */
function admittedPath(
  { url = '', headers, socket }: IncomingMessage,
  secret: string,
): string | undefined {
  const hosts = [LOOPBACK, 'localhost'].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host ?? '')) return undefined;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return undefined;
  const prefix = Buffer.from(`/${secret}/`);
  const given = Buffer.from(url).subarray(0, prefix.length);
  return given.length === prefix.length && timingSafeEqual(given, prefix)
    ? url.slice(prefix.length - 1)
    : undefined;
}

function sendFile(pathname: string, response: ServerResponse): void {
  const file = readPageFile(pathname);
  if (!file) return void response.writeHead(404).end();
  // The next run has another address, so a cache could only cost time.
  response
    .writeHead(200, { 'Content-Type': file.type, 'Cache-Control': 'no-store' })
    .end(file.bytes);
}

/**
 * @param port 0 picks a free one.
 * @param secret Given only by `npm run dev`, whose page must outlive a restart of the host.
 */
export async function serveEditor(
  host: Host,
  port: number,
  secret = randomBytes(24).toString('hex'),
): Promise<EditorServer> {
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) response.setHeader(name, value);
    const path = admittedPath(request, secret);
    if (path) sendFile(path.split('?')[0], response);
    else
      response
        .writeHead(403, { 'Content-Type': 'text/plain' })
        .end('Open the whole address that Kiln printed.\n');
  });
  let sockets: Promise<ViewSockets> | undefined;
  server.on('upgrade', (request, connection, head) => {
    connection.on('error', () => connection.destroy());
    if (!request.headers.origin || admittedPath(request, secret) !== '/port') {
      connection.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
      return;
    }
    // Most of the host's code serves views. It loads while the browser loads the page's.
    sockets ??= import('./view-sockets').then(({ ViewSockets }) => new ViewSockets(host));
    void sockets.then((all) => all.accept(request, connection, head));
  });

  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw new Refusal(
      `port ${port} cannot be used (${messageOf(error)}). --port 0 picks a free one.`,
    );
  });
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${secret}/`,
    close() {
      void sockets?.then((all) => all.close());
      server.close().closeAllConnections();
    },
  };
}
