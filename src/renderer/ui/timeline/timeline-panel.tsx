import type { IDockviewPanelProps } from 'dockview-react';
import { DiamondPlus, Pause, Play, Plus, StepBack, StepForward, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';

import { keyTime, ownKeysPath } from '../../../shared/document/motion/key-edits';
import { type Ease, EASES, REPEATS } from '../../../shared/document/motion/keys';
import { formatNumber, parseNumber } from '../../../shared/document/units';
import { entryAt } from '../../../shared/document/written';
import { LIMITS } from '../../../shared/limits';
import { Binding } from '../../tools/forms/binding';
import { keysOf } from '../../tools/keys';
import type { Sheet } from '../../tools/motion/sheet';
import { addPart } from '../actions/parts';
import { IconButton, useIsVisible } from '../controls/panel-parts';
import { useDocument } from '../document';
import { Select } from '../inspector/choice-fields';
import { TypedInput } from '../inspector/typed-input';
import { addKeys, chosenKeys, easeKeys, removeKeys, stepToKey } from './key-actions';
import { Lanes } from './lanes';
import { usePlayhead } from './playhead';
import { followWork, scrubTo, showClip, togglePlaying, useTimeline } from './timeline-store';

const KEYS: Readonly<Partial<Record<string, () => unknown>>> = {
  Space: togglePlaying,
  K: () => addKeys(),
  Delete: removeKeys,
  Backspace: removeKeys,
  Left: () => stepToKey(-1),
  Right: () => stepToKey(1),
};

/** Delete never reaches the selection from here, even with no key chosen. */
function onKeyDown(event: KeyboardEvent): void {
  const act = KEYS[event.key === ' ' ? 'Space' : keysOf(event.nativeEvent).replace('Arrow', '')];
  if (!act || (event.target as Element).closest('input, select')) return;
  event.preventDefault();
  act();
}

function Clock(): ReactNode {
  const playhead = usePlayhead();
  const isPlaying = useTimeline((state) => state.isPlaying);
  const enter = (text: string): Promise<boolean> => {
    const time = parseNumber(text, 's') ?? -1;
    const isValid = time >= 0 && time <= LIMITS.seconds;
    if (isValid) scrubTo(keyTime(time));
    return Promise.resolve(isValid);
  };
  return (
    <>
      <div className="segmented" role="group" aria-label="Shown">
        <button
          aria-pressed={playhead === undefined}
          title="The gizmos change the rest pose"
          onClick={() => scrubTo(undefined)}
        >
          Rest
        </button>
        <button
          aria-pressed={playhead !== undefined}
          title="The gizmos write keys"
          onClick={() => scrubTo(playhead ?? 0)}
        >
          Pose
        </button>
      </div>
      <IconButton icon={StepBack} label="Previous key" onClick={() => stepToKey(-1)} />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause the timeline' : 'Play the timeline'}
        onClick={togglePlaying}
      />
      <IconButton icon={StepForward} label="Next key" onClick={() => stepToKey(1)} />
      <TypedInput
        className="text time"
        label="Playhead"
        placeholder="time"
        text={playhead === undefined ? '' : `${formatNumber(playhead)} s`}
        enter={enter}
      />
    </>
  );
}

function ClipChoice({ sheet: { copy, clip, lanes } }: { sheet: Sheet }): ReactNode {
  const document = useDocument((state) => state.document);
  const root = ['creations', copy.creation];
  const clips = Object.keys(entryAt(document, [...root, 'clips']) ?? {});
  const timed =
    clip === undefined ? ownKeysPath(lanes[0].owner).slice(0, -1) : [...root, 'clips', clip];
  return (
    <>
      <select
        aria-label="Keys shown"
        value={clips.indexOf(clip!)}
        onChange={({ target }) => showClip(clips[Number(target.value)])}
      >
        <option value={-1}>Own keys</option>
        {clips.map((name, i) => (
          <option key={i} value={i}>
            Clip: {name}
          </option>
        ))}
      </select>
      {entryAt(document, [...root, 'slots']) && (
        <IconButton icon={Plus} label="New clip" onClick={() => void addPart('clip')} />
      )}
      {entryAt(document, timed) && (
        <Select
          label="Repeats"
          binding={Binding.to(document, [timed])
            .part<string | undefined>('repeat')
            .or('loop')
            .as(
              (name) => name.toLowerCase(),
              (name) => name,
            )}
          options={REPEATS.map((value) => ({ value, text: value }))}
        />
      )}
    </>
  );
}

function KeyButtons(): ReactNode {
  const keys = chosenKeys(useTimeline());
  const eases = new Set(keys.map(({ ease = 'linear' }) => ease));
  return (
    <>
      <select
        aria-label="Ease"
        title="The way to the next key"
        disabled={keys.length === 0}
        value={eases.size === 1 ? [...eases][0] : ''}
        onChange={({ target }) => void easeKeys(target.value as Ease)}
      >
        <option value="" hidden>
          ease
        </option>
        {EASES.map((ease) => (
          <option key={ease}>{ease}</option>
        ))}
      </select>
      <IconButton icon={DiamondPlus} label="Add a key" onClick={() => void addKeys()} />
      <IconButton
        icon={Trash2}
        label="Remove the chosen keys"
        disabled={keys.length === 0}
        onClick={() => void removeKeys()}
      />
    </>
  );
}

function adviceFor(sheet: Sheet | undefined): string | undefined {
  if (!sheet) return 'Select a placement to see its keys.';
  if (sheet.lanes.length === 0)
    return 'A clip moves slots. Select some shapes, and choose Add ▸ Motion ▸ Slot.';
  const { document } = useDocument.getState();
  if (sheet.clip === undefined && entryAt(document, sheet.lanes[0].owner)?.body)
    return 'In play a body falls, and ignores its own keys.';
  if (sheet.lanes.some(({ keys }) => keys.length > 0)) return undefined;
  return `Click a time, and then move, turn or scale ${sheet.clip === undefined ? 'it' : 'a slot'} in the viewport.`;
}

function Timeline(): ReactNode {
  useEffect(followWork, []);
  const sheet = useTimeline((state) => state.sheet);
  const advice = adviceFor(sheet);
  return (
    <div className="timeline" data-focus tabIndex={-1} onKeyDown={onKeyDown}>
      <header className="field">
        <Clock />
        {sheet && <ClipChoice sheet={sheet} />}
        <span className="muted" title={advice}>
          {advice}
        </span>
        {sheet && <KeyButtons />}
      </header>
      <Lanes />
    </div>
  );
}

export function TimelinePanel({ api }: IDockviewPanelProps): ReactNode {
  return useIsVisible(api) && <Timeline />;
}
