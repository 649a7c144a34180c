import { CircleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { describeFault } from '../../../shared/protocol/shaders';
import { showPanel } from '../dock-control';
import { Crosshair, PlayBar, PlayButton, PlayHints } from '../play/play-bar';
import { run } from '../session';
import { useEditor } from '../store';
import { PaneFaultBanner } from '../views/pane-panel';
import { PaneLabels, RatesLegend, ViewBar } from '../views/view-bar';
import { PictureMenu, PictureSigns } from './bars/picture-menu';
import { LuminanceLegend } from './bars/luminance-legend';
import { SliceLegend } from './bars/slice-legend';
import { ShapePalette, ToolColumn } from './bars/tool-bars';
import { ToolOptions } from './bars/tool-options';
import { ViewCube } from './bars/view-cube';
import { ViewOptions } from './bars/view-options';
import { Breadcrumb, HintLine, SizeReadout, ViewLimits } from './bars/whereabouts';
import { canvas } from './canvas';
import { openViewportMenu } from './context-entries';
import { OverlayView } from './overlay-view';
import { useTools } from './tool-store';
import { useViewport } from './view-store';

function Bars(): ReactNode {
  return (
    <div className="viewport-bars">
      <ToolColumn />
      <div className="tool-options">
        <PlayBar />
        <Breadcrumb />
        <ToolOptions />
        <ViewLimits />
        <PictureSigns />
        <ViewBar />
      </div>
      <ShapePalette />
      <div className="view-corner">
        <ViewCube />
        <PlayButton />
        <PictureMenu />
        <ViewOptions />
        <SliceLegend />
        <LuminanceLegend />
        <RatesLegend />
      </div>
      <footer className="viewport-foot">
        <PlayHints />
        <HintLine />
        <SizeReadout />
      </footer>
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
        <p className="muted">The view keeps what last worked, until this is mended or undone.</p>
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

function followMenus(): () => void {
  return useTools.subscribe(({ menuAt }, before) => {
    if (menuAt && menuAt !== before.menuAt) openViewportMenu(menuAt);
  });
}

export function ViewportPanel(): ReactNode {
  useEffect(followMenus, []);
  return (
    <div className="viewport">
      <div className="canvas-holder" ref={holdCanvas} />
      <PaneLabels />
      <OverlayView />
      <Crosshair />
      <Bars />
      <PaneFaultBanner />
      <PictureNotice />
      <ErrorBanner />
      <OutageNotice />
    </div>
  );
}
