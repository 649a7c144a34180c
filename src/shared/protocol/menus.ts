/** The editor's menus. Electron shows them natively, and a browser's page draws them. */
import { DEBUG_VIEWS, type DebugView } from './messages';

export interface FileQuestion {
  readonly title: string;
  readonly saves: boolean;
  /** With no dot. */
  readonly extensions: readonly string[];
  /** What a new file's name ends in, if that is more than the first extension. */
  readonly ending?: string;
  /** Runs with the chosen path. */
  readonly command: string;
}

export const FILE_QUESTIONS = {
  open: { title: 'Open a world', saves: false, extensions: ['json'], command: 'world.open' },
  save: {
    title: 'Save the world as',
    saves: true,
    extensions: ['json'],
    ending: 'world.json',
    command: 'world.save',
  },
  glb: {
    title: 'Export for a game engine',
    saves: true,
    extensions: ['glb'],
    command: 'world.export',
  },
  stl: { title: 'Export for a printer', saves: true, extensions: ['stl'], command: 'world.export' },
  picture: {
    title: 'Save a picture',
    saves: true,
    extensions: ['png'],
    command: 'world.screenshot',
  },
} as const satisfies Record<string, FileQuestion>;

export type FileQuestionName = keyof typeof FILE_QUESTIONS;

/** Where text is being typed, an action with one of these steps that text's own history instead. */
export type HistoryStep = 'undo' | 'redo';

export type MenuAction =
  /** `quiet` keeps a success out of the console, since the viewport already shows it. */
  | { readonly run: string; readonly quiet?: boolean; readonly inText?: HistoryStep }
  | { readonly ask: FileQuestionName }
  | { readonly focus: 'console' };

export interface MenuItem {
  readonly label: string;
  /** As Electron writes accelerators. */
  readonly keys?: string;
  /** They work too, and are not shown. */
  readonly otherKeys?: string;
  readonly action: MenuAction;
  readonly startsGroup?: boolean;
}

export const DEBUG_VIEW_LABELS: Readonly<Record<DebugView, string>> = {
  off: 'Lit',
  depth: 'Depth',
  normal: 'Normals',
  'material-id': 'Materials',
  level: 'Levels',
};

export const MENUS: Readonly<Record<'File' | 'Edit' | 'View' | 'Help', readonly MenuItem[]>> = {
  File: [
    { label: 'Open…', keys: 'CmdOrCtrl+O', action: { ask: 'open' } },
    { label: 'Reload', action: { run: 'world.reload' } },
    {
      label: 'Save',
      keys: 'CmdOrCtrl+S',
      action: { run: 'world.save', quiet: true },
      startsGroup: true,
    },
    { label: 'Save As…', keys: 'CmdOrCtrl+Shift+S', action: { ask: 'save' } },
    { label: 'Export GLB…', keys: 'CmdOrCtrl+E', action: { ask: 'glb' }, startsGroup: true },
    { label: 'Export STL…', action: { ask: 'stl' } },
    { label: 'Save Picture…', action: { ask: 'picture' } },
  ],
  Edit: [
    {
      label: 'Undo',
      keys: 'CmdOrCtrl+Z',
      action: { run: 'world.undo', quiet: true, inText: 'undo' },
    },
    {
      label: 'Redo',
      keys: 'CmdOrCtrl+Shift+Z',
      otherKeys: 'CmdOrCtrl+Y',
      action: { run: 'world.redo', quiet: true, inText: 'redo' },
    },
    { label: 'History', action: { run: 'world.history' }, startsGroup: true },
  ],
  View: [
    { label: 'Frame All', keys: 'F', action: { run: 'view.camera frame', quiet: true } },
    { label: 'Grid', keys: 'G', action: { run: 'view.grid', quiet: true } },
    ...DEBUG_VIEWS.map((view, i) => ({
      label: DEBUG_VIEW_LABELS[view],
      keys: String(i + 1),
      action: { run: `world.debug-view ${view}`, quiet: true },
      startsGroup: i === 0,
    })),
    { label: 'Console', keys: '`', action: { focus: 'console' }, startsGroup: true },
  ],
  Help: [
    { label: 'Console Commands', action: { run: 'help' } },
    { label: 'Cost of This World', action: { run: 'world.budget' } },
  ],
};

export function historyStepOf(action: MenuAction): HistoryStep | undefined {
  return 'run' in action ? action.inText : undefined;
}

export function withEnding(stem: string, { extensions, ending }: FileQuestion): string {
  return `${stem.replace(/\.world$/i, '')}.${ending ?? extensions[0]}`;
}

/** What to call a file that is made from a world. */
export function suggestedName(worldTitle: string, question: FileQuestion): string {
  return withEnding(worldTitle.replace(/\.json$/i, ''), question);
}
