import { type BrowserWindow, dialog } from 'electron';

import { FILE_QUESTIONS } from '../../shared/protocol/file-questions';
import { messageOf } from '../../shared/refusal';
import type { Host } from '../host';
import { chooseFile } from './file-dialogs';

const CHOICES = ['Save', 'Save As…', "Don't Save", 'Cancel'] as const;
const CONFLICT = 'Another program has changed the file, and Save overwrites that.';

/** Asks until the edits are saved or given up, and gives false if the user would rather stay. */
async function mayClose(window: BrowserWindow, host: Host): Promise<boolean> {
  let failure = '';
  while (host.status.dirty) {
    const { title, conflict, untitled } = host.status;
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: `Save your edits to ${title}?`,
      detail: [failure, conflict ? CONFLICT : 'They are lost if you do not.'].join('\n\n').trim(),
      buttons: [...CHOICES],
      defaultId: CHOICES.indexOf(conflict ? 'Save As…' : 'Save'),
      cancelId: CHOICES.indexOf('Cancel'),
      noLink: true,
    });
    const choice = CHOICES[response];
    if (choice === 'Cancel' || choice === "Don't Save") return choice !== 'Cancel';
    try {
      if (choice === 'Save' && !untitled)
        await host.save(undefined, conflict ? 'overwrite' : undefined);
      else {
        const path = await chooseFile(window, FILE_QUESTIONS.save, host);
        if (path !== undefined) await host.save(path);
      }
    } catch (error) {
      failure = host.status.prompt ? messageOf(error) : '';
      host.dismissPrompt();
    }
  }
  return true;
}

/** The host answers, not the page, so that the question is asked even if the page has crashed. */
export function guardClose(window: BrowserWindow, host: Host): void {
  let isAsking = false;
  const ask = async (): Promise<void> => {
    if (!(await mayClose(window, host))) return;
    await host.close('discard');
    // Unlike `close`, it emits no second `close` event.
    window.destroy();
  };
  window.on('close', (event) => {
    if (!host.status.dirty) return;
    // It must be called before the handler returns. It also stops a quit.
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    void ask().finally(() => (isAsking = false));
  });
  host.on('change', () => {
    if (process.platform === 'darwin' && !window.isDestroyed())
      window.setDocumentEdited(host.edited.history.isDirty);
  });
}
