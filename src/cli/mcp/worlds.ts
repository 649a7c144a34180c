/** The two kinds of world that an agent works in: one that it has started, and one in the user's editor. */
import { fork, type Serializable } from 'node:child_process';

import { chooseEditor, runInEditor } from '../../main/control/client';
import { AGENT_PROCESS } from '../../main/paths';
import type { CommandResult } from '../../shared/protocol/messages';
import { connect } from '../../shared/protocol/port';
import { Refusal } from '../../shared/refusal';
import type { HeadlessOptions } from '../headless';
import type { WorldProcessApi } from './world-process';

export interface AgentWorld {
  /** Whether it is the user's, and so outlives the agent's use of it. */
  readonly isAttached: boolean;
  /** @param signal Ends the wait, and no further command starts. */
  run(text: string, signal?: AbortSignal): Promise<CommandResult[]>;
  /** @param unsaved `keep` leaves unsaved edits for the editor to offer. */
  leave(unsaved: 'keep' | 'discard'): Promise<void>;
}

export async function attachWorld(wanted: string | undefined): Promise<AgentWorld> {
  const { card } = await chooseEditor(wanted, '"editor"');
  return {
    isAttached: true,
    run: (text, signal) => runInEditor(card, text, { signal }),
    leave: () => Promise.resolve(),
  };
}

export async function startWorld(path: string, options: HeadlessOptions): Promise<AgentWorld> {
  const child = fork(AGENT_PROCESS, {
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    execArgv: [],
    serialization: 'advanced',
  });
  let hasEnded = false;
  const ended = new Promise<void>((resolve) => {
    // A message that cannot be sent is an error too, and means the same.
    for (const event of ['exit', 'error']) child.on(event, () => resolve(void (hasEnded = true)));
  });
  const remote = connect<WorldProcessApi>(
    {
      post: (message) => child.send(message as Serializable),
      listen(onMessage, onClose) {
        child.on('message', onMessage);
        void ended.then(onClose);
      },
    },
    {},
  );
  const explained = (error: unknown): never => {
    if (!hasEnded) throw error;
    throw new Refusal(
      `the process that held ${path} has ended (${child.signalCode ?? `status ${child.exitCode}`}). ` +
        'Start the world again. The editor offers any unsaved edits when it opens it.',
    );
  };
  const leave: AgentWorld['leave'] = async (unsaved) => {
    if (unsaved === 'discard') await remote.close().catch(() => undefined);
    if (child.connected) child.disconnect();
    await ended;
  };
  await remote.open(path, options).catch((error: unknown) => {
    if (!hasEnded) void leave('keep');
    explained(error);
  });
  return {
    isAttached: false,
    leave,
    run: (text, signal) =>
      new Promise((resolve, reject) => {
        const cancel = (): void => {
          remote.cancel().catch(() => undefined);
          reject(new Refusal('cancelled'));
        };
        signal?.throwIfAborted();
        signal?.addEventListener('abort', cancel);
        remote
          .run(text)
          .catch(explained)
          .then(resolve, reject)
          .finally(() => signal?.removeEventListener('abort', cancel));
      }),
  };
}
