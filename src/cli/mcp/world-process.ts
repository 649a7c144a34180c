/**
 * An entry of the build: the process that holds a world which an agent has started. Dawn and GPU
 * drivers print to standard output, which in the server's own process would break the protocol.
 */
import { runCommands } from '../../main/commands/run';
import { Journal } from '../../main/edit/journal';
import { WorldFile } from '../../main/edit/world-file';
import { readTextWithMark } from '../../main/files';
import type { CommandResult } from '../../shared/protocol/messages';
import { connect } from '../../shared/protocol/port';
import { type HeadlessContext, type HeadlessOptions, openHeadless } from '../headless';

/** Each call comes after `open` has succeeded. */
export interface WorldProcessApi {
  open(path: string, options: HeadlessOptions): Promise<void>;
  run(text: string): Promise<CommandResult[]>;
  /** The last run starts no further command. */
  cancel(): void;
  /** Unsaved edits are given up. */
  close(): Promise<void>;
}

let context: HeadlessContext;
const journal = new Journal();
let journalled: object | undefined;
let lastRun = new AbortController();

/** If the agent goes away without saving, the editor offers its work when it opens that world. */
async function keepUnsaved(): Promise<void> {
  const { edited, world } = context.host;
  const { position, isDirty } = edited.history;
  if (!isDirty) journal.discard();
  else if (position !== journalled) {
    const content = await readTextWithMark(world.path).catch(() => '');
    journal.start(new WorldFile(world.path, content), edited.text());
  }
  journalled = isDirty ? position : undefined;
}

const api: WorldProcessApi = {
  open: async (path, options) => void (context = await openHeadless(path, options)),
  run(text) {
    lastRun = new AbortController();
    return runCommands(text, context, undefined, lastRun.signal).finally(keepUnsaved);
  },
  cancel: () => lastRun.abort(),
  close() {
    journal.discard();
    return context.close();
  },
};

connect(
  {
    post: (message) => process.connected && process.send!(message),
    listen: (onMessage) => process.on('message', onMessage),
  },
  api,
);
process.on('disconnect', () => {
  void Promise.resolve((context as HeadlessContext | undefined)?.close()).finally(() =>
    process.exit(),
  );
});
