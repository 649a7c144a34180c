import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';

import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';

import { Host } from '../../src/main/host';
import { pageFileAt } from '../../src/main/page-policy';
import { PAGE_FOLDER } from '../../src/main/paths';
import { serveEditor } from '../../src/main/serve/server';
import { connect } from '../../src/shared/protocol/port';
import { socketPort } from '../../src/shared/protocol/socket-port';
import { scratchFolder } from '../support/kiln';

let scratch, host, server, url;
beforeAll(async () => {
  scratch = scratchFolder();
  host = await Host.open(scratch.write('w.world.json', { creations: {} }), {});
  server = await serveEditor(host, 0);
  url = new URL(server.address);
});
afterAll(async () => {
  server.close();
  await host.close();
  scratch.remove();
});

async function fetched(path, headers = {}) {
  const [response] = await once(
    get({ host: url.hostname, port: url.port, path, headers }),
    'response',
  );
  return response.resume();
}

async function socketTo(path, options) {
  const socket = new WebSocket(`ws://${url.host}${path}`, options);
  await once(socket, 'open');
  return socket;
}

test('it serves the page on loopback, with a policy that allows its own scripts alone', async () => {
  const { statusCode, headers } = await fetched(url.pathname);
  expect([url.hostname, statusCode]).toEqual(['127.0.0.1', 200]);
  expect(headers['content-security-policy']).toContain("script-src 'self';");
});

test('each run has its own secret', async () => {
  const other = await serveEditor(host, 0);
  other.close();
  expect(new URL(other.address).pathname).toMatch(/^\/[0-9a-f]{48}\/$/);
  expect(new URL(other.address).pathname).not.toBe(url.pathname);
});

test('a request needs the secret, the right Host, and no other Origin', async () => {
  const refused = [
    fetched('/'),
    fetched(`/${'0'.repeat(48)}/`),
    fetched(url.pathname, { host: `elsewhere.example:${url.port}` }),
    fetched(url.pathname, { origin: 'http://elsewhere.example' }),
  ];
  expect((await Promise.all(refused)).map(({ statusCode }) => statusCode)).toEqual([
    403, 403, 403, 403,
  ]);
});

test("no path leads out of the page's folder", async () => {
  for (const path of ['../../package.json', '..%2f..%2fpackage.json', '%']) {
    expect((await fetched(url.pathname + path)).statusCode).toBe(404);
    expect(pageFileAt(`/${path}`)).toBeUndefined();
  }
  expect(pageFileAt('/')).toBe(join(PAGE_FOLDER, 'index.html'));
});

test("the socket needs the secret and the page's own Origin", async () => {
  const port = `${url.pathname}port`;
  await expect(socketTo('/port', { origin: url.origin })).rejects.toThrow('403');
  await expect(socketTo(port, {})).rejects.toThrow('403');
  await expect(socketTo(port, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403');
  await expect(
    socketTo(port, { origin: url.origin, headers: { host: 'elsewhere.example' } }),
  ).rejects.toThrow('403');
});

test('a message that is not the protocol closes its socket, and the host carries on', async () => {
  const open = () => socketTo(`${url.pathname}port`, { origin: url.origin });
  const broken = await open();
  broken.send(Uint8Array.of(0xbb, 0xff));
  await once(broken, 'close');
  const results = await connect(socketPort(await open()), {}).run('world.reload');
  expect(results).toMatchObject([{ ok: true, data: { creations: 0 } }]);
});

test('a port that is taken is refused by its number', async () => {
  await expect(serveEditor(host, Number(url.port))).rejects.toThrow(
    `port ${url.port} cannot be used`,
  );
});
