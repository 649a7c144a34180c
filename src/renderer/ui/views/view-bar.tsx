/** The viewport's controls for its layout, its camera and its clock. */
import { LayoutGrid, RotateCcw, Timer, TimerOff } from 'lucide-react';
import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { grouped } from '../../../shared/protocol/menu-items';
import { LAYOUT_ITEMS, layoutCommand, TIME_ITEMS } from '../../../shared/protocol/picture-menus';
import { TIERS } from '../../../shared/protocol/views';
import { runsByClock } from '../../../shared/views/camera-motion';
import { BUILT_IN_LAYOUTS } from '../../../shared/views/layouts';
import { variantOf } from '../../tools/outline/labels';
import { cameraOf } from '../../tools/views/cameras';
import { titleOfPane } from '../../tools/views/pane-rects';
import { openMenu } from '../controls/context-menu';
import type { Entry } from '../controls/menu-list';
import { type DocumentState, useDocument } from '../document';
import { run } from '../session';
import { useEditor } from '../store';
import { BarButton } from '../viewport/bars/parts';
import { useTools } from '../viewport/tool-store';
import { useViewport } from '../viewport/view-store';
import { lookThrough, toggleClock, toggleRates } from './view-actions';

const LABEL = 'Layout and camera';

function namesIn(section: unknown): string[] {
  return Object.keys(section ?? {});
}

/** A name stands once: the world's own layout hides a built-in one. */
function entries(): Entry[] {
  const { layouts, cameras } = useDocument.getState().document;
  const own = namesIn(layouts).filter((name) => !BUILT_IN_LAYOUTS.some((each) => each === name));
  const throughs = namesIn(cameras).map((name) => ({
    label: name,
    choose: () => lookThrough(name),
  }));
  return grouped<Entry>(
    LAYOUT_ITEMS,
    own.map((name) => ({ label: name, action: { run: layoutCommand(name), quiet: true } })),
    throughs.length > 0 ? [{ label: 'Look Through', items: throughs }] : [],
    TIME_ITEMS,
  );
}

/** Whether anything in the world goes by the clock. */
function isTimed({
  document: { screens, shaderPanes, cameras, openings },
}: DocumentState): boolean {
  const all = (section: unknown): JsonObject[] =>
    Object.values((section ?? {}) as Record<string, JsonObject>);
  return (
    all(shaderPanes).length > 0 ||
    all(screens).some((screen) => variantOf(screen) === 'video') ||
    all(cameras).some((camera) => runsByClock(cameraOf(camera))) ||
    all(openings).some(({ world }) => world)
  );
}

function ClockButtons(): ReactNode {
  const runs = useViewport((state) => state.view?.clock.runs === true);
  return (
    <>
      <BarButton
        label={runs ? 'Hold the clock' : 'Run the clock'}
        title={`Videos, shader panes and moving cameras are ${runs ? 'running' : 'held'}`}
        className={runs ? undefined : 'held'}
        act={toggleClock}
      >
        {runs ? <Timer size={15} /> : <TimerOff size={15} />}
        {runs ? 'Running' : 'Held'}
      </BarButton>
      <BarButton label="Restart the clock" act={() => run('pipeline.restart', true)}>
        <RotateCcw size={14} />
      </BarButton>
    </>
  );
}

export function ViewBar(): ReactNode {
  const hasClock = useDocument(isTimed);
  // Play and a preview have a time of their own.
  const isPlaying = useEditor((state) => state.status?.play !== undefined);
  const isPreviewing = useViewport((state) => !!state.view?.preview);
  return (
    <div className="segments view-bar" role="group" aria-label="Layout and clock">
      {hasClock && !isPlaying && !isPreviewing && <ClockButtons />}
      <button
        aria-label={LABEL}
        title={LABEL}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => openMenu(LABEL, entries(), currentTarget)}
      >
        <LayoutGrid size={15} />
      </button>
    </div>
  );
}

export function RatesLegend(): ReactNode {
  const isShown = useViewport(({ view }) => view?.debugView === 'rates' && !view.section);
  const rates = useViewport((state) => state.view?.rates === true);
  if (!isShown) return null;
  return (
    <aside className="slice-legend rates-legend" aria-label="Rates legend">
      <strong>How often it is refreshed</strong>
      {TIERS.map((tier) => (
        <p key={tier}>
          <i data-tier={tier} /> {tier === 'full' ? 'Every frame' : `${tier} Hz`}
        </p>
      ))}
      <label>
        <input type="checkbox" checked={rates} onChange={toggleRates} /> Use lower rates
      </label>
    </aside>
  );
}

/** Of a pane's span: the end that is nearer to the middle of the whole, or the middle if it spans that. */
function nearEnd(from: number, length: number, whole: number): string {
  return length === whole ? 'center' : 2 * from + length < whole ? 'end' : 'start';
}

/** Each is in the corner that is nearest to the middle, since the bars lie along the viewport's edges. */
export function PaneLabels(): ReactNode {
  const { panes, active } = useTools((state) => state.overlay);
  if (panes.length < 2) return null;
  const [right, bottom] = [
    Math.max(...panes.map(({ pane }) => pane.x + pane.width)),
    Math.max(...panes.map(({ pane }) => pane.y + pane.height)),
  ];
  return panes.map(({ pane: { name, shows, x, y, width, height } }) => {
    if (width === right && height === bottom) return null;
    const placeItems = `${nearEnd(y, height, bottom)} ${nearEnd(x, width, right)}`;
    return (
      <div
        key={name}
        className="pane-label"
        data-pane={name}
        aria-current={name === active}
        style={{ left: x, top: y, width, height, placeItems }}
      >
        <span>{titleOfPane(shows)}</span>
      </div>
    );
  });
}
