import { Fragment, type KeyboardEvent, type ReactNode } from 'react';

import icon from '../../../../resources/icon.svg';
import { historyStepOf, type MenuItem, MENUS } from '../../../shared/protocol/menus';
import { perform } from '../session';
import { keysLabel } from '../shortcuts';
import { useEditor } from '../store';

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const items = [...event.currentTarget.querySelectorAll<HTMLButtonElement>('button:enabled')];
  items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
}

/** Undo and Redo name their step, and are disabled without one. */
function Item({ item, menu }: { item: MenuItem; menu: string }): ReactNode {
  const { label, keys, action } = item;
  const way = historyStepOf(action);
  const step = useEditor((state) => way && state.status?.[way]);
  return (
    <button
      role="menuitem"
      disabled={way && step === undefined}
      popoverTarget={menu}
      popoverTargetAction="hide"
      onClick={() => perform(action)}
    >
      <span>{step === undefined ? label : `${label} ${step}`}</span>
      {keys && <kbd>{keysLabel(keys)}</kbd>}
    </button>
  );
}

function Menu({ name, items }: { name: string; items: readonly MenuItem[] }): ReactNode {
  const id = `menu-${name}`;
  return (
    <div className="menu" onKeyDown={moveFocus}>
      <button
        popoverTarget={id}
        aria-haspopup="menu"
        onPointerEnter={({ currentTarget }) => {
          // While one menu is open, pointing at another's name opens that one.
          if (document.querySelector(`.menu :popover-open:not(#${id})`)) currentTarget.click();
        }}
      >
        {name}
      </button>
      <div id={id} popover="auto" role="menu" aria-label={name}>
        {items.map((item) => (
          <Fragment key={item.label}>
            {item.startsGroup && <hr />}
            <Item item={item} menu={id} />
          </Fragment>
        ))}
      </div>
    </div>
  );
}

/** For a browser's window. Electron has native menus. */
export function MenuBar(): ReactNode {
  const title = useEditor((state) => state.status?.title);
  const path = useEditor((state) => state.status?.path);
  const dirty = useEditor((state) => state.status?.dirty);
  return (
    <header className="menu-bar">
      <img src={icon} alt="Kiln" width={18} height={18} />
      {Object.entries(MENUS).map(([name, items]) => (
        <Menu key={name} name={name} items={items} />
      ))}
      <h1 title={path}>
        {title}
        {dirty && <span className="unsaved-mark" role="img" aria-label="unsaved" />}
      </h1>
    </header>
  );
}
