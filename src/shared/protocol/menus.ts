/** The editor's menus. Electron shows them natively, and a browser's page draws them. */
import { LENGTH_UNITS } from '../document/units';
import { namesOf, SHAPES } from '../field/registry';
import { shapeTitle } from '../field/shapes/titles';
import { capitalized } from '../wording';
import {
  type Addition,
  type MenuAction,
  type MenuItem,
  PANEL_TITLES,
  type PanelName,
} from './menu-actions';
import { type Extras, grouped, item, quietly } from './menu-items';
import {
  LAYOUT_ITEMS,
  OVERLAY_ITEMS,
  PICTURE_ITEMS,
  SAVE_PICTURE,
  TIME_ITEMS,
  VIEW_ITEMS,
} from './picture-menus';
import { SAMPLERS } from './sampler';
import { SLICE_MODES } from './slice';
import { TEMPLATES } from './workspace';

const AXES = ['x', 'y', 'z'];
const SIDES = { min: 'Minimum', centre: 'Centre', max: 'Maximum' };

/** Each by name, since context menus have them too. */
export const EDITS = {
  cut: item('Cut', { onSubjects: 'world.cut' }, 'Ctrl+X', { inText: 'cut', needs: 'anything' }),
  copy: item('Copy', { onSubjects: 'world.copy' }, 'Ctrl+C', { inText: 'copy', needs: 'anything' }),
  paste: item('Paste', { inEntered: 'world.paste' }, 'Ctrl+V', { inText: 'paste' }),
  duplicate: item('Duplicate', { onSubjects: 'world.duplicate' }, 'Ctrl+D', { needs: 'anything' }),
  remove: item('Delete', { onSubjects: 'world.remove' }, 'Delete', {
    otherKeys: 'Backspace',
    needs: 'anything',
  }),
  rename: item('Rename', { do: 'rename' }, 'F2', { needs: 'anything' }),
  hide: item('Hide or Show', { do: 'hide' }, 'H', { needs: 'solids or faces' }),
  lock: item('Lock or Unlock', { do: 'lock' }, 'L', { needs: 'solids' }),
  isolate: item('Isolate', quietly('world.isolate'), '/'),
  unique: item('Make Unique', quietly('world.unique'), 'Ctrl+U', { needs: 'placements' }),
  unparent: item('Clear Parent', { do: 'unparent' }, undefined, { needs: 'placements or faces' }),
  folder: item('Put in a New Folder', { do: 'folder' }, 'Ctrl+G', { needs: 'nodes' }),
  unfolder: item('Take out of Folder', quietly('world.unfolder'), 'Ctrl+Shift+G', {
    needs: 'nodes',
  }),
  group: item('Make a Group (Field Scope)', quietly('world.group'), 'Alt+G', { needs: 'nodes' }),
  ungroup: item('Ungroup', quietly('world.ungroup'), 'Alt+Shift+G', { needs: 'nodes' }),
  align: {
    label: 'Align',
    needs: 'solids',
    items: grouped(
      ...AXES.map((axis) =>
        Object.entries(SIDES).map(([side, label]) =>
          item(`${axis.toUpperCase()} ${label}`, quietly(`world.align ${axis} ${side}`)),
        ),
      ),
    ),
  },
  distribute: {
    label: 'Distribute',
    needs: 'solids',
    items: AXES.map((axis) =>
      item(`Along ${axis.toUpperCase()}`, quietly(`world.distribute ${axis}`)),
    ),
  },
} satisfies Record<string, MenuItem>;

const ADDITIONS: readonly (readonly [string, Addition])[][] = [
  [
    ['Creation', 'creation'],
    ['Material', 'material'],
  ],
  [
    ['Sun', 'sun'],
    ['Point Light', 'point'],
    ['Spot Light', 'spot'],
    ['Sky', 'sky'],
    ['Fog Volume', 'fog'],
    ['Paint', 'paint'],
  ],
  [
    ['Camera from the View', 'camera'],
    ['Empty', 'empty'],
  ],
];

const PANEL_KEYS: Partial<Record<PanelName, string>> = {
  viewport: 'Alt+V',
  outliner: 'Alt+O',
  inspector: 'Alt+I',
  look: 'Alt+K',
  library: 'Alt+B',
  timeline: 'Alt+T',
  source: 'Alt+S',
  console: '`',
};

const IN_PLAY: Extras = { needs: 'play' };

