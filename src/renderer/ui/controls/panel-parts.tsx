import type { DockviewPanelApi } from 'dockview-react';
import { type LucideIcon, Search } from 'lucide-react';
import {
  type ButtonHTMLAttributes,
  type ReactNode,
  useCallback,
  useSyncExternalStore,
} from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import { sameJson } from '../../../shared/document/json';
import type { CreationStatus, GroupStatus, Status } from '../../../shared/protocol/status';

export const compact = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

const statuses = new WeakMap<Status, Map<string, CreationStatus>>();

/** Only a creation with a visible placement has one. */
export function statusOfCreation(
  status: Status | undefined,
  name: unknown,
): CreationStatus | undefined {
  if (!status) return undefined;
  if (!statuses.has(status))
    statuses.set(status, new Map(status.creations.map((each) => [each.name, each])));
  return statuses.get(status)!.get(name as string);
}

/** @param path Of a node, from the document. Only a visible bake group has one. */
export function statusOfGroup(status: Status | undefined, path: KeyPath): GroupStatus | undefined {
  const own = path.slice(2);
  return statusOfCreation(status, path[1])?.groups.find((group) => sameJson(group.path, own));
}

/** A panel behind another tab stays mounted. */
export function useIsVisible(api: DockviewPanelApi): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const listener = api.onDidVisibilityChange(onChange);
      return () => listener.dispose();
    },
    [api],
  );
  return useSyncExternalStore(subscribe, () => api.isVisible);
}

export function IconButton({
  icon: Icon,
  label,
  className = '',
  ...rest
}: { icon: LucideIcon; label: string } & ButtonHTMLAttributes<HTMLButtonElement>): ReactNode {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon size={14} />
    </button>
  );
}

interface SearchProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Enter or the down arrow goes on to the panel's list. */
export function SearchField({ label, value, onChange }: SearchProps): ReactNode {
  return (
    <label className="search">
      <Search size={13} />
      <input
        type="search"
        aria-label={label}
        placeholder="Search"
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
          event.preventDefault();
          event.currentTarget
            .closest('.panel')!
            .querySelector<HTMLElement>('[data-focus]')
            ?.focus();
        }}
      />
    </label>
  );
}
