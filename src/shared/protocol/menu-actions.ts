/** What a menu item can ask of the page. It is plain data, since Electron's menus send it there. */
import type { FileKind } from '../assets/recipes';
import type { FeatureName } from './features';
import type { FileQuestionName } from './file-questions';

export const PANEL_TITLES = {
  viewport: 'Viewport',
  outliner: 'Outliner',
  inspector: 'Inspector',
  look: 'Look',
  library: 'Library',
  timeline: 'Timeline',
  source: 'Source',
  console: 'Console',
  problems: 'Problems',
  audit: 'Audit',
  findings: 'Findings',
  record: 'Record',
  passes: 'Passes',
  shaders: 'Shaders',
  pane: 'Shader Pane',
} as const;

export type PanelName = keyof typeof PANEL_TITLES;

export type DialogName = 'start' | 'palette' | 'shortcuts' | 'export' | 'picture';

export const VIEW_ADDITIONS = [
  'camera screen',
  'image screen',
  'video screen',
  'color screen',
  'text screen',
  'pane screen',
  'decal',
  'mirror',
  'window',
  'pair of portals',
  'shader pane',
  'layout',
] as const;
export type ViewAddition = (typeof VIEW_ADDITIONS)[number];

export type Addition =
  | ViewAddition
  | 'creation'
  | 'material'
  | 'sun'
  | 'point'
  | 'spot'
  | 'sky'
  | 'fog'
  | 'paint'
  | 'camera'
  | 'empty'
  | 'spawn'
  | 'teleport'
  | 'character'
  | 'slot'
  | 'clip'
  | 'skin'
  | 'collider'
  | 'body';

export const TEXT_ACTIONS = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const;
export type TextAction = (typeof TEXT_ACTIONS)[number];

/** What depends on whether play is running, or needs the page's own pointer. */
export type PlayDeed = 'play' | 'here' | 'pause' | 'first' | 'third' | 'switch-person' | 'mouse';

export type MenuAction =
  /** `quiet` keeps a success out of the console, since the viewport already shows it. */
  | { readonly run: string; readonly quiet?: boolean }
  /** A command for what the inspector shows: the selection, or things that cannot be selected. */
  | { readonly onSubjects: string }
  /** A command that is given the creation that is being sculpted, if there is one. */
  | { readonly inEntered: string }
  | { readonly ask: Exclude<FileQuestionName, FileKind> }
  | { readonly open: DialogName }
  | { readonly show: PanelName }
  | { readonly add: Addition }
  | { readonly shape: string }
  /** Switches a feature in the viewport alone. */
  | { readonly toggle: FeatureName }
  | { readonly play: PlayDeed }
  | {
      readonly do:
        | 'rename'
        | 'hide'
        | 'lock'
        | 'folder'
        | 'select-none'
        | 'reset-layout'
        | 'diagnose'
        | 'clock'
        | 'rates'
        | 'unparent';
    };

export interface MenuItem {
  readonly label: string;
  /** As Electron writes accelerators. */
  readonly keys?: string;
  /** They work too, and are not shown. */
  readonly otherKeys?: string;
  /** It has either this or `items`. */
  readonly action?: MenuAction;
  readonly items?: readonly MenuItem[];
  /** What must be chosen for it to work. Solids are placements or nodes. Or play must be running. */
  readonly needs?:
    | 'anything'
    | 'solids'
    | 'solids or faces'
    | 'placements'
    | 'placements or faces'
    | 'nodes'
    | 'play';
  /** What it does instead where text is being typed. */
  readonly inText?: TextAction;
  readonly startsGroup?: boolean;
}
