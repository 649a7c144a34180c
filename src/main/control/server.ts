/**
 * Lets the user's other programs run commands in this editor. Commands can write files, so the socket
 * lies in a folder that only the user can enter, and each request needs the secret on the user's card.
 * The secret is what guards a Windows pipe, which has no folder.
 */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { chmod, mkdtemp } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

import { LONGEST_CONSOLE_TEXT } from '../../shared/protocol/console-text';
import type { CommandResult } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import type { Context } from '../commands/command';
import { causeOf } from '../files';
import type { Host } from '../host';
import { type Card, leaveCard, removeCard } from './registry';
import { requestSchema, SECRET_HEADER } from './wire';

/** A character takes at most six bytes in JSON. */
const LARGEST_REQUEST = 7 * LONGEST_CONSOLE_TEXT;

/** A socket's path has room for 103 bytes on macOS, and its own folder and name take 20. */
const LONGEST_PARENT = 80;

export interface Control {
  close(): void;
}

async function newSocketPath(): Promise<string> {
  if (process.platform === 'win32') return `\\\\.\\pipe\\kiln-${randomBytes(16).toString('hex')}`;
  const parent = Buffer.byteLength(tmpdir()) <= LONGEST_PARENT ? tmpdir() : '/tmp';
  return join(await mkdtemp(join(parent, 'kiln-')), 'control');
}

/** Commands act on the page that was opened last. */
function contextOf(host: Host, folder: string): Context {
  const { audience } = host.play;
  const absent = (): Refusal =>
    new Refusal('this needs a view, and no window shows the editor yet. Open it, and try again.');
  return {
    host,
    folder,
    strict: false,
    get viewless() {
      return audience.size === 0;
    },
    link() {
      const link = [...audience].at(-1);
      return link ? Promise.resolve(link) : Promise.reject(absent());
    },
  };
}

function refusedStatus({ headers }: IncomingMessage, secret: string): number | undefined {
  const [given, own] = [Buffer.from(String(headers[SECRET_HEADER])), Buffer.from(secret)];
  if (given.length !== own.length || !timingSafeEqual(given, own)) return 403;
  return Number(headers['content-length']) <= LARGEST_REQUEST ? undefined : 413;
}

async function answer(host: Host, request: IncomingMessage, out: ServerResponse): Promise<void> {
  const { text, folder } = requestSchema.parse(await json(request));
  const caller = new AbortController();
  out.on('close', () => caller.abort()).flushHeaders();
  const send = (result: CommandResult): void => void out.write(`${JSON.stringify(result)}\n`);
  const { runCommands } = await import('../commands/run');
  await runCommands(text, contextOf(host, folder), send, caller.signal);
}

/** @param warn Is told if it cannot be offered. An editor is still of use without it. */
export async function offerControl(host: Host, warn: (message: string) => void): Promise<Control> {
  const secret = randomBytes(24).toString('hex');
  const server = createServer((request, response) => {
    const status = refusedStatus(request, secret);
    if (status) return void response.writeHead(status, { Connection: 'close' }).end();
    void answer(host, request, response)
      .catch(() => (response.statusCode = 400))
      .finally(() => response.end());
  });
  let card: Card | undefined;
  let path: string | undefined;
  const close = (): void => {
    process.off('exit', close);
    server.close().closeAllConnections();
    if (card) removeCard(path, card);
  };
  try {
    card = { pid: process.pid, socket: await newSocketPath(), secret };
    await once(server.listen(card.socket), 'listening');
    if (process.platform !== 'win32') await chmod(card.socket, 0o600);
    path = await leaveCard(card);
    process.on('exit', close);
  } catch (error) {
    close();
    warn(`"kiln ctl" and "kiln mcp" cannot reach this editor: ${causeOf(error)}`);
  }
  return { close };
}
