/** What the tools show over the picture at one moment. */
import type { PaneFacts } from '../../shared/protocol/views';
import { isSelecting, type Parts } from './actions';
import type { Point } from './bench';
import { fixtureWires } from './fixtures/chosen';
import { iconMarks } from './fixtures/icons';
import type { Handle } from './gesture';
import type { Lens } from './lens';
import { dots, lines, type Mark } from './marks';
import { bodyMarks } from './places/body-marks';
import { placeMarks } from './places/place-marks';
import { ringOn, selectedNodes, wiresOfThing } from './scene/outlines';
import type { Spot } from './sculpt/site';
import { figureHandles } from './survey/figure';
import { cameraMarks } from './views/cameras';
import { faceMarks } from './views/faces';
import { isWorkable } from './views/pane-focus';

export interface PaneOverlay {
  readonly pane: PaneFacts;
  readonly marks: readonly Mark[];
  readonly handles: readonly Pick<Handle, 'name' | 'marks'>[];
}

/** Its own marks and handles are those of the pane that the tools work in. */
export interface Overlay extends Omit<PaneOverlay, 'pane'> {
  /** From the bottom up. */
  readonly panes: readonly PaneOverlay[];
  /** The name of the one that the tools work in. */
  readonly active: string;
  /** The handle under the pointer. */
  readonly hot: string | undefined;
  readonly hint: string;
  /** A gesture's value, and what is being typed in its place. */
  readonly readout?: { at: Point; text: string; typed: string | undefined; isValid: boolean };
  readonly activity:
    'idle' | 'aiming' | 'editing' | 'touching' | 'orbiting' | 'panning' | 'looking';
}

const CAMERA_HINTS = {
  orbiting: 'Esc: put the camera back',
  panning: 'Esc: put the camera back',
  looking: 'W, A, S, D: fly · Q, E: down, up · Shift: faster · Scroll: speed · Esc: go back',
};

/** What only the tools that select show. */
const OF_SELECTING = [bodyMarks, faceMarks, cameraMarks, fixtureWires, iconMarks];

/** In pixels. */
const LANDING_RADIUS = 24;

function landingMarks(lens: Lens, { position, normal }: Spot): Mark[] {
  const ring = ringOn(position, normal, LANDING_RADIUS * lens.pixelAt(position));
  return [lines(lens, [ring], 'union', { style: 'tinted' }), ...dots(lens, [position], 'union')];
}

/** A box that selects, and a turn's dial, are drawn in the pixels of the pane that they began in. */
function paneOverlayOf(parts: Parts, landing: Spot | undefined, isActive: boolean): PaneOverlay {
  const { bench, underway, focus } = parts;
  const [{ pane }, { gesture }] = [focus, underway];
  if (!isWorkable(pane)) return { pane, marks: [], handles: [] };
  const [lens, tool] = [bench.lens(), parts.tool()];
  const selects = isSelecting(bench.settings().tool);
  const wires = selects
    ? selectedNodes(bench.work()).flatMap((node) => wiresOfThing(node, lens))
    : [];
  const isBusy = gesture !== undefined && !underway.isIdle;
  const handles = isBusy ? figureHandles(bench, lens) : parts.handles();
  const marks = [
    ...placeMarks(bench, lens),
    ...(selects ? OF_SELECTING.flatMap((marksOf) => marksOf(bench, lens)) : []),
    ...(isBusy && !selects && !tool.handles ? [] : (tool.marks?.(lens) ?? [])),
    lines(lens, wires, 'selected'),
    ...handles.flatMap(({ guides = [] }) => guides),
    ...(isActive || !tool.handles ? (gesture?.marks?.(lens) ?? []) : []),
    ...(landing ? landingMarks(lens, landing) : []),
  ];
  return { pane, marks, handles };
}

function restingHint(parts: Parts): string {
  const { bench, focus, touch } = parts;
  if (!isWorkable(focus.pane))
    return focus.pane.shows.type === 'pane'
      ? 'The shader pane has the pointer'
      : 'There is nothing to edit in this pane';
  if (touch.isOver && !bench.isPlaying())
    return 'Its shader pane has the pointer · Shift-click or right-click: select the screen';
  const hint = parts.tool().hint();
  if (focus.freedom === 'flat')
    return hint.replace('orbit · Shift-drag: ', '').replace('orbit', 'pan');
  return focus.freedom === 'none'
    ? `This pane keeps to its camera · ${hint.replace(/ · [\w-]+: (orbit|pan)/g, '')}`
    : hint;
}

/** @param landing Where a dragged creation would stand. */
export function overlayOf(parts: Parts, landing: Spot | undefined): Overlay {
  const { bench, navigator, underway, router, focus, touch } = parts;
  const { gesture, typed, isValid, manner } = underway;
  const active = focus.pane.name;
  const panes = focus.panes.map((pane) =>
    focus.within(pane, () => paneOverlayOf(parts, landing, pane.name === active)),
  );
  const { marks, handles } = panes.find(({ pane }) => pane.name === active)!;
  const isBusy = gesture !== undefined && !underway.isIdle;
  const showsTyping = typed !== '' || manner === 'typing';
  const text = gesture?.readout ?? '';
  const hint =
    gesture && manner === 'typing' ? 'Type a value, and then Enter · Esc: cancel' : gesture?.hint;
  const isTouching = touch.isOver && !bench.isPlaying();
  const resting = isTouching ? 'touching' : isSelecting(bench.settings().tool) ? 'idle' : 'aiming';
  return {
    ...{ marks, handles, panes, active },
    hot: router.hot,
    hint: navigator.gesture ? CAMERA_HINTS[navigator.gesture] : (hint ?? restingHint(parts)),
    readout:
      gesture && (text !== '' || showsTyping)
        ? {
            at: router.pointer ?? bench.lens().centre,
            text,
            typed: showsTyping ? typed : undefined,
            isValid,
          }
        : undefined,
    activity: navigator.gesture ?? (isBusy ? 'editing' : resting),
  };
}