export const MENUS = {
  File: grouped(
    [
      item('Start Screen', { open: 'start' }, 'Ctrl+N', { otherKeys: 'Alt+N' }),
      {
        label: 'New',
        items: TEMPLATES.map((name) => item(capitalized(name), quietly(`world.new ${name}`))),
      },
      item('Open…', { ask: 'open' }, 'Ctrl+O'),
      item('Reload', quietly('world.reload')),
    ],
    [
      item('Save', quietly('world.save'), 'Ctrl+S'),
      item('Save As…', { ask: 'save' }, 'Ctrl+Shift+S'),
    ],
    [item('Import…', { ask: 'import' }, 'Ctrl+I')],
    [
      item('Export…', { open: 'export' }, 'Ctrl+E'),
      item('Export GLB…', { ask: 'glb' }),
      item('Export STL…', { ask: 'stl' }),
      item('Audit Meshes', { show: 'audit' }),
      item('Check Colliders and Faces', { do: 'diagnose' }),
      SAVE_PICTURE,
    ],
  ),
  Edit: grouped(
    [
      item('Undo', quietly('world.undo'), 'Ctrl+Z', { inText: 'undo' }),
      item('Redo', quietly('world.redo'), 'Ctrl+Shift+Z', {
        inText: 'redo',
        otherKeys: 'CmdOrCtrl+Y',
      }),
      item('History', { run: 'world.history' }),
    ],
    [EDITS.cut, EDITS.copy, EDITS.paste, EDITS.duplicate, EDITS.remove, EDITS.rename],
    [
      item('Select All', { inEntered: 'world.select-all' }, 'Ctrl+A', { inText: 'selectAll' }),
      item('Select None', { do: 'select-none' }, 'Alt+A'),
    ],
    [
      EDITS.hide,
      item('Show All', { inEntered: 'world.show-all' }, 'Alt+H'),
      EDITS.lock,
      item('Unlock All', { inEntered: 'world.unlock-all' }, 'Alt+L'),
      EDITS.isolate,
    ],
    [EDITS.align, EDITS.distribute],
  ),
  Add: grouped(
    [
      {
        label: 'Shape',
        items: namesOf(SHAPES).map((shape) => item(shapeTitle(shape), { shape })),
      },
    ],
    ...ADDITIONS.map((group) => group.map(([label, add]) => item(label, { add }))),
    [
      {
        label: 'Screen',
        items: [
          item('Camera', { add: 'camera screen' }),
          item('Image…', { add: 'image screen' }),
          item('Video…', { add: 'video screen' }),
          item('Colour', { add: 'color screen' }),
          item('Text', { add: 'text screen' }),
          item('Shader Pane', { add: 'pane screen' }),
        ],
      },
      {
        label: 'Opening',
        items: [
          item('Mirror', { add: 'mirror' }),
          item('Window', { add: 'window' }),
          item('Pair of Portals', { add: 'pair of portals' }),
        ],
      },
      item('Decal of Text', { add: 'decal' }),
      item('Shader Pane', { add: 'shader pane' }),
      item('Layout', { add: 'layout' }),
    ],
    [
      {
        label: 'Motion',
        items: [
          item('Slot', { add: 'slot' }),
          item('Clip', { add: 'clip' }),
          { ...item('Skin', { add: 'skin' }), needs: 'nodes' },
        ],
      },
      {
        label: 'Physics',
        items: [
          item('Spawn Point', { add: 'spawn' }),
          item('Teleport', { add: 'teleport' }),
          item('Character', { add: 'character' }),
          item('Collider', { add: 'collider' }),
          { ...item('Body', { add: 'body' }), needs: 'placements' },
        ],
      },
    ],
  ),
  Arrange: grouped(
    [EDITS.folder, EDITS.unfolder],
    [EDITS.group, EDITS.ungroup],
    [EDITS.unique, EDITS.unparent],
  ),
  View: grouped(
    [
      item('Frame All', quietly('view.camera frame'), 'Home'),
      item('Grid', quietly('view.grid'), 'Shift+G'),
    ],
    VIEW_ITEMS,
    OVERLAY_ITEMS,
    PICTURE_ITEMS,
    [
      { label: 'Layout', items: LAYOUT_ITEMS },
      { label: 'Time', items: TIME_ITEMS },
      {
        label: 'Field Slice',
        items: SLICE_MODES.map((mode) => item(capitalized(mode), quietly(`world.slice ${mode}`))),
      },
      {
        label: 'Units',
        items: LENGTH_UNITS.map((unit) => item(unit, quietly(`world.units ${unit}`))),
      },
      {
        label: 'Sampler',
        items: SAMPLERS.map((name) => item(name.toUpperCase(), quietly(`world.sampler ${name}`))),
      },
    ],
  ),
  Play: grouped(
    [
      item('Play or Stop', { play: 'play' }, 'F5'),
      item('Play from Here', { play: 'here' }, 'Alt+F5'),
      item('Run Without a Player', quietly('world.play simulate'), 'Shift+F5'),
      item('Stop and Undo Its Edits', quietly('world.play stop undo'), undefined, IN_PLAY),
    ],
    [
      item('Third Person', { play: 'third' }),
      item('First Person', { play: 'first' }),
      item("The Editor's Camera", quietly('world.play camera free'), undefined, IN_PLAY),
    ],
    [
      item('Pause or Resume', { play: 'pause' }, 'F6', IN_PLAY),
      item('One Tick', quietly('world.rate step'), 'F7', IN_PLAY),
    ],
    [
      item('Record…', { ask: 'record' }),
      item('Stop Recording', { run: 'world.record stop' }, undefined, IN_PLAY),
      item('Replay…', { ask: 'replay' }),
    ],
  ),
  Window: grouped(
    (Object.keys(PANEL_TITLES) as PanelName[]).map((show) =>
      item(PANEL_TITLES[show], { show }, PANEL_KEYS[show]),
    ),
    [item('Reset Layout', { do: 'reset-layout' })],
  ),
  Help: grouped(
    [
      item('Command Palette', { open: 'palette' }, 'Ctrl+K'),
      item('Keyboard Shortcuts', { open: 'shortcuts' }, '?'),
    ],
    [
      item('Console Commands', { run: 'help' }),
      item('Cost of This World', { run: 'world.budget' }),
    ],
  ),
} satisfies Record<string, readonly MenuItem[]>;

export interface ListedItem extends MenuItem {
  readonly action: MenuAction;
  readonly menu: string;
}

/** Every item that does something. One from a submenu has that in its label, and its needs. */
export const MENU_ITEMS: readonly ListedItem[] = Object.entries(MENUS).flatMap(([menu, items]) =>
  items.flatMap(
    ({ items: inner, ...outer }) =>
      inner?.map((each) => ({
        ...outer,
        ...each,
        label: `${outer.label}: ${each.label}`,
        menu,
      })) ?? { ...outer, menu },
  ),
) as ListedItem[];
