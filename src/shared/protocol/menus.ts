/** The editor's menus. Electron shows them natively, and a browser's page draws them. */
import { DEBUG_VIEWS, type DebugView } from './messages';

export interface FileQuestion {
  readonly title: string;
  readonly saves: boolean;
  /** With no dot. A new file gets the first. */
  readonly extensions: readonly string[];
  /** Runs with the chosen path. */
  readonly command: string;
}

export const FILE_QUESTIONS = {
  open: { title: 'Open a world', saves: false, extensions: ['json'], command: 'world.open' },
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

export type MenuAction =
  /** `quiet` keeps a success out of the console, since the viewport already shows it. */
  | { readonly run: string; readonly quiet?: boolean }
  | { readonly ask: FileQuestionName }
  | { readonly focus: 'console' };

export interface MenuItem {
  readonly label: string;
  /** As Electron writes accelerators. */
  readonly keys?: string;
  readonly action: MenuAction;
  readonly startsGroup?: boolean;
}

export const DEBUG_VIEW_LABELS: Readonly<Record<DebugView, string>> = {
  off: 'Lit',
  depth: 'Depth',
  normal: 'Normals',
  'material-id': 'Materials',
};

export const MENUS: Readonly<Record<'File' | 'View' | 'Help', readonly MenuItem[]>> = {
  File: [
    { label: 'Open…', keys: 'CmdOrCtrl+O', action: { ask: 'open' } },
    { label: 'Reload', action: { run: 'world.reload' } },
    { label: 'Export GLB…', keys: 'CmdOrCtrl+E', action: { ask: 'glb' }, startsGroup: true },
    { label: 'Export STL…', action: { ask: 'stl' } },
    { label: 'Save Picture…', action: { ask: 'picture' } },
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

/** What to call a file that is made from a world. */
export function suggestedName(worldTitle: string, { extensions }: FileQuestion): string {
  return `${worldTitle.replace(/(\.world)?\.json$/i, '')}.${extensions[0]}`;
}
