import type { ReactNode } from 'react';
import { create } from 'zustand';

import { type Entry, MenuList } from './menu-list';

interface Opened {
  readonly label: string;
  readonly entries: readonly Entry[];
  /** In CSS pixels of the window. */
  readonly left: number;
  readonly top: number;
  /** Gets the focus back. */
  readonly opener: HTMLElement | null;
}

const useOpened = create<{ opened?: Opened }>(() => ({}));

/** At a point of the window, or under an element. */
export function openMenu(
  label: string,
  entries: readonly Entry[],
  at: { x: number; y: number } | Element,
): void {
  const box = at instanceof Element ? at.getBoundingClientRect() : { left: at.x, bottom: at.y };
  const opener = document.activeElement as HTMLElement | null;
  useOpened.setState({ opened: { label, entries, left: box.left, top: box.bottom, opener } });
}

function forget(): void {
  useOpened.setState({ opened: undefined });
}

function close(): void {
  useOpened.getState().opened?.opener?.focus();
  forget();
}

/** It closes itself: a browser would dismiss it when the button that opened it is let go. */
export function ContextMenu(): ReactNode {
  const opened = useOpened((state) => state.opened);
  if (!opened) return null;
  const { label, entries, left, top } = opened;
  return (
    <div
      key={`${left} ${top}`}
      onBlur={({ currentTarget, relatedTarget }) =>
        !currentTarget.contains(relatedTarget) && forget()
      }
      onKeyDown={({ key }) => key === 'Escape' && close()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div className="context-anchor" style={{ left, top }} />
      <MenuList label={label} entries={entries} close={close} isLoose />
    </div>
  );
}
