/** What the File menu does with a path, once the user has chosen one. */
import { asArgument } from '../../../shared/protocol/console-text';
import type { FileQuestionName } from '../../../shared/protocol/file-questions';
import { shell } from '../host-port';
import { run, runAndTell } from '../session';
import { useEditor } from '../store';

/** Gives nothing if the dialog was cancelled. */
export function askForFile(name: FileQuestionName): Promise<string | undefined> {
  if (shell) return shell.chooseFile(name);
  return new Promise((resolve) => {
    const answer = (path: string | undefined): void => {
      useEditor.setState({ fileQuestion: undefined });
      resolve(path);
    };
    useEditor.setState({ fileQuestion: { name, answer } });
  });
}

/** Gives whether the world was saved. */
export async function saveAs(): Promise<boolean> {
  const path = await askForFile('save');
  return path !== undefined && (await runAndTell(`world.save ${asArgument(path)}`));
}

const COMMANDS = {
  open: 'world.open',
  save: 'world.save',
  glb: 'world.export',
  obj: 'world.export',
  ply: 'world.export',
  stl: 'world.export',
  '3mf': 'world.export',
  picture: 'world.screenshot',
};

export async function askAndRun(name: FileQuestionName): Promise<void> {
  const path = await askForFile(name);
  if (path === undefined) return;
  if (name !== 'import') return void runAndTell(`${COMMANDS[name]} ${asArgument(path)}`);
  const listed = await run(`world.creations ${asArgument(path)}`, true);
  if (listed?.ok)
    useEditor.setState({ dialog: { name, path, creations: listed.data as string[] } });
}
