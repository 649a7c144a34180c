/** What the timeline shows, and its clock. The view's `preview` is the one record of the playhead. */
import { create } from 'zustand';

import { sameJson } from '../../../shared/document/json';
import { keyTime } from '../../../shared/document/motion/key-edits';
import { isRigPath } from '../../../shared/document/motion/references';
import { isSlotPath } from '../../../shared/document/paths';
import { entryAt, placementPathOf } from '../../../shared/document/written';
import { timeWithin } from '../../../shared/motion/track';
import type { Preview } from '../../../shared/protocol/poses';
import { playingOf, riggingOf } from '../../tools/motion/posed';
import {
  copyInHand,
  type KeyAddress,
  playheadOf,
  previewAt,
  type Sheet,
  sheetOf,
} from '../../tools/motion/sheet';
import { useDocument } from '../document';
import { playStatus } from '../play/play-store';
import { useEditor } from '../store';
import { useOthers } from '../subjects';
import { useViewport } from '../viewport/view-store';

interface TimelineState {
  /** Missing while no placement is in hand. */
  readonly sheet: Sheet | undefined;
  readonly chosen: readonly KeyAddress[];
  readonly isPlaying: boolean;
}

export const useTimeline = create<TimelineState>(() => ({
  sheet: undefined,
  chosen: [],
  isPlaying: false,
}));

/** In seconds. A slower frame leaves the clock behind. */
const LONGEST_STEP = 0.25;

function preview(): Preview | null {
  return useViewport.getState().view?.preview ?? null;
}

/** Play has a time of its own. */
function show(asked: Preview | null): void {
  const wanted = playStatus() ? null : asked;
  if (!sameJson(wanted, preview())) useViewport.getState().viewer?.change({ preview: wanted });
}

/** Nothing at rest. While it plays, it goes round with the keys. */
export function playheadIn(
  { sheet, isPlaying }: TimelineState,
  shown = preview(),
): number | undefined {
  if (!shown) return undefined;
  if (!sheet) return keyTime(shown.time);
  const playhead = playheadOf(sheet, shown);
  return isPlaying && sheet.duration > 0 ? keyTime(timeWithin(sheet, playhead)) : playhead;
}

/** Without a time, all is at rest. */
export function scrubTo(playhead: number | undefined): void {
  const { sheet } = useTimeline.getState();
  useTimeline.setState({ isPlaying: false });
  show(playhead === undefined ? null : sheet ? previewAt(sheet, playhead) : { time: playhead });
}

let clock = 0;

export function togglePlaying(): void {
  const state = useTimeline.getState();
  const [{ sheet }, playhead = 0] = [state, playheadIn(state)];
  if (state.isPlaying) return scrubTo(playhead);
  scrubTo(sheet?.repeat === 'once' && playhead >= sheet.duration ? 0 : playhead);
  useTimeline.setState({ isPlaying: true });
  let last = performance.now();
  const advance = (): void => {
    const [shown, now] = [preview(), performance.now()];
    if (!shown) useTimeline.setState({ isPlaying: false });
    if (!shown || !useTimeline.getState().isPlaying) return;
    show({ ...shown, time: shown.time + Math.min((now - last) / 1000, LONGEST_STEP) });
    last = now;
    clock = requestAnimationFrame(advance);
  };
  cancelAnimationFrame(clock);
  clock = requestAnimationFrame(advance);
}

function take(sheet: Sheet | undefined): void {
  const state = useTimeline.getState();
  const playhead = playheadIn(state);
  const isSame = sheet?.copy.id === state.sheet?.copy.id && sheet?.clip === state.sheet?.clip;
  useTimeline.setState({ sheet, ...(!isSame && { chosen: [] }) });
  if (playhead === undefined || (state.isPlaying && isSame)) return;
  // The playhead is rounded, and would put a loop that stands at its last key back at its start.
  show(sheet ? previewAt(sheet, playhead) : { time: preview()!.time });
}

/** Without one, the placement's own keys. */
export function showClip(clip: string | undefined): void {
  const work = useDocument.getState();
  const copy = copyInHand(work, useOthers.getState().others);
  take(copy && sheetOf(work.document, copy, clip));
}

/** A slot is posed in a clip, and a placement by its own keys, so choosing either turns to those. */
function clipInHand(hasNewChoice: boolean): string | undefined {
  const [work, { others }, { sheet }] = [
    useDocument.getState(),
    useOthers.getState(),
    useTimeline.getState(),
  ];
  const copy = copyInHand(work, others);
  if (!copy) return undefined;
  const clips = Object.keys(riggingOf(work.document, copy.creation).clips ?? {});
  const kept =
    sheet?.copy.creation === copy.creation ? clips.find((name) => name === sheet.clip) : undefined;
  const part = others.find(isRigPath);
  const playing = playingOf(entryAt(work.document, placementPathOf(work.document, copy.id)!)!);
  const usual = playing?.clip ?? clips.at(0);
  if (!hasNewChoice && sheet?.copy.id === copy.id)
    return sheet.clip === undefined ? undefined : (kept ?? usual);
  if (part && !isSlotPath(part)) return String(part[3]);
  if (part || work.selection.placements.length === 0) return kept ?? usual;
  return playing?.keys?.length ? undefined : playing?.clip;
}

/** For as long as the panel is seen. Then all is at rest again, so that no gizmo writes keys unnoticed. */
export function followWork(): () => void {
  const stops = [
    useDocument.subscribe(({ selection, entered, arrivals }, before) => {
      if (arrivals !== before.arrivals) scrubTo(undefined);
      showClip(clipInHand(selection !== before.selection || entered !== before.entered));
    }),
    useEditor.subscribe(
      ({ status }, before) => status?.play && !before.status?.play && scrubTo(undefined),
    ),
    useOthers.subscribe(() => showClip(clipInHand(true))),
  ];
  showClip(clipInHand(false));
  return () => {
    for (const stop of stops) stop();
    scrubTo(undefined);
  };
}
