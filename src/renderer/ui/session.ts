/** Joins the viewport to the host, and runs what the menus and the console ask for. */
import { asArgument } from '../../shared/protocol/console-text';
import {
  FILE_QUESTIONS,
  type FileQuestionName,
  type MenuAction,
} from '../../shared/protocol/menus';
import { connect } from '../../shared/protocol/port';
import { messageOf } from '../../shared/refusal';
import { connection, type Host, onConnected } from './connection';
import { focusConsole, showPanel } from './dock-control';
import { edits, mirrorApi } from './document';
import { openHostPort, shell } from './host-port';
import { log, useEditor } from './store';
import { startCanvasView } from './viewport/canvas-view';

const RETRY_MS = 1000;

/** A host that comes back at the same address may have newer code, so the page starts afresh. */
function awaitHost(): void {
  const advice = 'Its process has ended. Start Kiln again; the world file is untouched.';
  useEditor.setState({ outage: { title: 'Kiln has stopped', advice } });
  const retry = (): unknown =>
    setTimeout(() => void openHostPort().then(() => location.reload(), retry), RETRY_MS);
  retry();
}

export async function startSession(): Promise<void> {
  const viewer = await startCanvasView();
  if (!viewer) return;
  const port = await openHostPort().catch(awaitHost);
  if (!port) return;
  const host = connect<Host>(port, viewer, awaitHost, mirrorApi);
  onConnected({ host });
  await Promise.all([host.followDocument(), host.hello()]);
  useEditor.setState({ commands: await host.commands() });
}

/** @param quiet Logs only a failure. */
export async function run(text: string, quiet = false): Promise<void> {
  if (!quiet) log('command', text);
  useEditor.setState(({ running }) => ({ running: running + 1 }));
  const { host } = await connection;
  await edits.settled();
  const results = await host
    .run(text)
    .catch((error: unknown) => [{ ok: false, text: messageOf(error) }]);
  for (const { ok, text: answer } of results)
    if (!ok || !quiet) log(ok ? 'answer' : 'error', answer);
  if (!quiet || results.some(({ ok }) => !ok)) showPanel('console');
  useEditor.setState(({ running }) => ({ running: running - 1 }));
}

export function answerFileQuestion(question: FileQuestionName, path: string | undefined): void {
  useEditor.setState({ fileQuestion: undefined });
  if (path !== undefined) void run(`${FILE_QUESTIONS[question].command} ${asArgument(path)}`);
}

export function perform(action: MenuAction): void {
  if ('run' in action) void run(action.run, action.quiet);
  else if ('focus' in action) focusConsole();
  else if (!shell) useEditor.setState({ fileQuestion: action.ask });
  else void shell.chooseFile(action.ask).then((path) => answerFileQuestion(action.ask, path));
}
