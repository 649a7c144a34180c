/** Lets code outside React bring a panel forward. The dock and the console fill these in. */
import type { DockviewApi } from 'dockview-react';

export type PanelName =
  'viewport' | 'world' | 'console' | 'problems' | 'record' | 'passes' | 'shaders';

export const mounted: { dock?: DockviewApi; consoleInput?: { focus(): void } } = {};

export function showPanel(name: PanelName): void {
  const panel = mounted.dock?.getPanel(name);
  if (panel && !panel.api.isVisible) panel.api.setActive();
}

export function focusConsole(): void {
  showPanel('console');
  requestAnimationFrame(() => mounted.consoleInput?.focus());
}
