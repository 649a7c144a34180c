import type { ReactNode } from 'react';

import { useEditor } from '../store';
import { CommandPalette } from './command-palette';
import { ExportDialog } from './export-dialog';
import { FileDialog } from './file-dialog';
import { ImportDialog } from './import-dialog';
import { PictureDialog } from './picture-dialog';
import { ShortcutSheet } from './shortcut-sheet';
import { StartScreen } from './start-screen';

export function Dialogs(): ReactNode {
  const dialog = useEditor((state) => state.dialog);
  const fileQuestion = useEditor((state) => state.fileQuestion);
  return (
    <>
      {dialog?.name === 'start' && <StartScreen />}
      {dialog?.name === 'palette' && <CommandPalette />}
      {dialog?.name === 'shortcuts' && <ShortcutSheet />}
      {dialog?.name === 'export' && <ExportDialog />}
      {dialog?.name === 'picture' && <PictureDialog />}
      {dialog?.name === 'import' && (
        <ImportDialog path={dialog.path} creations={dialog.creations} />
      )}
      {fileQuestion && <FileDialog key={fileQuestion.name} {...fileQuestion} />}
    </>
  );
}
