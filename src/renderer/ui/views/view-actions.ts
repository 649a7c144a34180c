/** What buttons and menus do to the viewport's layout, camera and clock, and to the parents of faces. */
import { create } from 'zustand';

import type { KeyPath } from '../../../shared/document/fault';
import { childOf, sameJson } from '../../../shared/document/json';
import { keysUnder } from '../../../shared/document/views/standing';
import { entryAt, keyOps } from '../../../shared/document/written';
import type { ViewState } from '../../../shared/protocol/messages';
import { showPanel } from '../dock-control';
import { edits, useDocument } from '../document';
import { useViewport } from '../viewport/view-store';

function changeView(changes: Partial<ViewState>): void {
  useViewport.getState().viewer?.change(changes);
}

export function showLayout(layout: string): void {
  changeView({ layout });
}

/** With null, or with the one that is looked through already, the view has its own camera back. */
export function lookThrough(camera: string | null): void {
  changeView({ override: camera === useViewport.getState().view?.override ? null : camera });
}

export function toggleClock(): void {
  const { viewer } = useViewport.getState();
  if (viewer?.canDraw)
    changeView({ clock: { from: viewer.time(), runs: !viewer.state().clock.runs } });
}

export function toggleRates(): void {
  changeView({ rates: !useViewport.getState().view?.rates });
}

/** The shader pane whose file its panel shows. */
export const useEditedPane = create<{ readonly name: string | undefined }>(() => ({
  name: undefined,
}));

export function editPane(name: string): void {
  useEditedPane.setState({ name });
  showPanel('pane');
}

/** They stay where they are. */
export function parentFaces(
  paths: readonly KeyPath[],
  parent: number | undefined,
): Promise<boolean> {
  return edits.edit('Set parent', () => {
    const { document } = useDocument.getState();
    return paths.flatMap((path) =>
      keyOps(path, entryAt(document, path), keysUnder(document, path, parent)),
    );
  });
}

/** What an entry of a section is called after an edit. Nothing if it is gone. */
function nameAfter(name: string, before: unknown, after: unknown): string | undefined {
  const entry = childOf(before, name);
  if (entry === undefined || childOf(after, name) !== undefined) return name;
  const isRenamed = (key: string): boolean =>
    childOf(before, key) === undefined && sameJson(childOf(after, key), entry);
  return Object.keys(after ?? {}).find(isRenamed);
}

// The view keeps to its camera and its layout when they are renamed, and lets go of them when they are deleted.
useDocument.subscribe(({ document }, { document: before }) => {
  const { view } = useViewport.getState();
  if (!view) return;
  const layout = nameAfter(view.layout, before.layouts, document.layouts) ?? 'auto';
  const override =
    view.override === null
      ? null
      : (nameAfter(view.override, before.cameras, document.cameras) ?? null);
  if (layout !== view.layout || override !== view.override) changeView({ layout, override });
});
