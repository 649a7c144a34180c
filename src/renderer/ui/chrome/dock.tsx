import {
  DockviewReact,
  type DockviewReadyEvent,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
  themeAbyss,
} from 'dockview-react';
import { X } from 'lucide-react';
import type { FunctionComponent, KeyboardEvent, ReactNode } from 'react';

import { PANEL_TITLES, type PanelName } from '../../../shared/protocol/menu-actions';
import { AuditPanel } from '../audit/audit-panel';
import { FindingsPanel } from '../findings/findings-panel';
import { ConsolePanel } from '../console/console-panel';
import { arrangePanels, mounted } from '../dock-control';
import { INSPECT_PANELS } from '../inspect/panels';
import { InspectorPanel } from '../inspector/inspector-panel';
import { LibraryPanel } from '../library/library-panel';
import { LookPanel } from '../look/look-panel';
import { OutlinerPanel } from '../outliner/outliner-panel';
import { ProblemsPanel } from '../panels/problems-panel';
import { onShortcut } from '../shortcuts';
import { SourcePanel } from '../source/source-panel';
import { useEditor } from '../store';
import { TimelinePanel } from '../timeline/timeline-panel';
import { ViewportPanel } from '../viewport/viewport-panel';
import { PanePanel } from '../views/pane-panel';

const PANELS: Record<PanelName, FunctionComponent<IDockviewPanelProps>> = {
  ...INSPECT_PANELS,
  viewport: ViewportPanel,
  outliner: OutlinerPanel,
  inspector: InspectorPanel,
  look: LookPanel,
  library: LibraryPanel,
  timeline: TimelinePanel,
  source: SourcePanel,
  pane: PanePanel,
  console: ConsolePanel,
  problems: ProblemsPanel,
  audit: AuditPanel,
  findings: FindingsPanel,
};

const FRAMED = Object.fromEntries(
  Object.entries(PANELS).map(([name, Panel]) => [
    name,
    (props: IDockviewPanelProps) => (
      <section
        className="panel"
        data-panel={name}
        aria-label={`${PANEL_TITLES[name as PanelName]} panel`}
        tabIndex={-1}
      >
        <Panel {...props} />
      </section>
    ),
  ]),
);

/** The Window menu brings a closed panel back. The viewport cannot be closed. */
function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const count = useEditor((state) =>
    api.id === 'problems' ? (state.status?.problems.length ?? 0) : 0,
  );
  return (
    <span className="tab">
      {api.title}
      {count > 0 && <span className="badge">{count}</span>}
      {api.id !== 'viewport' && (
        <button aria-label={`Close ${api.title}`} onClick={() => api.close()}>
          <X size={12} />
        </button>
      )}
    </span>
  );
}

/** The dock would close the tab that was last clicked, when the user means the selection. */
function keepTabs(event: KeyboardEvent): void {
  if (!['Delete', 'Backspace'].includes(event.key)) return;
  if (!(event.target as Element).closest('[role=tablist]')) return;
  event.stopPropagation();
  onShortcut(event.nativeEvent);
}

function start({ api }: DockviewReadyEvent): void {
  arrangePanels(api);
  mounted.dock = api;
}

export function Dock(): ReactNode {
  return (
    <main onKeyDownCapture={keepTabs}>
      <DockviewReact
        components={FRAMED}
        defaultTabComponent={Tab}
        theme={themeAbyss}
        onReady={start}
      />
    </main>
  );
}
