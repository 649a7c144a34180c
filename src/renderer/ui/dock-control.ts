/** Where the panels are. Code outside React can bring one forward. */
import type { AddPanelOptions, DockviewApi, SerializedDockview } from 'dockview-react';

import { PANEL_TITLES, type PanelName } from '../../shared/protocol/menu-actions';
import type { WorkspaceApi } from '../../shared/protocol/workspace';

/** The dock and the console fill these in. */
export const mounted: { dock?: DockviewApi; consoleInput?: { focus(): void } } = {};

/** From this window width, in CSS pixels, there is room for panels on both sides. */
const WIDE = 1200;
const REMEMBER_AFTER_MS = 400;

const SIZES = { left: 236, right: 284, bottom: 150 };

/** A panel that was closed comes back as a tab beside the first of these that is open. */
const NEIGHBOURS: Readonly<Record<PanelName, readonly PanelName[]>> = {
  viewport: [],
  source: [],
  pane: ['source'],
  outliner: ['library'],
  inspector: ['look', 'record'],
  look: ['inspector', 'record'],
  record: ['inspector', 'look'],
  library: ['console', 'problems'],
  timeline: ['console', 'problems'],
  console: ['problems', 'passes'],
  problems: ['console', 'passes'],
  audit: ['problems', 'console'],
  findings: ['audit', 'problems', 'console'],
  passes: ['console', 'problems'],
  shaders: ['console', 'problems'],
};

function add(dock: DockviewApi, name: PanelName, options: Partial<AddPanelOptions> = {}): void {
  dock.addPanel({
    id: name,
    component: name,
    title: PANEL_TITLES[name],
    ...options,
  });
}

export function arrangePanels(dock: DockviewApi): void {
  const tab = (name: PanelName, referencePanel: PanelName): void =>
    add(dock, name, { position: { referencePanel }, inactive: true });
  const resize = (name: PanelName, size: { width: number } | { height: number }): void =>
    dock.getPanel(name)!.group.api.setSize(size);
  const isWide = window.innerWidth >= WIDE;
  dock.clear();
  add(dock, 'viewport');
  add(dock, 'console', { position: { direction: 'below' } });
  add(dock, 'inspector', { position: { direction: 'right' } });
  if (isWide) {
    add(dock, 'outliner', { position: { direction: 'left' } });
    add(dock, 'library', { position: { referencePanel: 'outliner', direction: 'below' } });
    resize('outliner', { width: SIZES.left });
    resize('library', { height: 0.36 * dock.height });
  } else {
    add(dock, 'outliner', { position: { referencePanel: 'inspector', direction: 'above' } });
    tab('library', 'console');
  }
  tab('look', 'inspector');
  tab('record', 'inspector');
  for (const name of ['timeline', 'problems', 'passes', 'shaders'] as const) tab(name, 'console');
  resize('inspector', { width: SIZES.right });
  resize('console', { height: isWide ? SIZES.bottom : 200 });
  dock.getPanel('viewport')!.api.setActive();
}

/** Takes the layout that the user last had, and from then on remembers each change. */
export function restoreLayout(host: Pick<WorkspaceApi, 'rememberLayout'>, layout: unknown): void {
  const { dock } = mounted;
  if (!dock) return;
  try {
    if (layout) dock.fromJSON(layout as SerializedDockview);
    if (!dock.getPanel('viewport')) arrangePanels(dock);
  } catch {
    // Another version of Kiln, with other panels, may have written it.
    arrangePanels(dock);
  }
  let timer: number | undefined;
  dock.onDidLayoutChange(() => {
    clearTimeout(timer);
    timer = window.setTimeout(
      () => void host.rememberLayout(dock.toJSON()).catch(() => undefined),
      REMEMBER_AFTER_MS,
    );
  });
}

function reopen(dock: DockviewApi, name: PanelName): void {
  if (!dock.getPanel('viewport')) arrangePanels(dock);
  if (dock.getPanel(name)) return;
  const neighbour = NEIGHBOURS[name].find((each) => dock.getPanel(each));
  if (neighbour) return add(dock, name, { position: { referencePanel: neighbour } });
  if (name === 'source' || name === 'pane')
    return add(dock, name, { position: { referencePanel: 'viewport', direction: 'right' } });
  if (name === 'outliner')
    return add(dock, name, { position: { direction: 'left' }, initialWidth: SIZES.left });
  if (name === 'inspector' || name === 'look' || name === 'record')
    return add(dock, name, { position: { direction: 'right' }, initialWidth: SIZES.right });
  const position = { referencePanel: 'viewport', direction: 'below' } as const;
  add(dock, name, { position, initialHeight: SIZES.bottom });
}

export function showPanel(name: PanelName): void {
  const { dock } = mounted;
  const panel = dock?.getPanel(name);
  if (dock && !panel) reopen(dock, name);
  else if (panel && !panel.api.isVisible) panel.api.setActive();
}

function takeFocus(name: PanelName): void {
  if (name === 'console') return mounted.consoleInput?.focus();
  const panel = document.querySelector<HTMLElement>(`[data-panel=${name}]`);
  const first = (selector: string): HTMLElement | null | undefined =>
    panel?.querySelector(selector);
  const main = first('[data-focus], canvas, .native-edit-context');
  (main ?? first('input:enabled, select:enabled, button:enabled') ?? panel)?.focus();
}

/** Shows it, and gives the keyboard to the part of it that is marked `data-focus`, or to its first. */
export function focusPanel(name: PanelName): void {
  showPanel(name);
  // At once, since on a busy GPU the next key can come before the next frame; and again when a panel
  // that was hidden has been drawn, or a menu has given the focus back.
  takeFocus(name);
  requestAnimationFrame(() => takeFocus(name));
}
