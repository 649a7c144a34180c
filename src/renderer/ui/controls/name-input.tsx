import type { ReactNode } from 'react';

interface Props {
  readonly name: string;
  /** With nothing if the name stays. */
  readonly finish: (name: string | undefined) => void;
}

function selectAll(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

/** Renames in place. Enter or leaving takes the name, and Escape keeps the old one. */
export function NameInput({ name, finish }: Props): ReactNode {
  return (
    <input
      className="name-input"
      aria-label="New name"
      defaultValue={name}
      spellCheck={false}
      ref={selectAll}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onBlur={({ target: { value } }) => finish(value === name ? undefined : value)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === 'Escape') event.currentTarget.value = name;
        if (event.key === 'Escape' || event.key === 'Enter')
          event.currentTarget.closest<HTMLElement>('[data-focus]')!.focus();
      }}
    />
  );
}
