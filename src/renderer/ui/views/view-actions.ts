/** What buttons and menus do to the viewport's layout, camera and clock, and to the parents of faces. */
import { create } from 'zustand';

import type { KeyPath } from '../../../shared/document/fault';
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
