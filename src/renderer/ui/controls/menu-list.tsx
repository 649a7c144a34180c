/** The inside of a menu, for the menu bar and for context menus. */
import { Check, ChevronRight } from 'lucide-react';
import {
  Fragment,
  type KeyboardEvent,
  type ReactNode,
  type ToggleEvent,
  useId,
  useState,
} from 'react';

import type { MenuItem } from '../../../shared/protocol/menu-actions';
import { isInForce } from '../actions/in-force';
import { isAvailable, perform } from '../actions/perform';
import { keysLabel } from '../shortcuts';
import { useEditor } from '../store';

export interface Entry extends MenuItem {
  /** In place of an action, for what only one panel can do. */
  readonly choose?: () => unknown;
}

function itemsOf(menu: Element): HTMLButtonElement[] {
  return [...menu.querySelectorAll<HTMLButtonElement>(':scope > button:enabled')];
}

function onMenuKey(event: KeyboardEvent<HTMLElement>): void {
  const { key, currentTarget: menu } = event;
  const items = itemsOf(menu);
  const at = items.indexOf(event.target as HTMLButtonElement);
  const isInner = menu.parentElement!.role === 'menu';
  const to = { ArrowDown: (at + 1) % items.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[
    key
  ];
  if (to !== undefined) items.at(to)?.focus();
  else if (key === 'ArrowRight' && items[at]?.ariaHasPopup) {
    const inner = items[at].nextElementSibling as HTMLElement;
    inner.showPopover({ source: items[at] });
    requestAnimationFrame(() => itemsOf(inner)[0]?.focus());
  } else if (key === 'ArrowLeft' && isInner) {
    (menu.previousElementSibling as HTMLElement).focus();
    menu.hidePopover();
  } else if (key.length === 1 && key !== ' ') {
    const ahead = [...items.slice(at + 1), ...items];
    ahead.find((item) => item.textContent.toLowerCase().startsWith(key.toLowerCase()))?.focus();
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Pointing at an item focuses it, and opens its own menu in place of any other's. */
function point(button: HTMLButtonElement): void {
  button.focus();
  const own = button.ariaHasPopup ? (button.nextElementSibling as HTMLElement) : undefined;
  for (const open of button.parentElement!.querySelectorAll<HTMLElement>(':scope > :popover-open'))
    if (open !== own) open.hidePopover();
  if (own && !own.matches(':popover-open')) own.showPopover({ source: button });
}

function Item({ entry, close }: { entry: Entry; close: () => void }): ReactNode {
  const { label, keys, action, items, inText, choose } = entry;
  const id = useId();
  // Undo and Redo name their step.
  const step = useEditor(({ status }) =>
    inText === 'undo' || inText === 'redo' ? status?.[inText] : undefined,
  );
  const isChecked = isInForce(action);
  const act = (): void => {
    close();
    if (action) perform(action);
    else choose?.();
  };
  return (
    <>
      <button
        role={isChecked === undefined ? 'menuitem' : 'menuitemcheckbox'}
        aria-checked={isChecked}
        tabIndex={-1}
        disabled={!isAvailable(entry)}
        onPointerEnter={({ currentTarget }) => !currentTarget.disabled && point(currentTarget)}
        {...(items
          ? { 'aria-haspopup': 'menu', popoverTarget: id, popoverTargetAction: 'show' }
          : { onClick: act })}
      >
        {isChecked && <Check size={13} className="tick-mark" />}
        <span>{step === undefined ? label : `${label} ${step}`}</span>
        {items ? <ChevronRight size={13} /> : keys && <kbd>{keysLabel(keys)}</kbd>}
      </button>
      {items && <MenuList id={id} label={label} entries={items} close={close} />}
    </>
  );
}

interface Props {
  readonly id?: string;
  readonly label: string;
  readonly entries: readonly Entry[];
  /** Closes the outermost menu. */
  readonly close: () => void;
  /** For a menu that no button opens. It is shown for as long as it is mounted. */
  readonly isLoose?: boolean;
}

function showLoose(menu: HTMLElement | null): void {
  menu?.showPopover();
  menu?.focus();
}

/** Its items exist only while it is open, so each is as available as it is at that moment. */
export function MenuList({ id, label, entries, close, isLoose = false }: Props): ReactNode {
  const [isOpen, setOpen] = useState(isLoose);
  const follow = ({ target, currentTarget, newState }: ToggleEvent): void => {
    if (target === currentTarget) setOpen(newState === 'open');
  };
  return (
    <div
      id={id}
      className="menu-list"
      popover={isLoose ? 'manual' : 'auto'}
      role="menu"
      aria-label={label}
      tabIndex={-1}
      ref={isLoose ? showLoose : undefined}
      onBeforeToggle={follow}
      onKeyDown={onMenuKey}
    >
      {isOpen &&
        entries.map((entry) => (
          <Fragment key={entry.label}>
            {entry.startsGroup && <hr />}
            <Item entry={entry} close={close} />
          </Fragment>
        ))}
    </div>
  );
}
