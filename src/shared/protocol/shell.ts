/** What the Electron shell offers its page. A page in a browser has none of this. */
import type { FileQuestionName, MenuAction } from './menus';

export const SHELL_CHANNELS = { port: 'kiln:port', menu: 'kiln:menu', file: 'kiln:file' } as const;

export interface ShellBridge {
  /** The port arrives as a window message that says `SHELL_CHANNELS.port`. */
  requestPort(): void;
  onMenu(listener: (action: MenuAction) => void): void;
  /** Gives nothing if the dialog was cancelled. */
  chooseFile(question: FileQuestionName): Promise<string | undefined>;
}
