import type { KeyboardEvent, ReactNode } from 'react';

import icon from '../../../../resources/icon.svg';
import type { MenuItem } from '../../../shared/protocol/menu-actions';
import { MENUS } from '../../../shared/protocol/menus';
import { MenuList } from '../controls/menu-list';
import { useEditor } from '../store';

function open(menu: Element | null): void {
  const [name, list] = (menu?.matches('.menu') ? menu.children : []) as Iterable<HTMLElement>;
  if (!list) return;
  name.focus();
  list.showPopover({ source: name });
}

function onKey(event: KeyboardEvent<HTMLElement>): void {
  const { key, currentTarget: menu } = event;
  if (key === 'ArrowLeft') open(menu.previousElementSibling);
  else if (key === 'ArrowRight') open(menu.nextElementSibling);
  else if (key === 'ArrowDown') {
    open(menu);
    requestAnimationFrame(() =>
      menu.querySelector<HTMLElement>('[role^=menuitem]:enabled')?.focus(),
    );
  } else return;
  event.preventDefault();
}

function Menu({ name, items }: { name: string; items: readonly MenuItem[] }): ReactNode {
  const id = `menu-${name}`;
  return (
    <div className="menu" onKeyDown={onKey}>
      <button
        popoverTarget={id}
        aria-haspopup="menu"
        onPointerEnter={({ currentTarget }) => {
          // While one menu is open, pointing at another's name opens that one.
          if (document.querySelector(`.menu > :popover-open:not(#${id})`))
            open(currentTarget.parentElement);
        }}
      >
        {name}
      </button>
      <MenuList
        id={id}
        label={name}
        entries={items}
        close={() => document.getElementById(id)!.hidePopover()}
      />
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
