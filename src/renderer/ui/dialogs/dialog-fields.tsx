/** Rows of a dialog whose values stay in it until it is answered. */
import { type ReactNode, useState } from 'react';

export function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span className="label">{label}</span>
      {children}
    </div>
  );
}

interface OneOf<Value extends string> {
  readonly label: string;
  /** The text of each that is offered. */
  readonly options: Partial<Record<Value, string>>;
  readonly value: Value;
  readonly choose: (value: Value) => void;
}

export function Segments<Value extends string>(props: OneOf<Value>): ReactNode {
  const { label, options, value, choose } = props;
  return (
    <Row label={label}>
      <div className="segmented" role="group" aria-label={label}>
        {(Object.keys(options) as Value[]).map((option) => (
          <button
            key={option}
            type="button"
            aria-pressed={option === value}
            onClick={() => choose(option)}
          >
            {options[option]}
          </button>
        ))}
      </div>
    </Row>
  );
}

export function Menu<Value extends string>(props: OneOf<Value>): ReactNode {
  const { label, options, value, choose } = props;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => choose(target.value as Value)}
    >
      {(Object.keys(options) as Value[]).map((option) => (
        <option key={option} value={option}>
          {options[option]}
        </option>
      ))}
    </select>
  );
}

export function Tick(props: {
  children: ReactNode;
  value: boolean;
  choose: (value: boolean) => void;
}): ReactNode {
  return (
    <label className="tick">
      <input
        type="checkbox"
        checked={props.value}
        onChange={({ target }) => props.choose(target.checked)}
      />
      {props.children}
    </label>
  );
}

/** Its form is not sent while the text cannot be read. */
export function Amount(props: {
  label: string;
  first: string;
  read: (text: string) => number | undefined;
  /** Says what can be read. */
  advice: string;
  choose: (value: number) => void;
}): ReactNode {
  const [text, setText] = useState(props.first);
  return (
    <input
      className="text"
      aria-label={props.label}
      aria-invalid={props.read(text) === undefined}
      autoComplete="off"
      spellCheck={false}
      value={text}
      onChange={({ target }) => {
        const value = props.read(target.value);
        setText(target.value);
        target.setCustomValidity(value === undefined ? props.advice : '');
        if (value !== undefined) props.choose(value);
      }}
    />
  );
}
