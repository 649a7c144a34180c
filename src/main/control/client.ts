/** Finds the user's running editors, and runs commands in one. */
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { type IncomingMessage, request } from 'node:http';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';

import type { CommandResult } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { causeOf } from '../files';
import { isRunning } from '../processes';
import { type Card, cardFolder, readCards, removeCard } from './registry';
import { type ControlRequest, SECRET_HEADER } from './wire';

/** An editor that takes longer to say what it has open is still listed. */
const STATUS_MS = 3000;

export interface Editor {
  readonly card: Card;
  /** The open world's file. Null if that is untitled, and missing if the editor has not answered. */
  readonly world: string | null | undefined;
}

export interface Search {
  readonly editors: readonly Editor[];
  /** About the cards that led to no editor. */
  readonly notes: readonly string[];
}

interface Running {
  readonly onResult?: (result: CommandResult) => void;
  readonly signal?: AbortSignal;
}

async function exchange(card: Card, text: string, how: Running): Promise<CommandResult[]> {
  // Once an editor's folder has gone, anyone could make another of its name.
  if (process.getuid && (await stat(dirname(card.socket))).uid !== process.getuid())
    throw new Error("its socket is another user's");
  const body = JSON.stringify({ text, folder: process.cwd() } satisfies ControlRequest);
  const sent = request({
    socketPath: card.socket,
    method: 'POST',
    agent: false,
    signal: how.signal,
    headers: { [SECRET_HEADER]: card.secret, 'Content-Length': Buffer.byteLength(body) },
  });
  // A failure after the answer has begun is that answer's too.
  sent.on('error', () => undefined);
  const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
  if (response.resume().statusCode !== 200)
    throw new Error(`it refused the request (${response.statusMessage})`);
  const results: CommandResult[] = [];
  for await (const line of createInterface(response)) {
    results.push(JSON.parse(line) as CommandResult);
    how.onResult?.(results.at(-1)!);
  }
  if (!response.complete) throw new Error('it stopped');
  return results;
}

/** Gives each command's result, up to and including the first that fails. */
export function runInEditor(card: Card, text: string, how: Running = {}): Promise<CommandResult[]> {
  return exchange(card, text, how).catch((error: unknown) => {
    const cause = isRunning(card.pid) ? causeOf(error) : 'it has stopped';
    throw new Refusal(`the editor with process id ${card.pid} gave no answer: ${cause}`);
  });
}

/** Clears away the cards of editors that have ended without doing so. */
export async function findEditors(): Promise<Search> {
  const visit = async ([path, card]: [string, Card]): Promise<Editor | string> => {
    const signal = AbortSignal.timeout(STATUS_MS);
    try {
      const [{ data }] = await exchange(card, 'world.status', { signal });
      return { card, world: (data as { path: string | null } | undefined)?.path };
    } catch (error) {
      if (signal.aborted) return { card, world: undefined };
      if (isRunning(card.pid) && (error as NodeJS.ErrnoException).code !== 'ECONNREFUSED')
        return `Process ${card.pid} is listed in ${path}, but cannot be reached: ${causeOf(error)}.`;
      removeCard(path, card);
      return `The editor with process id ${card.pid} has ended without closing, and is forgotten.`;
    }
  };
  const found = await Promise.all((await readCards()).map(visit));
  return {
    editors: found.filter((each) => typeof each !== 'string'),
    notes: found.filter((each) => typeof each === 'string'),
  };
}

export function describeEditor({ card, world }: Editor): string {
  return `${card.pid}  ${world ?? (world === null ? '(an untitled world)' : '(not answering)')}`;
}

/** The same for every name that a file has. */
async function identityOf(path: string): Promise<string> {
  const facts = await stat(path, { bigint: true }).catch(() => undefined);
  return facts ? `${facts.dev} ${facts.ino}` : resolve(path);
}

async function matches({ card, world }: Editor, wanted: string | undefined): Promise<boolean> {
  if (wanted === undefined || wanted === String(card.pid)) return true;
  return typeof world === 'string' && (await identityOf(world)) === (await identityOf(wanted));
}

/**
 * Refuses unless exactly one fits.
 * @param wanted A process id, or the path of the open world.
 * @param option What the caller's user knows `wanted` as.
 */
export async function chooseEditor(wanted: string | undefined, option: string): Promise<Editor> {
  const { editors, notes } = await findEditors();
  const fits = await Promise.all(editors.map((editor) => matches(editor, wanted)));
  const fitting = editors.filter((_, i) => fits[i]);
  if (fitting.length === 1) return fitting[0];
  const head =
    editors.length === 0
      ? `no editor is running: ${cardFolder()} lists none. Start one with "kiln WORLD" or "kiln serve WORLD".`
      : fitting.length === 0
        ? `no editor has the process id or the world ${JSON.stringify(wanted)}. These are running:`
        : `${counted(fitting.length, 'editor')} are running. Give ${option} the process id or the world of one:`;
  const listed = (fitting.length > 0 ? fitting : editors).map(
    (each) => `  ${describeEditor(each)}`,
  );
  throw new Refusal([head, ...listed, ...notes].join('\n'));
}
