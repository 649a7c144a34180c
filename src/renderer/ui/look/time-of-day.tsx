import { type ReactNode, useEffect, useRef, useState } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { clockOf } from '../../../shared/wording';
import type { Binding } from '../../tools/forms/binding';
import { NEW_SKY } from '../../tools/forms/initial';
import { variantOf } from '../../tools/outline/labels';
import { edits } from '../document';
import { change, Drag } from '../inspector/changes';

/** In hours. */
const STEP = 0.05;
const NOON = 12;

const LABEL = 'Time of day';

/** Moving it gives a physical sky to a world that has none. One drag is one undo step. */
export function TimeOfDay({ sky }: { sky: Binding<JsonObject | undefined> }): ReactNode {
  const drag = useRef<Drag<number | undefined>>(undefined);
  const isPressed = useRef(false);
  // The document's time lags behind the pointer, and would pull the thumb back.
  const [held, setHeld] = useState<number>();
  useEffect(() => () => drag.current?.end('cancel'), []);
  if (sky.value && variantOf(sky.value) !== 'physical') return null;
  const binding = sky.as(
    (entry) => entry?.time as number | undefined,
    (time, entry) => ({ ...(entry ?? NEW_SKY), time }),
  );
  const [props, time] = [{ label: LABEL, binding }, held ?? binding.value];
  const release = (): void => {
    drag.current?.end('commit');
    [drag.current, isPressed.current] = [undefined, false];
    void edits.settled().then(() => !drag.current && setHeld(undefined));
  };
  return (
    <label className={time === undefined ? 'time-of-day unset' : 'time-of-day'}>
      <span className="muted">{LABEL}</span>
      <output>{time === undefined ? 'follows the sun light' : clockOf(time)}</output>
      <input
        type="range"
        aria-label={LABEL}
        {...{ min: 0, max: 24, step: STEP, value: time ?? NOON }}
        onPointerDown={() => (isPressed.current = true)}
        onPointerUp={release}
        onLostPointerCapture={release}
        onChange={({ target: { valueAsNumber: hours } }) => {
          if (!isPressed.current) return void change(props, () => hours);
          setHeld(hours);
          (drag.current ??= new Drag(props)).preview(() => hours);
        }}
      />
    </label>
  );
}
