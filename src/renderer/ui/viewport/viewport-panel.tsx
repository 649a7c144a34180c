import { CircleAlert, Grid3x3, Scan } from 'lucide-react';
import type { ReactNode } from 'react';

import { DEBUG_VIEW_LABELS } from '../../../shared/protocol/menus';
import { DEBUG_VIEWS } from '../../../shared/protocol/messages';
import { describeFault } from '../../../shared/protocol/shaders';
import { showPanel } from '../dock-control';
import { run } from '../session';
import { useEditor } from '../store';
import { canvas } from './canvas-view';
import { useViewport } from './view-store';

function Toolbar(): ReactNode {
  const debugView = useEditor((state) => state.debugView);
  const grid = useEditor((state) => state.grid);
  return (
    <div className="viewport-toolbar">
      <div className="segments" role="group" aria-label="Shading">
        {DEBUG_VIEWS.map((view, i) => (
          <button
            key={view}
            title={`${DEBUG_VIEW_LABELS[view]} (${i + 1})`}
            aria-pressed={view === debugView}
            onClick={() => void run(`world.debug-view ${view}`, true)}
          >
            {DEBUG_VIEW_LABELS[view]}
          </button>
        ))}
      </div>
      <div className="segments">
        <button
          aria-label="Grid"
          title="Grid (G)"
          aria-pressed={grid}
          onClick={() => void run('view.grid', true)}
        >
          <Grid3x3 size={15} />
        </button>
        <button
          aria-label="Frame all"
          title="Frame all (F)"
          onClick={() => void run('view.camera frame', true)}
        >
          <Scan size={15} />
        </button>
      </div>
    </div>
  );
}

function ErrorBanner(): ReactNode {
  const problems = useEditor((state) => state.status?.problems);
  const errors = problems?.filter((problem) => problem.severity === 'error') ?? [];
  if (errors.length === 0) return null;
  return (
    <div className="banner" role="alert">
      <CircleAlert size={16} />
      <div>
        <p>{errors[0].message}</p>
        <p className="muted">
          The view keeps what last worked, and follows the file when it is saved again.
        </p>
      </div>
      {errors.length > 1 && (
        <button onClick={() => showPanel('problems')}>All {errors.length}</button>
      )}
    </div>
  );
}

/** What is amiss with the picture itself, or has taken its place. */
function PictureNotice(): ReactNode {
  const fault = useViewport((state) => state.shaders?.faults[0]);
  const shown = useViewport((state) => state.view?.shownTexture);
  const lacks = useViewport((state) => state.reading?.overflowed);
  if (fault) {
    return (
      <div className="banner" role="alert">
        <CircleAlert size={16} />
        <div>
          <p>{describeFault(fault)}</p>
          <p className="muted">The view keeps the shader that last worked.</p>
        </div>
        <button onClick={() => showPanel('shaders')}>Shaders</button>
      </div>
    );
  }
  if (!shown && !lacks) return null;
  return (
    <div className="notice segments" role="status">
      {shown ? (
        <button onClick={() => void run('view.texture off', true)}>
          Showing {shown.texture} after {shown.pass} ✕
        </button>
      ) : (
        <button onClick={() => void run('world.detail auto; world.cull occlusion', true)}>
          Too many triangles for one frame: some are missing
        </button>
      )}
    </div>
  );
}

function OutageNotice(): ReactNode {
  const outage = useEditor((state) => state.outage);
  if (!outage) return null;
  return (
    <div className="outage" role="alert">
      <h2>{outage.title}</h2>
      <p>{outage.advice}</p>
    </div>
  );
}

function holdCanvas(holder: HTMLDivElement | null): void {
  holder?.append(canvas);
}

export function ViewportPanel(): ReactNode {
  return (
    <div className="viewport">
      <div className="canvas-holder" ref={holdCanvas} />
      <Toolbar />
      <PictureNotice />
      <ErrorBanner />
      <OutageNotice />
    </div>
  );
}
