import { basename, resolve } from 'node:path';

import { type BrowserWindow, dialog } from 'electron';

import { type FileQuestion, suggestedName } from '../../shared/protocol/file-questions';
import type { Host } from '../host';

export async function chooseFile(
  window: BrowserWindow,
  question: FileQuestion,
  { folder, world }: Host,
): Promise<string | undefined> {
  const { title, extensions } = question;
  const filters = [{ name: extensions.join(', ').toUpperCase(), extensions: [...extensions] }];
  if (question.saves) {
    const defaultPath = resolve(folder, suggestedName(basename(world.path), question));
    return (
      (await dialog.showSaveDialog(window, { title, filters, defaultPath })).filePath || undefined
    );
  }
  const options = { title, filters, defaultPath: folder, properties: ['openFile' as const] };
  return (await dialog.showOpenDialog(window, options)).filePaths.at(0);
}
