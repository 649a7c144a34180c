/** What the Electron shell offers its page. A page in a browser has none of this. */
import type { FileQuestionName } from './file-questions';
import type { MenuItem, TextAction } from './menu-actions';

export const SHELL_CHANNELS = {
  port: 'kiln:port',
  menu: 'kiln:menu',
  file: 'kiln:file',
  text: 'kiln:text',
} as const;

export interface ShellBridge {
  /** The port arrives as a window message that says `SHELL_CHANNELS.port`. */
  requestPort(): void;
  onMenu(listener: (item: MenuItem) => void): void;
  /** Acts on the text field that has the focus. A page may not paste by itself. */
  editText(action: TextAction): void;
  /** Gives nothing if the dialog was cancelled. */
  chooseFile(question: FileQuestionName): Promise<string | undefined>;
}
