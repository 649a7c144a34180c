/** The items that change how a view is drawn. The View menu and the viewport's bars share them. */
import { BUILT_IN_LAYOUTS } from '../views/layouts';
import { capitalized } from '../wording';
import { asArgument } from './console-text';
import { OVERLAYS } from './diagnostics';
import { type FeatureName, QUALITIES } from './features';
import type { MenuItem } from './menu-actions';
import { grouped, item, quietly } from './menu-items';
import { DEBUG_VIEWS, type ViewName } from './messages';

export const DEBUG_VIEW_LABELS: Readonly<Record<ViewName, string>> = {
  off: 'Lit',
  depth: 'Depth',
  normal: 'Normals',
  'material-id': 'Materials',
  level: 'Levels',
  ao: 'Ambient Occlusion',
  shadow: 'Shadow',
  motion: 'Motion',
  bloom: 'Bloom',
  luminance: 'Luminance',
  indirect: 'Bounced Light',
  probes: 'Probes',
  rates: 'Rates',
  colliders: 'Colliders',
  contacts: 'Contacts',
};

export const FEATURE_LABELS: Readonly<Record<FeatureName, string>> = {
  sky: 'Sky',
  lights: 'Lights',
  shadows: 'Shadows',
  indirect: 'Bounced Light',
  ao: 'Ambient Occlusion',
  materials: 'Materials',
  paints: 'Paints',
  decals: 'Decals',
  toon: 'Toon',
  shading: 'Shading',
  reference: 'Path Tracing',
  backdrop: 'Backdrop',
  probes: 'Probes',
  views: 'Screens and Openings',
  tiers: 'Rates',
  glass: 'Glass',
  fog: 'Fog',
  exposure: 'Exposure',
  temporal: 'Temporal',
  bloom: 'Bloom',
};

const SWITCHED: readonly FeatureName[] = [
  'shadows',
  'indirect',
  'ao',
  'fog',
  'materials',
  'glass',
  'views',
  'decals',
  'temporal',
  'bloom',
  'toon',
  'reference',
];

export const VIEW_ITEMS = DEBUG_VIEWS.map((view, i) =>
  item(
    DEBUG_VIEW_LABELS[view],
    quietly(`world.debug-view ${view}`),
    i < 10 ? `Alt+${(i + 1) % 10}` : undefined,
  ),
);

export const OVERLAY_ITEMS = [
  ...OVERLAYS.map((view) => item(DEBUG_VIEW_LABELS[view], quietly(`world.debug-view ${view}`))),
  item('Focus on Findings', quietly('world.findings focus')),
];

const RENDER_SCALES = [1, 0.75, 0.5, 0.25];

export const PICTURE_ITEMS: readonly MenuItem[] = [
  {
    label: 'Quality',
    items: grouped(
      [item('To Suit the GPU', quietly('world.quality auto'))],
      QUALITIES.map((name) => item(capitalized(name), quietly(`world.quality ${name}`))),
    ),
  },
  {
    label: 'Render Scale',
    items: grouped(
      [item('As the World Says', quietly('world.render-scale auto'))],
      RENDER_SCALES.map((scale) => item(`${100 * scale}%`, quietly(`world.render-scale ${scale}`))),
    ),
  },
  {
    label: 'Switch in This View',
    items: SWITCHED.map((toggle) => item(FEATURE_LABELS[toggle], { toggle })),
  },
];

const LAYOUT_LABELS = {
  auto: 'A Pane for Each Player',
  single: 'One View',
  'four-way': 'Four Views',
  split: 'Split Screen',
};

export function layoutCommand(name: string): string {
  return `view.layout ${asArgument(name)}`;
}

export const LAYOUT_ITEMS = BUILT_IN_LAYOUTS.map((name) =>
  item(LAYOUT_LABELS[name], quietly(layoutCommand(name))),
);

export const TIME_ITEMS = [
  item('Run the Clock', { do: 'clock' }),
  item('Lower Rates for Small Views', { do: 'rates' }),
];

export const SAVE_PICTURE = item('Save Picture…', { open: 'picture' });

/** The viewport's own. */
export const PICTURE_MENU = grouped(VIEW_ITEMS, OVERLAY_ITEMS, PICTURE_ITEMS, [
  item('Look of the World', { show: 'look' }, 'Alt+K'),
  SAVE_PICTURE,
]);
