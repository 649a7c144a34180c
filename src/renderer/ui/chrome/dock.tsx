import {
  DockviewReact,
  type DockviewReadyEvent,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
  themeAbyss,
} from 'dockview-react';
import type { FunctionComponent, ReactNode } from 'react';

import { ConsolePanel } from '../console/console-panel';
import { mounted, type PanelName } from '../dock-control';
import { INSPECT_PANELS } from '../inspect/panels';
import { ProblemsPanel } from '../panels/problems-panel';
import { WorldPanel } from '../panels/world-panel';
import { useEditor } from '../store';
import { ViewportPanel } from '../viewport/viewport-panel';

const PANELS: Record<PanelName, FunctionComponent<IDockviewPanelProps>> = {
  ...INSPECT_PANELS,
  viewport: ViewportPanel,
  world: WorldPanel,
  console: ConsolePanel,
  problems: ProblemsPanel,
};

/** With no close button: a panel can be moved, but never lost. */
function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const count = useEditor((state) =>
    api.id === 'problems' ? (state.status?.problems.length ?? 0) : 0,
  );
  return (
    <span className="tab">
      {api.title}
      {count > 0 && <span className="badge">{count}</span>}
    </span>
  );
}

function arrange({ api }: DockviewReadyEvent): void {
  const panel = (
    name: PanelName,
    title: string,
  ): { id: string; component: string; title: string } => ({
    id: name,
    component: name,
    title,
  });
  api.addPanel(panel('viewport', 'Viewport'));
  api.addPanel({
    ...panel('console', 'Console'),
    position: { direction: 'below' },
    initialHeight: 200,
  });
  api.addPanel({
    ...panel('problems', 'Problems'),
    position: { referencePanel: 'console' },
    inactive: true,
  });
  api.addPanel({ ...panel('world', 'World'), position: { direction: 'right' }, initialWidth: 260 });
  const beside = (referencePanel: PanelName): object => ({
    position: { referencePanel },
    inactive: true,
  });
  api.addPanel({ ...panel('record', 'Record'), ...beside('world') });
  api.addPanel({ ...panel('passes', 'Passes'), ...beside('console') });
  api.addPanel({ ...panel('shaders', 'Shaders'), ...beside('console') });
  api.getPanel('viewport')!.api.setActive();
  mounted.dock = api;
}

export function Dock(): ReactNode {
  return (
    <main>
      <DockviewReact
        components={PANELS}
        defaultTabComponent={Tab}
        theme={themeAbyss}
        onReady={arrange}
      />
    </main>
  );
}
