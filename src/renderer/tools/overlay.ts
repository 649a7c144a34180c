/** What the tools show over the picture at one moment. */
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

export interface Overlay {
  readonly marks: readonly Mark[];
  readonly handles: readonly Pick<Handle, 'name' | 'marks'>[];
  /** The handle under the pointer. */
  readonly hot: string | undefined;
  readonly hint: string;
  /** A gesture's value, and what is being typed in its place. */
  readonly readout?: { at: Point; text: string; typed: string | undefined; isValid: boolean };
  readonly activity: 'idle' | 'aiming' | 'editing' | 'orbiting' | 'panning' | 'looking';
}

const CAMERA_HINTS = {
  orbiting: 'Esc: put the camera back',
  panning: 'Esc: put the camera back',
  looking: 'W, A, S, D: fly · Q, E: down, up · Shift: faster · Scroll: speed · Esc: go back',
};

/** In pixels. */
const LANDING_RADIUS = 24;

function landingMarks(lens: Lens, { position, normal }: Spot): Mark[] {
  const ring = ringOn(position, normal, LANDING_RADIUS * lens.pixelAt(position));
  return [lines(lens, [ring], 'union', { style: 'tinted' }), ...dots(lens, [position], 'union')];
}

/** @param landing Where a dragged creation would stand. */
export function overlayOf(parts: Parts, landing: Spot | undefined): Overlay {
  const { bench, navigator, underway, router } = parts;
  const { gesture, typed, isValid, manner } = underway;
  const [lens, tool] = [bench.lens(), parts.tool()];
  const selects = isSelecting(bench.settings().tool);
  const wires = selects
    ? selectedNodes(bench.work()).flatMap((node) => wiresOfThing(node, lens))
    : [];
  const isBusy = gesture !== undefined && !underway.isIdle;
  const handles = isBusy ? figureHandles(bench, lens) : parts.handles();
  const showsTyping = typed !== '' || manner === 'typing';
  const text = gesture?.readout ?? '';
  const hint =
    gesture && manner === 'typing' ? 'Type a value, and then Enter · Esc: cancel' : gesture?.hint;
  return {
    marks: [
      ...placeMarks(bench, lens),
      ...(selects
        ? [...bodyMarks(bench, lens), ...fixtureWires(bench, lens), ...iconMarks(bench, lens)]
        : []),
      ...(isBusy && !selects && !tool.handles ? [] : (tool.marks?.(lens) ?? [])),
      lines(lens, wires, 'selected'),
      ...handles.flatMap(({ guides = [] }) => guides),
      ...(gesture?.marks?.(lens) ?? []),
      ...(landing ? landingMarks(lens, landing) : []),
    ],
    handles,
    hot: router.hot,
    hint: navigator.gesture ? CAMERA_HINTS[navigator.gesture] : (hint ?? tool.hint()),
    readout:
      gesture && (text !== '' || showsTyping)
        ? {
            at: router.pointer ?? lens.centre,
            text,
            typed: showsTyping ? typed : undefined,
            isValid,
          }
        : undefined,
    activity: navigator.gesture ?? (isBusy ? 'editing' : selects ? 'idle' : 'aiming'),
  };
}
