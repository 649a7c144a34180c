import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { HexColorPicker } from 'react-colorful';

import { quoted } from '../../../shared/wording';
import { edits } from '../document';
import { toast } from '../store';
import { change, type ControlProps, Drag } from './changes';
import { TypedInput } from './typed-input';

/** One stroke of the pointer, or one press of a key, is one undo step. */
function Picker(props: ControlProps<string>): ReactNode {
  const drag = useRef<Drag<string>>(undefined);
  // The document's colour lags behind the pointer, and would pull the picker back.
  const [held, setHeld] = useState<string>();
  useEffect(() => () => drag.current?.end('commit'), []);
  return (
    <HexColorPicker
      color={held ?? props.binding.values[0]}
      onChange={(color) => {
        setHeld(color);
        (drag.current ??= new Drag(props)).preview(() => color);
      }}
      onChangeEnd={() => {
        drag.current?.end('commit');
        drag.current = undefined;
        void edits.settled().then(() => !drag.current && setHeld(undefined));
      }}
    />
  );
}

export function ColorField(props: ControlProps<string>): ReactNode {
  const { label, binding } = props;
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const enter = async (text: string): Promise<boolean> => {
    const digits = /^#?((?:[0-9a-f]{3}){1,2})$/.exec(text.trim().toLowerCase())?.[1];
    if (digits) return change(props, () => `#${digits}`);
    toast('error', `${quoted(text)} is not a colour in hex, such as #b8b0a0`);
    return false;
  };
  return (
    <>
      <button
        className="color-button"
        aria-label={`Pick ${label.toLowerCase()}`}
        popoverTarget={id}
        style={{ background: binding.value }}
      />
      <div
        id={id}
        className="color-picker"
        popover="auto"
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {isOpen && <Picker {...props} />}
      </div>
      <TypedInput
        className="text"
        label={label}
        placeholder="mixed"
        text={binding.value ?? ''}
        enter={enter}
      />
    </>
  );
}
