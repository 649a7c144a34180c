import { setImmediate as nextTurn } from 'node:timers/promises';

import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

import { version } from '../../../package.json';
import { messageOf, Refusal } from '../../shared/refusal';
import type { HeadlessOptions } from '../headless';
import { interruption } from '../interruption';
import { Desk, type Reply } from '../mcp/desk';
import { TOOLS } from '../mcp/tools';
import { say } from '../terminal';

const INSTRUCTIONS =
  'Kiln sculpts worlds from signed-distance shapes, and exports watertight meshes. A world is one JSON document: ' +
  '"creations" are lists of shapes that are added and subtracted in order, and "placements" are their copies. ' +
  'Metres and degrees, right-handed, +Y up. Begin with "start", or "attach" to the user\'s editor. ' +
  '"schema" explains the document, and "help" the commands. Look at what you make with "capture".';

/** A client that asks for progress may give up on a call that shows none. */
const PROGRESS_MS = 5000;

async function resultOf(desk: Desk, work: Promise<Reply>): Promise<CallToolResult> {
  const reply = await work.catch((error: unknown): Reply => ({
    answers: [messageOf(error)],
    failed: true,
  }));
  const { answers, images = [], failed = false } = reply;
  return {
    isError: failed,
    content: [
      { type: 'text', text: (await desk.shown(answers)) || 'done' },
      ...images.map((data) => ({ type: 'image' as const, mimeType: 'image/png', data })),
    ],
  };
}

/** `idle` resolves once the calls that have come are answered. */
function serverOf(desk: Desk): { server: McpServer; idle: () => Promise<unknown> } {
  const server = new McpServer({ name: 'kiln', version }, { instructions: INSTRUCTIONS });
  // Calls that are sent together act in the order in which they were sent.
  let last: Promise<unknown> = Promise.resolve();
  for (const tool of TOOLS) {
    const { name, description, input, readsOnly: readOnlyHint = false } = tool;
    const annotations = { readOnlyHint, openWorldHint: false };
    const about = { description, annotations, inputSchema: z.strictObject(input) };
    server.registerTool(name, about, (args, { signal, _meta, sendNotification }) => {
      const work = last.then(() => {
        if (signal.aborted) throw new Refusal('cancelled');
        return tool.call(desk, args, signal);
      });
      const progressToken = _meta?.progressToken;
      let progress = 0;
      const pulse = setInterval(() => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress };
        sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
      }, PROGRESS_MS).unref();
      const result = resultOf(desk, work).finally(() => clearInterval(pulse));
      last = result.catch(() => undefined);
      return result;
    });
  }
  // The SDK takes some turns to pass a call in, and its answer out.
  const idle = (): Promise<unknown> =>
    nextTurn()
      .then(() => last)
      .then(() => nextTurn());
  return { server, idle };
}

export default async function mcp(
  path: string | undefined,
  options: HeadlessOptions,
): Promise<void> {
  const desk = new Desk(options);
  if (path !== undefined)
    await desk.start(path).catch((error: unknown) => {
      throw new Refusal(messageOf(error));
    });
  process.on('exit', () => desk.clear());
  const { server, idle } = serverOf(desk);
  const gone = new Promise<unknown>((resolve) => {
    process.stdin.once('end', () => void idle().then(resolve));
    interruption().addEventListener('abort', resolve);
    server.server.onclose = () => resolve(undefined);
  });
  server.server.onerror = (error) => say(`warning: ${error.message}`);
  await server.connect(new StdioServerTransport());
  await gone;
  await server.close();
  await desk.close();
  // A world that was still starting would hold the process. It ends when this one has.
  process.stdout.write('', () => process.exit());
}
