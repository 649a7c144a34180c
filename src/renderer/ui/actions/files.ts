/** What the File menu does with a path, once the user has chosen one. */
import { type FileKind, kindOfFile } from '../../../shared/assets/recipes';
import type { Attachment } from '../../../shared/protocol/attachment';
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

/** Gives nothing if the dialog was cancelled, or the file refused. */
async function askAndBringIn<Data>(kind: FileKind, command: string): Promise<Data | undefined> {
  const path = await askForFile(kind);
  const result = path === undefined ? path : await run(`${command} ${asArgument(path)}`, true);
  return result?.ok ? (result.data as Data) : undefined;
}

export function askAndAttach(kind: FileKind): Promise<Attachment | undefined> {
  return askAndBringIn(kind, 'world.attach');
}

export function askForMaterialFile(kind: FileKind): Promise<{ file: string } | undefined> {
  return askAndBringIn(kind, 'world.materials.attach');
}

/** A file brings its own size and place, so the view goes to it. */
async function importFile(path: string): Promise<void> {
  const imported = await run(`world.import ${asArgument(path)}`, true);
  if (!imported?.ok) return;
  const { creation } = imported.data as { creation: string };
  await run(`world.wait bakes; view.camera frame ${asArgument(creation)}`, true);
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
  record: 'world.record start',
  replay: 'world.replay',
};

export async function askAndRun(name: Exclude<FileQuestionName, FileKind>): Promise<void> {
  const path = await askForFile(name);
  if (path === undefined) return;
  if (name !== 'import') return void runAndTell(`${COMMANDS[name]} ${asArgument(path)}`);
  if ((kindOfFile(path) ?? 'world') !== 'world') return importFile(path);
  const listed = await run(`world.creations ${asArgument(path)}`, true);
  if (listed?.ok)
    useEditor.setState({ dialog: { name, path, creations: listed.data as string[] } });
}
