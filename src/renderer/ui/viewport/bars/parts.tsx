/** The small controls of the viewport's bars. */
import { type ButtonHTMLAttributes, type ReactNode, useId, useState } from 'react';

import { formatLength, parseLength } from '../../../../shared/document/units';
import { quoted } from '../../../../shared/wording';
import type { ActionName } from '../../../tools/key-table';
import { useDocument } from '../../document';
import { TypedInput } from '../../inspector/typed-input';
import { toast } from '../../store';
import { canvas } from '../canvas';
import { titleOf } from '../tool-keys';

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  readonly label: string;
  readonly pressed?: boolean;
  /** Whose key its tooltip shows. */
  readonly action?: ActionName;
  readonly act: () => unknown;
}

/** After a click with the pointer, the keys go to the viewport again. */
export function BarButton({ label, pressed, action, act, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      aria-label={label}
      aria-pressed={pressed}
      title={action ? titleOf(action, label) : label}
      onClick={({ detail }) => {
        if (detail > 0) canvas.focus();
        act();
      }}
      {...rest}
    />
  );
}

interface ShareProps {
  readonly label: string;
  readonly value: number;
  readonly least?: number;
  readonly most?: number;
  readonly set: (value: number) => void;
}

export function ShareSlider({ label, value, least = 0, most = 1, set }: ShareProps): ReactNode {
  return (
    <label title={`${label}: ${Math.round(100 * value)}%`}>
      {label}
      <input
        type="range"
        {...{ min: least, max: most, step: 0.05, value }}
        onChange={({ target }) => set(target.valueAsNumber)}
      />
    </label>
  );
}

interface LengthProps {
  readonly label: string;
  readonly metres: number;
  readonly set: (metres: number) => void;
}

export function LengthInput({ label, metres, set }: LengthProps): ReactNode {
  const units = useDocument((state) => state.units);
  const enter = (text: string): Promise<boolean> => {
    const typed = parseLength(text, units) ?? 0;
    if (typed > 0) set(typed);
    else toast('error', `${quoted(text)} is not a length, such as 12 mm`);
    return Promise.resolve(typed > 0);
  };
  return (
    <label>
      {label}
      <TypedInput label={label} text={formatLength(metres, units, 3)} enter={enter} />
    </label>
  );
}

interface FlyoutProps {
  readonly label: string;
  readonly face: ReactNode;
  readonly children: ReactNode;
}

/** A button with more controls under it. */
export function Flyout({ label, face, children }: FlyoutProps): ReactNode {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button aria-label={label} title={label} popoverTarget={id}>
        {face}
      </button>
      <div
        id={id}
        className="flyout"
        role="group"
        aria-label={label}
        popover="auto"
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {isOpen && children}
      </div>
    </>
  );
}
