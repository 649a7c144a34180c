/** The ruler, a row of keys for each lane, and the playhead. */
import { type PointerEvent, type ReactNode, useRef, useState } from 'react';

import { sameJson } from '../../../shared/document/json';
import { keyTime } from '../../../shared/document/motion/key-edits';
import { isPlacementPath } from '../../../shared/document/paths';
import { formatNumber } from '../../../shared/document/units';
import { roundStep } from '../../tools/forms/initial';
import type { KeyAddress, Lane } from '../../tools/motion/sheet';
import { snapped } from '../../tools/snap';
import { useDocument } from '../document';
import { choose, useOthers } from '../subjects';
import { addKeys, KeyDrag } from './key-actions';
import { usePlayhead } from './playhead';
import { scrubTo, useTimeline } from './timeline-store';

/** In pixels: a press that moves less is a click. */
const SLACK = 3;

/** Times snap to about this share of the ruler. */
const STEP = 0.01;

/** In seconds: the ruler's length, with room for a later key. */
function spanFor(last: number): number {
  const step = roundStep(Math.max(last, 1) / 2);
  return step * Math.ceil((1.3 * Math.max(last, 1.5)) / step);
}

/** Until the button is let go, or Escape is pressed. */
function follow(
  start: PointerEvent,
  move: (event: globalThis.PointerEvent) => void,
  end: (way: 'commit' | 'cancel') => void,
): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const finish = (way: 'commit' | 'cancel'): void => {
    listening.abort();
    end(way);
  };
  let hasMoved = false;
  window.addEventListener(
    'pointermove',
    (event) => (hasMoved ||= Math.abs(event.clientX - start.clientX) > SLACK) && move(event),
    options,
  );
  window.addEventListener('pointerup', () => finish('commit'), options);
  window.addEventListener('pointercancel', () => finish('cancel'), options);
  window.addEventListener(
    'keydown',
    (event) => event.key === 'Escape' && finish('cancel'),
    options,
  );
}

function Playhead({ span }: { span: number }): ReactNode {
  const playhead = usePlayhead();
  return (
    playhead !== undefined &&
    playhead <= span && <div className="playhead" style={{ left: `${(100 * playhead) / span}%` }} />
  );
}

function LaneName({ lane: { label, owner, depth }, via }: { lane: Lane; via: number }): ReactNode {
  const isChosen = useOthers(({ others }) => others.some((path) => sameJson(path, owner)));
  const pick = (adds: boolean): void => {
    const others = useOthers.getState().others.filter((path) => !sameJson(path, owner));
    void choose(!adds ? [owner] : isChosen ? others : [...others, owner]);
    useDocument.setState({ entered: isPlacementPath(owner) ? undefined : via });
  };
  return (
    <button
      aria-pressed={isChosen}
      style={{ paddingLeft: 12 + 10 * depth }}
      onClick={({ shiftKey, ctrlKey, metaKey }) => pick(shiftKey || ctrlKey || metaKey)}
    >
      {label}
    </button>
  );
}

export function Lanes(): ReactNode {
  const sheet = useTimeline((state) => state.sheet);
  const chosen = useTimeline((state) => state.chosen);
  const area = useRef<HTMLDivElement>(null);
  // The ruler keeps its length during a drag, or the key would run from the pointer.
  const [heldSpan, holdSpan] = useState<number>();
  const { lanes = [], duration = 0 } = sheet ?? {};
  const resting = useTimeline((state) => !state.isPlaying);
  const reach = usePlayhead((playhead = 0) =>
    resting && playhead > spanFor(duration) ? playhead : 0,
  );
  const span =
    heldSpan ??
    spanFor(Math.max(duration, reach ?? 0, ...lanes.map(({ keys }) => keys.at(-1)?.time ?? 0)));
  const tick = roundStep(span / 8);
  const at = (time: number): { left: string } => ({ left: `${(100 * time) / span}%` });
  const timeOf = ({ clientX, ctrlKey }: { clientX: number; ctrlKey: boolean }): number => {
    const { left, width } = area.current!.getBoundingClientRect();
    const time = (span * (clientX - left)) / width;
    return keyTime(ctrlKey ? time : snapped(time, roundStep(STEP * span)));
  };

  const scrub = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    useTimeline.setState({ chosen: [] });
    holdSpan(span);
    scrubTo(timeOf(event));
    follow(
      event,
      (moved) => scrubTo(timeOf(moved)),
      () => holdSpan(undefined),
    );
  };
  const isChosen = (key: KeyAddress): boolean =>
    chosen.some(({ lane, time }) => lane === key.lane && time === key.time);
  const grab = (event: PointerEvent, key: KeyAddress): void => {
    event.stopPropagation();
    if (event.button !== 0) return;
    const others = chosen.filter(({ lane, time }) => lane !== key.lane || time !== key.time);
    if (event.shiftKey)
      return useTimeline.setState({ chosen: isChosen(key) ? others : [...others, key] });
    if (!isChosen(key)) useTimeline.setState({ chosen: [key] });
    const drag = new KeyDrag(event.altKey);
    holdSpan(span);
    follow(
      event,
      (moved) => drag.moveBy(timeOf(moved) - key.time),
      (way) => {
        holdSpan(undefined);
        if (drag.end(way)) return;
        useTimeline.setState({ chosen: [key] });
        scrubTo(key.time);
      },
    );
  };

  return (
    <div className="lanes">
      <div className="names">
        {lanes.map((lane, i) => (
          <LaneName key={i} lane={lane} via={sheet!.copy.id} />
        ))}
      </div>
      <div className="tracks" ref={area} onPointerDown={scrub}>
        <div className="ruler" role="presentation">
          {Array.from({ length: Math.ceil(span / tick) }, (_, i) => (
            <span key={i} style={at(i * tick)}>
              {formatNumber(i * tick)}
            </span>
          ))}
        </div>
        {duration > 0 && <div className="beyond" style={at(duration)} />}
        {lanes.map(({ label, keys }, lane) => (
          <div
            key={lane}
            className="lane"
            role="group"
            aria-label={`Keys of ${label}`}
            onDoubleClick={(event) => void addKeys(timeOf(event), lane)}
          >
            {keys.map(({ time, ease = 'linear' }, i) => (
              <button
                key={i}
                className={`key ${ease}`}
                aria-label={`Key at ${time} s`}
                aria-pressed={isChosen({ lane, time })}
                title={`${time} s, ${ease}`}
                tabIndex={-1}
                style={at(time)}
                onPointerDown={(event) => grab(event, { lane, time })}
                onDoubleClick={(event) => event.stopPropagation()}
              />
            ))}
          </div>
        ))}
        <Playhead span={span} />
      </div>
    </div>
  );
}
