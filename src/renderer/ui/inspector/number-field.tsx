import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useContext,
  useEffect,
  useRef,
} from 'react';

import { quoted } from '../../../shared/wording';
import type { NumberControl } from '../../tools/forms/fields';
import {
  shareOf,
  shownNumber,
  stepOf,
  stepped,
  typedNumber,
  unitOf,
} from '../../tools/forms/numbers';
import { useDocument } from '../document';
import { toast } from '../store';
import { change, type ControlProps, Drag, SizeContext } from './changes';
import { TypedInput } from './typed-input';

/** A press that moves less than this, in CSS pixels, is a click. */
const SLACK = 3;

/** For the sheet of shortcuts. */
export const NUMBER_KEYS = [
  { keys: 'Drag', label: 'Shift is finer, Ctrl snaps' },
  { keys: 'Escape', label: 'Cancel a drag, or typing' },
  { keys: '↑ ↓', label: 'Step a number; Shift is finer' },
];

interface Props extends ControlProps<number> {
  readonly control: NumberControl;
  /** For a part of a vector, whose unit its row shows. */
  readonly axis?: string;
}

interface Press {
  x: number;
  /** How far it has been dragged, in steps. */
  steps: number;
  drag?: Drag<number>;
  readonly step: number;
}

/** Drag it to change it, or click it to type. With several things, a drag moves each by as much. */
export function NumberField({ control, axis, ...props }: Props): ReactNode {
  const units = useDocument((state) => state.units);
  const size = useContext(SizeContext);
  const press = useRef<Press>(undefined);
  useEffect(() => () => press.current?.drag?.end('cancel'), []);
  const { value, values } = props.binding;
  const { isWhole } = control;
  const step = stepOf(control, values[0], size, units);
  const unit = unitOf(control, units);

  const enter = async (text: string): Promise<boolean> => {
    const typed = typedNumber(text, control, units);
    if (typed !== undefined) return change(props, () => typed);
    toast(
      'error',
      `${quoted(text)} is not a ${control.unit === 'm' ? 'length, such as 12 mm' : 'number'}`,
    );
    return false;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    void change(props, (before) =>
      stepped(control, before, step, way * (event.shiftKey && !isWhole ? 1 : 10)),
    );
  };
  const onPointerDown = (event: PointerEvent<HTMLElement>): void => {
    const { currentTarget: field } = event;
    if (event.button !== 0 || field.matches(':focus-within') || field.querySelector(':disabled'))
      return;
    event.preventDefault();
    // What was being typed elsewhere is taken first, as no edit is during a drag.
    field.closest<HTMLElement>('.panel')!.focus({ preventScroll: true });
    field.setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, steps: 0, step };
  };
  const onPointerMove = ({ clientX, shiftKey, ctrlKey, metaKey }: PointerEvent): void => {
    const held = press.current;
    if (!held || (!held.drag && Math.abs(clientX - held.x) < SLACK)) return;
    held.steps += (clientX - held.x) * (shiftKey ? 0.1 : 1);
    held.x = clientX;
    const { steps } = held;
    const grid = ctrlKey || metaKey ? held.step * (control.unit === '°' ? 30 : 20) : undefined;
    (held.drag ??= new Drag(props)).preview((before) =>
      stepped(control, before, held.step, steps, grid),
    );
  };
  const release = (way: 'commit' | 'cancel', field: HTMLElement): void => {
    const held = press.current;
    press.current = undefined;
    if (held?.drag) held.drag.end(way);
    else if (held && way === 'commit') field.querySelector('input')!.focus();
  };

  const share = value === undefined ? 0 : shareOf(control, value);
  const shown = (digits: number): string =>
    value === undefined ? '' : shownNumber(value, control, units, digits);
  return (
    <div
      className="number"
      data-axis={axis}
      style={{ ['--share' as string]: `${100 * share}%` }}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={({ currentTarget }) => release('commit', currentTarget)}
      onLostPointerCapture={({ currentTarget }) => release('cancel', currentTarget)}
    >
      <TypedInput
        label={props.label}
        role="spinbutton"
        aria-valuenow={value}
        aria-valuetext={value === undefined ? 'mixed' : `${shown(5)} ${unit}`}
        placeholder="mixed"
        text={shown(axis ? 4 : 5)}
        exactText={shown(10)}
        enter={enter}
        onKeyDown={onKeyDown}
      />
      {!axis && unit && <span className="unit">{unit}</span>}
    </div>
  );
}
