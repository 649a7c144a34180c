import { create } from 'zustand';

import type { FileQuestionName } from '../../shared/protocol/file-questions';
import type { DialogName } from '../../shared/protocol/menu-actions';
import type { CommandHelp } from '../../shared/protocol/messages';
import type { Status } from '../../shared/protocol/status';

export interface LogEntry {
  readonly id: number;
  readonly kind: 'command' | 'answer' | 'error';
  readonly text: string;
}

export interface Toast {
  /** A notice is neither a success nor a fault. */
  readonly kind: 'answer' | 'notice' | 'error';
  readonly text: string;
}

/** Something that stops the viewport altogether. */
export interface Outage {
  readonly title: string;
  readonly advice: string;
}

export interface AskedFile {
  readonly name: FileQuestionName;
  /** With nothing if the dialog was cancelled. */
  readonly answer: (path: string | undefined) => void;
}

export type Dialog =
  | { readonly name: DialogName }
  | { readonly name: 'import'; readonly path: string; readonly creations: readonly string[] };

/** What the interface shows. The world itself stays with the host. */
export interface EditorState {
  readonly status: Status | undefined;
  readonly commands: readonly CommandHelp[];
  readonly log: readonly LogEntry[];
  /** How many commands have not been answered yet, quiet ones included. */
  readonly running: number;
  readonly grid: boolean;
  readonly adapter: string;
  readonly outage: Outage | undefined;
  readonly fileQuestion: AskedFile | undefined;
  readonly dialog: Dialog | undefined;
  /** A refusal or a result that shows for a moment. It is a new object each time. */
  readonly toast: Toast | undefined;
}

export const useEditor = create<EditorState>(() => ({
  status: undefined,
  commands: [],
  log: [],
  running: 0,
  grid: true,
  adapter: '',
  outage: undefined,
  fileQuestion: undefined,
  dialog: undefined,
  toast: undefined,
}));

const MOST_LOGGED = 1000;
let logged = 0;

export function log(kind: LogEntry['kind'], text: string): void {
  useEditor.setState((state) => ({
    log: [...state.log.slice(1 - MOST_LOGGED), { id: logged++, kind, text }],
  }));
}

export function toast(kind: Toast['kind'], text: string): void {
  useEditor.setState({ toast: { kind, text } });
}
